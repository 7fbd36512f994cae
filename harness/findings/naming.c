/* The names of the files of findings and of their scenarios. */
#include "shared/finding_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { STEM_MAX = 120 };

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

static bool belongs_to_another(const misdeal_finding *finding) {
    if (access(finding->file, F_OK) != 0) {
        return false;
    }
    misdeal_finding *present = misdeal_allocate(1, sizeof *present);
    char *signature = misdeal_printable(finding->signature, false);
    const bool same =
        misdeal_finding_read(finding->file, present) && strcmp(present->signature, signature) == 0;
    free(signature);
    free(present);
    return !same;
}

bool misdeal_finding_name(misdeal_finding *finding, const char *folder, misdeal_text *error) {
    char stem_bytes[STEM_MAX];
    misdeal_text stem = MISDEAL_TEXT(stem_bytes);
    add_slug(&stem, finding->game);
    add_slug(&stem, finding->signature);
    const int folder_length = length_before(folder, "/");

    misdeal_text file = MISDEAL_TEXT(finding->file);
    misdeal_text_format(&file, "%.*s/%s%s", folder_length, folder, stem.bytes, trace_suffix);
    if (belongs_to_another(finding)) {
        const uint64_t hash = misdeal_hash_bytes(finding->signature, strlen(finding->signature));
        misdeal_text_clear(&file);
        misdeal_text_format(&file, "%.*s/%s-%08" PRIx32 "%s", folder_length, folder, stem.bytes,
                            (uint32_t)hash, trace_suffix);
    }
    if (file.length + sizeof scenario_suffix >= file.capacity) {
        return misdeal_refuse(error, "%.200s...: the path is too long", folder);
    }
    return true;
}
