/* The names of findings: the endings of their signatures, and their files. */
#include "base/files.h"
#include "base/symptoms.h"
#include "findings/file.h"

#include <ctype.h>
#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { STEM_MAX = 120, ENDING_MAX = 32 };

static const char trace_suffix[] = ".trace";
static const char scenario_suffix[] = ".small.trace";

/* Returns the length of `file` without `suffix`, or its whole length if it ends otherwise. */
static int length_before(const char *file, const char *suffix) {
    const size_t length = strlen(file);
    const size_t suffix_length = strlen(suffix);
    const bool ends = length >= suffix_length && strcmp(file + length - suffix_length, suffix) == 0;
    return (int)(ends ? length - suffix_length : length);
}

char *misdeal_scenario_path(const char *file) {
    return misdeal_format_string("%.*s%s", length_before(file, trace_suffix), file,
                                 scenario_suffix);
}

bool misdeal_is_scenario(const char *file) {
    const int length = length_before(file, scenario_suffix);
    if (file[length] == '\0') {
        return false;
    }
    char *sibling = misdeal_format_string("%.*s%s", length, file, trace_suffix);
    const bool exists = access(sibling, F_OK) == 0;
    free(sibling);
    return exists;
}

/* Appends the letters, digits and underscores of `words`, with one dash for each gap. A signature
 * holds a plugin's text, so nothing else of it may reach a path. */
static void add_slug(misdeal_text *stem, const char *words) {
    bool after_gap = stem->length > 0;
    for (; *words != '\0'; words++) {
        const char letter = misdeal_lower(*words);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_') {
            misdeal_text_format(stem, "%s%c", after_gap ? "-" : "", letter);
            after_gap = false;
        } else {
            after_gap = stem->length > 0;
        }
    }
}

/* ---- Signatures ---- */

size_t misdeal_signature_length(const char *signature) {
    /* A path such as `stack.ponder#2.target` has the mark too, and may be a fault's subject. */
    const char *mark = strrchr(signature, '#');
    const bool is_ending =
        mark != NULL && (!isdigit((unsigned char)mark[1]) || strchr(mark, '.') == NULL);
    return is_ending ? (size_t)(mark - signature) : strlen(signature);
}

static bool has_same_start(const char *left, const char *right) {
    const size_t length = misdeal_signature_length(left);
    return length == misdeal_signature_length(right) && memcmp(left, right, length) == 0;
}

static bool is_taken(const char *signature, const misdeal_finding *const *others, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (strcmp(others[index]->signature, signature) == 0) {
            return true;
        }
    }
    return false;
}

void misdeal_finding_distinguish(misdeal_finding *finding, const misdeal_finding *const *others,
                                 size_t count) {
    if (!is_taken(finding->signature, others, count)) {
        return;
    }
    char own[MISDEAL_SYMPTOMS_MAX];
    memcpy(own, finding->fault.symptoms, sizeof own);
    for (size_t index = 0; index < count; index++) {
        char bytes[MISDEAL_SYMPTOMS_MAX];
        misdeal_text rest = MISDEAL_TEXT(bytes);
        if (has_same_start(others[index]->signature, finding->signature)) {
            misdeal_symptoms_select(own, others[index]->fault.symptoms, false, &rest);
            snprintf(own, sizeof own, "%s", rest.bytes);
        }
    }
    /* An address would make a poor name. */
    const int word_length = misdeal_crash_site_length(own) > 0 ? (int)strcspn(own, " ?#") : 0;
    char *start = misdeal_format_string(
        "%.*s#%.*s", (int)misdeal_signature_length(finding->signature), finding->signature,
        word_length < ENDING_MAX ? word_length : ENDING_MAX, own);
    for (unsigned number = word_length > 0 ? 1 : 2; is_taken(finding->signature, others, count);
         number++) {
        misdeal_text signature = MISDEAL_TEXT(finding->signature);
        misdeal_text_format(&signature, "%.*s", MISDEAL_SIGNATURE_MAX - ENDING_MAX / 2, start);
        if (number > 1) {
            misdeal_text_format(&signature, "%u", number);
        }
    }
    free(start);
}

/* ---- Files ---- */

static bool is_free(const char *file) {
    char *scenario = misdeal_scenario_path(file);
    const bool is =
        access(file, F_OK) != 0 && misdeal_may_replace(scenario, MISDEAL_OUTPUT_FINDING, NULL);
    free(scenario);
    return is;
}

bool misdeal_finding_name(misdeal_finding *finding, const char *folder, misdeal_text *error) {
    char stem_bytes[STEM_MAX];
    misdeal_text stem = MISDEAL_TEXT(stem_bytes);
    add_slug(&stem, finding->game);
    add_slug(&stem, finding->signature);
    const int folder_length = length_before(folder, "/");
    uint64_t hash = misdeal_hash_bytes(finding->signature, strlen(finding->signature));

    misdeal_text file = MISDEAL_TEXT(finding->file);
    misdeal_text_format(&file, "%.*s/%s%s", folder_length, folder, stem.bytes, trace_suffix);
    while (file.length + sizeof scenario_suffix < file.capacity) {
        if (is_free(finding->file)) {
            return true;
        }
        misdeal_text_clear(&file);
        misdeal_text_format(&file, "%.*s/%s-%08" PRIx32 "%s", folder_length, folder, stem.bytes,
                            (uint32_t)hash++, trace_suffix);
    }
    return misdeal_refuse(error, "%.200s...: the path is too long", folder);
}

/* The plain name, which is the oldest, comes before those that go on from it. */
static int compare_stems(const struct dirent **left, const struct dirent **right) {
    const int left_length = length_before((*left)->d_name, trace_suffix);
    const int right_length = length_before((*right)->d_name, trace_suffix);
    const int order = strncmp((*left)->d_name, (*right)->d_name,
                              (size_t)(left_length < right_length ? left_length : right_length));
    return order != 0 ? order : left_length - right_length;
}

misdeal_finding *misdeal_findings_read(const char *folder, const misdeal_finding *like,
                                       size_t *count) {
    char stem_bytes[STEM_MAX];
    misdeal_text stem = MISDEAL_TEXT(stem_bytes);
    char *signature = misdeal_printable(like != NULL ? like->signature : "", false);
    signature[misdeal_signature_length(signature)] = '\0';
    add_slug(&stem, like != NULL ? like->game : "");
    add_slug(&stem, signature);

    misdeal_finding *findings = NULL;
    size_t capacity = 0;
    *count = 0;
    struct dirent **entries = NULL;
    const int entry_count = scandir(folder, &entries, NULL, compare_stems);
    for (int index = 0; index < entry_count; index++) {
        const char *name = entries[index]->d_name;
        if (name[0] != '.' && strncmp(name, stem.bytes, stem.length) == 0 &&
            misdeal_has_suffix(name, trace_suffix)) {
            findings = misdeal_make_room(findings, *count, &capacity, sizeof *findings);
            misdeal_finding *read = &findings[*count];
            char *file = misdeal_format_string("%.*s/%s", length_before(folder, "/"), folder, name);
            *count += misdeal_finding_read(file, read) &&
                      (like == NULL || has_same_start(read->signature, signature));
            free(file);
        }
        free(entries[index]);
    }
    free(entries);
    free(signature);
    return findings;
}
