/* Copies a file line by line: each is decoded, perhaps edited, and encoded again. The lines are not
 * made plain as the reader's are, so all that is not edited comes out as the same bytes. */
#include "replay/patcher.h"
#include "base/files.h"
#include "trace/decoder.h"

#include <errno.h>
#include <inttypes.h>
#include <misdeal/plugin/scan.h>
#include <stdlib.h>

struct misdeal_patcher {
    const char *path;
    FILE *input; /* null until the first change */
    misdeal_decoder *decoder;
    misdeal_output output_file;
    misdeal_decoded_line line; /* the one in hand */
    bool is_written;           /* it has been written, or removed */
    const char *ending;        /* its own, or else that of the line before */
    bool owes_ending;          /* the output stops in the middle of a line */
    misdeal_input_error failure;
};

misdeal_patcher *misdeal_patcher_new(const char *path) {
    misdeal_patcher *patcher = misdeal_allocate(1, sizeof *patcher);
    patcher->path = path;
    patcher->is_written = true;
    patcher->ending = "\n";
    return patcher;
}

void misdeal_patcher_free(misdeal_patcher *patcher) {
    misdeal_output_abandon(&patcher->output_file);
    if (patcher->input != NULL) {
        misdeal_decoder_free(patcher->decoder);
        fclose(patcher->input);
    }
    free(patcher);
}

static bool has_failed(const misdeal_patcher *patcher) {
    return patcher->failure.message[0] != '\0';
}

static bool begin(misdeal_patcher *patcher) {
    misdeal_text error = MISDEAL_TEXT(patcher->failure.message);
    patcher->input = fopen(patcher->path, "re");
    if (patcher->input == NULL) {
        return misdeal_refuse(&error, "cannot be read: %s", strerror(errno));
    }
    patcher->decoder = misdeal_decoder_new(patcher->input);
    return misdeal_output_open(&patcher->output_file, patcher->path, MISDEAL_OUTPUT_EDIT, &error);
}

/* ---- Copying lines ---- */

static void write_text(misdeal_patcher *patcher, const char *text, size_t length) {
    misdeal_decoder_write_back(patcher->decoder, text, length, patcher->output_file.stream);
}

/* Writes the line in hand with `text` in place of its bytes from `first` up to `end`. */
static void write_line(misdeal_patcher *patcher, size_t first, size_t end, const char *text) {
    const misdeal_decoded_line *line = &patcher->line;
    if (patcher->owes_ending) {
        write_text(patcher, patcher->ending, strlen(patcher->ending));
    }
    write_text(patcher, line->text, first);
    write_text(patcher, text, strlen(text));
    write_text(patcher, line->text + end, line->length - end);
    patcher->owes_ending = line->ending == NULL;
    if (line->ending != NULL) {
        write_text(patcher, line->ending, strlen(line->ending));
    }
}

/* Writes the line in hand as it is, unless it has been dealt with. */
static void copy_line(misdeal_patcher *patcher) {
    if (!patcher->is_written) {
        write_line(patcher, 0, 0, "");
        patcher->is_written = true;
    }
}

/* Goes on to the next line, if there is one. */
static bool next_line(misdeal_patcher *patcher) {
    misdeal_decoded_line *line = &patcher->line;
    copy_line(patcher);
    if (misdeal_decoder_next(patcher->decoder, line, &patcher->failure) != MISDEAL_READ_OK) {
        return false;
    }
    patcher->ending = line->ending != NULL ? line->ending : patcher->ending;
    patcher->is_written = false;
    return true;
}

/* ---- Editing a line ----
 * The reader has accepted it, so it has no NUL before its comment. */

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\v' || byte == '\f';
}

static bool is_beyond_ascii(char byte) {
    return (unsigned char)byte >= 0x80;
}

/* Returns where a `saw` line's comment starts, or else the line's length. A character beyond ASCII
 * before the `#` is a no-break space, unless a digit after it makes the two part of a name. */
