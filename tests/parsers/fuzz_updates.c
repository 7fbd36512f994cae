/* The input is a trace file, whose hashes and `saw` values are patched as by `replay --update`.
 * Either the file is left alone, or it then reads as before but for exactly those changes. */
#include "base/files.h"
#include "common.h"
#include "replay/patcher.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static const char new_value[] = "2 Gold, Estate";

/* Changes `line`, and has the patcher do the same to the file. */
static void change_line(misdeal_patcher *patcher, misdeal_line *line) {
    if (line->has_hash) {
        char *hashes =
            misdeal_format_string("@%016" PRIx64 "@%016" PRIx64, line->hash, ~line->hash);
        misdeal_patcher_apply(patcher, line->number, MISDEAL_PATCH_HASH, hashes);
        line->hash = ~line->hash;
        free(hashes);
    } else if (line->kind == MISDEAL_LINE_SAW) {
        misdeal_patcher_apply(patcher, line->number, MISDEAL_PATCH_VALUE, new_value);
        line->value = new_value;
    }
}

/* Returns the traces in their one spelling, to free(); or null if they have an error.
 * With a patcher, they are changed on the way. */
static char *respell(const void *bytes, size_t size, misdeal_patcher *patcher) {
    char *text = NULL;
    size_t length = 0;
    FILE *output = misdeal_memory_stream(&text, &length);
    FILE *input = stream_over(bytes, size);
    misdeal_reader *reader = misdeal_reader_new(input, NULL);
    misdeal_opening opening = {0};
    misdeal_input_error error;
    misdeal_reading reading = MISDEAL_READ_OK;
    while (reading != MISDEAL_READ_ERROR &&
           (reading = misdeal_reader_next_trace(reader, &opening, &error)) == MISDEAL_READ_OK) {
        misdeal_write_opening(output, &opening);
        misdeal_line line;
        while ((reading = misdeal_reader_next_line(reader, &line, &error)) == MISDEAL_READ_OK) {
            if (patcher != NULL) {
                change_line(patcher, &line);
            }
            misdeal_write_line(output, &line);
        }
    }
    misdeal_opening_clear(&opening);
    misdeal_reader_free(reader);
    fclose(input);
    fclose(output);
    if (reading == MISDEAL_READ_ERROR) {
        free(text);
        return NULL;
    }
    return text;
}

static void check_file(const char *path, const char *wanted, const void *before, size_t size) {
    size_t length = 0;
    char *after = misdeal_file_read(path, SIZE_MAX, &length, NULL);
    if (wanted == NULL) {
        require(after != NULL && length == size && memcmp(after, before, size) == 0,
                "a refused update changed the file");
    } else {
        char *got = respell(after, length, NULL);
        require(got != NULL && strcmp(got, wanted) == 0, "the file reads\n%s\nand not\n%s",
                got != NULL ? got : "(an error)", wanted);
        free(got);
    }
    free(after);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *folder = getenv("TMPDIR");
    char *path = misdeal_format_string("%s/update-XXXXXX", folder != NULL ? folder : "/tmp");
    const int file = mkstemp(path);
    require(file >= 0 && write(file, bytes, size) == (ssize_t)size, "cannot write %s", path);
    close(file);

    misdeal_patcher *patcher = misdeal_patcher_new(path);
    char *wanted = respell(bytes, size, patcher);
    const bool updated = wanted != NULL && misdeal_patcher_commit(patcher, NULL);
    misdeal_patcher_free(patcher);
    check_file(path, updated ? wanted : NULL, bytes, size);
    unlink(path);
    free(wanted);
    free(path);
    return 0;
}
