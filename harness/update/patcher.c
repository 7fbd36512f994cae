/* Patches a file's lines in place of decoding it, so that even bytes that are no text survive.
 * It works in units: the bytes of UTF-8, or the pairs of bytes of UTF-16. */
#include "update/patcher.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <misdeal/harness/files.h>
#include <misdeal/plugin/scan.h>
#include <stdlib.h>

typedef struct units {
    uint16_t *at;
    size_t count, capacity;
} units;

struct misdeal_patcher {
    const char *path;
    FILE *input; /* null until the first change */
    misdeal_draft draft;
    bool is_wide, is_big_endian;
    int odd_byte; /* at the end of a wide file, or EOF */
    /* The line in hand. */
    uint64_t number;
    units line;
    bool is_written;    /* or removed */
    bool has_end;       /* only the file's last line may lack one */
    const char *ending; /* its own, or else that of the line before */
    bool owes_ending;   /* the output stops in the middle of a line */
    char failure[MISDEAL_MESSAGE_MAX];
};

misdeal_patcher *misdeal_patcher_new(const char *path) {
    misdeal_patcher *patcher = misdeal_allocate(1, sizeof *patcher);
    patcher->path = path;
    patcher->odd_byte = EOF;
    patcher->is_written = true;
    patcher->ending = "\n";
    return patcher;
}

void misdeal_patcher_free(misdeal_patcher *patcher) {
    if (patcher->draft.stream != NULL) {
        misdeal_draft_abandon(&patcher->draft);
    }
    if (patcher->input != NULL) {
        fclose(patcher->input);
    }
    free(patcher->line.at);
    free(patcher);
}

static bool begin(misdeal_patcher *patcher, misdeal_text *error) {
    patcher->input = fopen(patcher->path, "rb");
    if (patcher->input == NULL) {
        return misdeal_refuse(error, "cannot be read: %s", strerror(errno));
    }
    char mark[2] = {0};
    const bool has_two = fread(mark, 1, sizeof mark, patcher->input) == sizeof mark;
    patcher->is_big_endian = has_two && memcmp(mark, "\xFE\xFF", 2) == 0;
    patcher->is_wide = patcher->is_big_endian || memcmp(mark, "\xFF\xFE", 2) == 0;
    rewind(patcher->input);
    return misdeal_draft_open(&patcher->draft, patcher->path, MISDEAL_OUTPUT_EDIT, error);
}

/* ---- Units ---- */

static int read_unit(misdeal_patcher *patcher) {
    const int first = getc_unlocked(patcher->input);
    if (!patcher->is_wide || first == EOF) {
        return first;
    }
    const int second = getc_unlocked(patcher->input);
    if (second == EOF) {
        patcher->odd_byte = first;
        return EOF;
    }
    return patcher->is_big_endian ? first << 8 | second : second << 8 | first;
}

static void write_unit(misdeal_patcher *patcher, uint16_t unit) {
    if (patcher->is_big_endian) {
        putc_unlocked(unit >> 8, patcher->draft.stream);
    }
    putc_unlocked(unit & 0xFF, patcher->draft.stream);
    if (patcher->is_wide && !patcher->is_big_endian) {
        putc_unlocked(unit >> 8, patcher->draft.stream);
    }
}

static void write_range(misdeal_patcher *patcher, size_t first, size_t end) {
    for (size_t index = first; index < end; index++) {
        write_unit(patcher, patcher->line.at[index]);
    }
}

/* Writes UTF-8 in the file's encoding. */
static bool write_text(misdeal_patcher *patcher, const char *text) {
    if (!patcher->is_wide) {
        fputs(text, patcher->draft.stream);
        return true;
    }
    iconv_t converter = iconv_open(patcher->is_big_endian ? "UTF-16BE" : "UTF-16LE", "UTF-8");
    if ((intptr_t)converter == -1) {
        return false;
    }
    size_t left = strlen(text);
    size_t room = 2 * left;
    char *wide = misdeal_allocate(room + 1, 1);
    char *input = (char *)text;
    char *output = wide;
    iconv(converter, &input, &left, &output, &room);
    iconv_close(converter);
    fwrite(wide, 1, (size_t)(output - wide), patcher->draft.stream);
    free(wide);
    return left == 0;
}

/* ---- Lines ---- */

static void write_ending(misdeal_patcher *patcher) {
    for (const char *mark = patcher->ending; *mark != '\0'; mark++) {
        write_unit(patcher, (uint16_t)*mark);
    }
}

static void begin_line(misdeal_patcher *patcher) {
    if (patcher->owes_ending) {
        write_ending(patcher);
    }
}

static void end_line(misdeal_patcher *patcher) {
    patcher->owes_ending = !patcher->has_end;
    if (patcher->has_end) {
        write_ending(patcher);
    }
}

/* Writes the line in hand, unless that has been done. */
static void pass_line(misdeal_patcher *patcher) {
    if (!patcher->is_written) {
        begin_line(patcher);
        write_range(patcher, 0, patcher->line.count);
        end_line(patcher);
        patcher->is_written = true;
    }
}

/* Takes an LF after a CR, if one is there. */
static bool take_line_feed(misdeal_patcher *patcher) {
    const int unit = read_unit(patcher);
    if (unit != '\n' && unit != EOF) {
        fseek(patcher->input, patcher->is_wide ? -2 : -1, SEEK_CUR);
    }
    return unit == '\n';
}