static size_t find_comment(const misdeal_decoded_line *line) {
    const char *text = line->text;
    for (size_t index = 1; index < line->length; index++) {
        if (text[index] == '#' &&
            (is_blank(text[index - 1]) ||
             (is_beyond_ascii(text[index - 1]) && !misdeal_is_digit(text[index + 1])))) {
            return index;
        }
    }
    return line->length;
}

/* Returns whether `rest` has only spaces, which may be beyond ASCII, and a comment. */
static bool ends_statement(const char *rest) {
    const char *next = rest;
    while (is_blank(*next) || is_beyond_ascii(*next)) {
        next++;
    }
    return *next == '\0' || (next > rest && *next == '#');
}

/* `hashes` is the old one and then the new. The move may have the same characters as the old. */
static bool replace_hash(misdeal_patcher *patcher, const char *hashes) {
    const size_t length = strlen(hashes) / 2;
    const char *text = patcher->line.text;
    for (const char *mark = strchr(text, '@'); mark != NULL; mark = strchr(mark + 1, '@')) {
        if (strncasecmp(mark, hashes, length) == 0 && ends_statement(mark + length)) {
            const size_t first = (size_t)(mark - text);
            write_line(patcher, first, first + length, hashes + length);
            return true;
        }
    }
    return false;
}

static bool replace_value(misdeal_patcher *patcher, const char *value) {
    const char *text = patcher->line.text;
    size_t first = strcspn(text, "=") + 1;
    size_t end = find_comment(&patcher->line);
    if (first > end) {
        return false;
    }
    while (first < end && is_blank(text[first])) {
        first++;
    }
    while (end > first && is_blank(text[end - 1])) {
        end--;
    }
    char *spaced = misdeal_format_string("%s%s", value, text[end] == '#' ? " " : "");
    write_line(patcher, first, end, spaced);
    free(spaced);
    return true;
}

static bool patch_line(misdeal_patcher *patcher, misdeal_patch_kind kind, const char *text) {
    const misdeal_decoded_line *line = &patcher->line;
    if (kind == MISDEAL_PATCH_HASH) {
        patcher->is_written = true;
        return replace_hash(patcher, text);
    }
    const char *keyword = strcasestr(line->text, "saw");
    if (keyword == NULL) {
        return false;
    }
    const size_t margin = (size_t)(keyword - line->text);
    if (kind == MISDEAL_PATCH_AFTER) {
        copy_line(patcher);
    }
    if (kind == MISDEAL_PATCH_BEFORE || kind == MISDEAL_PATCH_AFTER) {
        write_line(patcher, margin, line->length, text);
        return true;
    }
    patcher->is_written = true;
    if (kind == MISDEAL_PATCH_VALUE) {
        return replace_value(patcher, text);
    }
    if (find_comment(line) < line->length) {
        write_line(patcher, margin, find_comment(line), "");
    }
    return true;
}

void misdeal_patcher_apply(misdeal_patcher *patcher, uint64_t line, misdeal_patch_kind kind,
                           const char *text) {
    if (has_failed(patcher) || (patcher->input == NULL && !begin(patcher))) {
        return;
    }
    while (patcher->line.number < line && next_line(patcher)) {
    }
    if (!has_failed(patcher) &&
        (patcher->line.number != line || !patch_line(patcher, kind, text))) {
        misdeal_reading_error(&patcher->failure, line,
                              "line %" PRIu64 " cannot be rewritten; retype it", line);
    }
}

bool misdeal_patcher_commit(misdeal_patcher *patcher, misdeal_text *error) {
    while (patcher->input != NULL && !has_failed(patcher) && next_line(patcher)) {
    }
    if (has_failed(patcher)) {
        return misdeal_refuse(error, "%s", patcher->failure.message);
    }
    if (patcher->input == NULL) {
        return true;
    }
    misdeal_decoder_write_odd_byte(patcher->decoder, patcher->output_file.stream);
    return misdeal_output_commit(&patcher->output_file, error);
}
