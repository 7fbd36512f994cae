/* A folder of findings: naming its files, reading them, and copying one in from another folder. */
#include "base/files.h"
#include "base/symptoms.h"
#include "findings/collection.h"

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

char *misdeal_plain_signature(const char *signature) {
    return misdeal_format_string("%.*s", (int)misdeal_signature_length(signature), signature);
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

void findings_distinguish(misdeal_finding *finding, const misdeal_finding *const *others,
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
    const char *rank = misdeal_symptoms_rank(finding->fault.symptoms);
    if (own[0] == '\0' && rank[0] != '\0') {
        snprintf(own, sizeof own, "rank-%.*s", ENDING_MAX, rank + strlen(MISDEAL_RANK_MARK));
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

/* ---- Naming files ---- */

static bool is_free(const char *file) {
    char *scenario = misdeal_scenario_path(file);
    const bool is =
        access(file, F_OK) != 0 && misdeal_may_replace(scenario, MISDEAL_OUTPUT_FINDING, NULL);
    free(scenario);
    return is;
}

bool findings_name_file(misdeal_finding *finding, const char *folder, misdeal_text *error) {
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

/* ---- Reading ---- */

bool misdeal_finding_read(const char *file, misdeal_finding *finding) {
    memset(finding, 0, sizeof *finding);
    char *text = misdeal_file_read(file, MISDEAL_TRACE_FILE_MAX, NULL, NULL);
    const bool is_finding =
        text != NULL && !misdeal_is_scenario(file) && misdeal_finding_parse(text, finding);
    if (is_finding) {
        misdeal_text game = MISDEAL_TEXT(finding->game);
        finding->move_count = findings_count_moves(text, &game);
        snprintf(finding->file, sizeof finding->file, "%s", file);

        char *small_file = misdeal_scenario_path(file);
        char *scenario = misdeal_file_read(small_file, MISDEAL_TRACE_FILE_MAX, NULL, NULL);
        if (scenario != NULL) {
            finding->small_move_count = findings_count_moves(scenario, NULL);
            snprintf(finding->small_file, sizeof finding->small_file, "%s", small_file);
        }
        free(scenario);
        free(small_file);
    }
    free(text);
    return is_finding;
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

/* ---- Comparing findings that were read ---- */

static uint64_t scenario_length(const misdeal_finding *finding) {
    return finding->small_file[0] != '\0' ? finding->small_move_count : UINT64_MAX;
}

bool misdeal_finding_is_better(const misdeal_finding *finding, const misdeal_finding *rival) {
    if (finding->confirmed != rival->confirmed) {
        return finding->confirmed;
    }
    if (finding->is_set != rival->is_set) {
        return rival->is_set;
    }
    if (finding->move_count != rival->move_count) {
        return finding->move_count < rival->move_count;
    }
    return scenario_length(finding) < scenario_length(rival);
}

bool findings_have_same_site(const misdeal_fault *left, const misdeal_fault *right) {
    const size_t length = misdeal_crash_site_length(left->symptoms);
    return length == misdeal_crash_site_length(right->symptoms) &&
           memcmp(left->symptoms, right->symptoms, length) == 0;
}

bool misdeal_finding_is_same(const misdeal_finding *left, const misdeal_finding *right) {
    if (strcmp(left->game, right->game) != 0 ||
        !has_same_start(left->signature, right->signature)) {
        return false;
    }
    const misdeal_fault *faults[] = {&left->fault, &right->fault};
    if (misdeal_law_has_symptoms(left->fault.law) &&
        (faults[0]->symptoms[0] == '\0' || faults[1]->symptoms[0] == '\0')) {
        char guesses[2][MISDEAL_SYMPTOMS_MAX];
        for (size_t side = 0; side < 2; side++) {
            misdeal_text guess = MISDEAL_TEXT(guesses[side]);
            misdeal_symptoms_of(NULL, faults[side]->message, NULL, NULL, &guess);
        }
        return misdeal_symptoms_match(guesses[0], guesses[1]);
    }
    /* A run that has told two apart knew more than their files do. */
    if (strcmp(left->signature, right->signature) != 0) {
        return misdeal_symptoms_include(faults[0]->symptoms, faults[1]->symptoms) &&
               misdeal_symptoms_include(faults[1]->symptoms, faults[0]->symptoms);
    }
    /* Two builds give one crash different addresses. */
    return misdeal_symptoms_match(faults[0]->symptoms, faults[1]->symptoms) ||
           (left->fault.law == MISDEAL_LAW_CRASH && findings_have_same_site(faults[0], faults[1]));
}

/* ---- Copying ---- */

/* The copy of a file that somebody edited gets no good checksum, so it is kept as carefully. */
static bool copy_file(const char *source, const char *target, const char *signature,
                      misdeal_text *error) {
    char *original = misdeal_file_read(source, MISDEAL_TRACE_FILE_MAX, NULL, error);
    if (original == NULL) {
        return false;
    }
    char *text = findings_text_with(original, "signature", signature);
    free(original);
    char *moved = findings_text_moved(text, target);
    char *copy =
        misdeal_checksum_holds(text) ? misdeal_with_checksum(moved) : misdeal_copy_string(moved);
    const bool copied =
        misdeal_file_write(target, MISDEAL_OUTPUT_FINDING, copy, strlen(copy), error);
    free(copy);
    free(moved);
    free(text);
    return copied;
}

static bool copy_files(const misdeal_finding *source, const misdeal_finding *target,
                       misdeal_text *error) {
    char *small_target = misdeal_scenario_path(target->file);
    bool copied = copy_file(source->file, target->file, target->signature, error);
    if (copied && source->small_file[0] != '\0') {
        copied = copy_file(source->small_file, small_target, target->signature, error);
    } else if (copied) {
        misdeal_file_remove(small_target, MISDEAL_OUTPUT_FINDING);
    }
    free(small_target);
    return copied;
}

bool findings_may_replace(const misdeal_finding *finding) {
    char *scenario = misdeal_scenario_path(finding->file);
    const bool may = misdeal_may_replace(finding->file, MISDEAL_OUTPUT_FINDING, NULL) &&
                     misdeal_may_replace(scenario, MISDEAL_OUTPUT_FINDING, NULL);
    free(scenario);
    return may;
}

bool misdeal_finding_copy(misdeal_finding *finding, const char *folder, misdeal_text *error) {
    size_t count = 0;
    misdeal_finding *present = misdeal_findings_read(folder, finding, &count);
    const misdeal_finding **others = misdeal_allocate(count + 1, sizeof(misdeal_finding *));
    const misdeal_finding *same = NULL;
    for (size_t index = 0; index < count; index++) {
        others[index] = &present[index];
        /* Of several, the one that nobody edited is that of the latest run. */
        if (misdeal_finding_is_same(finding, &present[index]) &&
            (same == NULL || findings_may_replace(&present[index]))) {
            same = &present[index];
        }
    }
    misdeal_finding *target = misdeal_allocate(1, sizeof *target);
    *target = same != NULL ? *same : *finding;
    bool done = misdeal_folder_make(folder, error);
    if (same == NULL) {
        findings_distinguish(target, others, count);
        done = done && findings_name_file(target, folder, error);
    }
    const bool stays =
        same != NULL && (!misdeal_finding_is_better(finding, same) || !findings_may_replace(same));
    done = done && (stays || copy_files(finding, target, error));
    if (done && !misdeal_finding_read(target->file, finding)) {
        done = misdeal_refuse(error, "%s: the copy cannot be read back", target->file);
    }
    free(target);
    free(others);
    free(present);
    return done;
}