/* Goes on to the next line, if there is one. */
static bool next_line(misdeal_patcher *patcher) {
    pass_line(patcher);
    units *line = &patcher->line;
    line->count = 0;
    int unit;
    while ((unit = read_unit(patcher)) != EOF && unit != '\n' && unit != '\r') {
        line->at = misdeal_make_room(line->at, line->count, &line->capacity, sizeof *line->at);
        line->at[line->count++] = (uint16_t)unit;
    }
    patcher->has_end = unit != EOF;
    if (patcher->has_end) {
        patcher->ending = unit == '\n' ? "\n" : take_line_feed(patcher) ? "\r\n" : "\r";
    }
    patcher->number++;
    patcher->is_written = !patcher->has_end && line->count == 0;
    return !patcher->is_written;
}

/* Returns where the line, from `start` on, has the `length` characters at `wanted`, in any case; or
 * else its length. */
static size_t find(const units *line, size_t start, const char *wanted, size_t length) {
    for (; start + length <= line->count; start++) {
        size_t same = 0;
        while (same < length && line->at[start + same] < 0x80 &&
               misdeal_lower((char)line->at[start + same]) == wanted[same]) {
            same++;
        }
        if (same == length) {
            return start;
        }
    }
    return line->count;
}

static bool is_blank(uint16_t unit) {
    return unit == ' ' || unit == '\t' || unit == '\v' || unit == '\f';
}

/* Returns where a `saw` line's comment starts, or else the line's length. A character beyond ASCII
 * before the `#` is a no-break space, unless a digit after it makes the two part of a name. */
static size_t find_comment(const units *line) {
    for (size_t index = 1; index < line->count; index++) {
        const bool is_ranked =
            index + 1 < line->count && line->at[index + 1] >= '0' && line->at[index + 1] <= '9';
        if (line->at[index] == '#' &&
            (is_blank(line->at[index - 1]) || (line->at[index - 1] >= 0x80 && !is_ranked))) {
            return index;
        }
    }
    return line->count;
}

/* Returns whether only spaces, which may be beyond ASCII, and a comment follow `end`. */
static bool ends_statement(const units *line, size_t end) {
    size_t next = end;
    while (next < line->count && (is_blank(line->at[next]) || line->at[next] >= 0x80)) {
        next++;
    }
    return next == line->count || (next > end && line->at[next] == '#');
}

/* As find, for the hash that ends a statement. The move before it may have the same characters. */
static size_t find_hash(const units *line, const char *hash, size_t length) {
    size_t first = find(line, 0, hash, length);
    while (first < line->count && !ends_statement(line, first + length)) {
        first = find(line, first + 1, hash, length);
    }
    return first;
}

/* Writes the line with `text` in place of some of its units. */
static bool splice(misdeal_patcher *patcher, size_t first, size_t end, const char *text) {
    begin_line(patcher);
    write_range(patcher, 0, first);
    const bool is_written = write_text(patcher, text);
    write_range(patcher, end, patcher->line.count);
    end_line(patcher);
    return is_written;
}

static bool replace_value(misdeal_patcher *patcher, const char *text) {
    const units *line = &patcher->line;
    size_t first = find(line, 0, "=", 1) + 1;
    size_t end = find_comment(line);
    while (first < end && is_blank(line->at[first])) {
        first++;
    }
    while (end > first && is_blank(line->at[end - 1])) {
        end--;
    }
    char *spaced =
        misdeal_format_string("%s%s", text, end < line->count && line->at[end] == '#' ? " " : "");
    const bool is_written = first <= end && splice(patcher, first, end, spaced);
    free(spaced);
    return is_written;
}

static bool patch_line(misdeal_patcher *patcher, misdeal_patch_kind kind, const char *text) {
    const units *line = &patcher->line;
    if (kind == MISDEAL_PATCH_HASH) {
        const size_t length = strlen(text) / 2;
        const size_t first = find_hash(line, text, length);
        patcher->is_written = true;
        return first < line->count && splice(patcher, first, first + length, text + length);
    }
    const size_t keyword = find(line, 0, "saw", strlen("saw"));
    if (keyword == line->count) {
        return false;
    }
    if (kind == MISDEAL_PATCH_AFTER) {
        pass_line(patcher);
    }
    if (kind == MISDEAL_PATCH_BEFORE || kind == MISDEAL_PATCH_AFTER) {
        return splice(patcher, keyword, line->count, text);
    }
    patcher->is_written = true;
    if (kind == MISDEAL_PATCH_VALUE) {
        return replace_value(patcher, text);
    }
    return find_comment(line) == line->count || splice(patcher, keyword, find_comment(line), "");
}

void misdeal_patcher_apply(misdeal_patcher *patcher, uint64_t line, misdeal_patch_kind kind,
                           const char *text) {
    if (patcher->failure[0] != '\0') {
        return;
    }
    misdeal_text error = MISDEAL_TEXT(patcher->failure);
    if (patcher->input == NULL && !begin(patcher, &error)) {
        return;
    }
    while (patcher->number < line && next_line(patcher)) {
    }
    if (patcher->number != line || !patch_line(patcher, kind, text)) {
        misdeal_refuse(&error, "line %" PRIu64 " cannot be rewritten; retype it", line);
    }
}

bool misdeal_patcher_commit(misdeal_patcher *patcher, misdeal_text *error) {
    if (patcher->failure[0] != '\0') {
        return misdeal_refuse(error, "%s", patcher->failure);
    }
    if (patcher->input == NULL) {
        return true;
    }
    while (next_line(patcher)) {
    }
    if (ferror(patcher->input)) {
        return misdeal_refuse(error, "cannot be read: %s", strerror(errno));
    }
    if (patcher->odd_byte != EOF) {
        fputc(patcher->odd_byte, patcher->draft.stream);
    }
    const bool is_committed = misdeal_draft_commit(&patcher->draft, error);
    patcher->draft.stream = NULL;
    return is_committed;
}
