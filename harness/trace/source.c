/* Turns a stream's bytes into lines: UTF-8 or UTF-16, ended by LF, CRLF or CR. */
#include "trace/source.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

enum {
    BLOCK_SIZE = 16384,
    /* Two bytes of UTF-16 become at most three of UTF-8. */
    TEXT_CAPACITY = MISDEAL_TRACE_LINE_MAX + 2 * BLOCK_SIZE,
    NOT_UTF8 = 0xFF
};

struct misdeal_source {
    FILE *stream;
    bool begun, drained;
    bool after_return; /* the last line ended in CR, so an LF next is part of that end */
    int failure;       /* the errno of a failed read */
    bool is_utf16;
    iconv_t converter;
    uint64_t line_count;
    size_t block_length; /* bytes read but not yet converted */
    size_t start, end;   /* of what is unread in `text`; a NUL stands at `end` */
    char block[BLOCK_SIZE];
    char text[TEXT_CAPACITY + 1];
};

misdeal_reading misdeal_reading_error(misdeal_input_error *error, uint64_t line, const char *format,
                                      ...) {
    misdeal_text message = MISDEAL_TEXT(error->message);
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(&message, format, arguments);
    va_end(arguments);
    error->line = line;
    return MISDEAL_READ_ERROR;
}

misdeal_source *misdeal_source_new(FILE *stream) {
    misdeal_source *source = misdeal_allocate(1, sizeof *source);
    source->stream = stream;
    return source;
}

void misdeal_source_free(misdeal_source *source) {
    if (source->is_utf16) {
        iconv_close(source->converter);
    }
    free(source);
}

void misdeal_source_stop(misdeal_source *source) {
    source->drained = true;
    source->failure = 0;
    source->start = source->end;
}

static void choose_encoding(misdeal_source *source) {
    source->begun = true;
    const bool little = memcmp(source->block, "\xFF\xFE", 2) == 0;
    if (little || memcmp(source->block, "\xFE\xFF", 2) == 0) {
        source->converter = iconv_open("UTF-8", little ? "UTF-16LE" : "UTF-16BE");
        source->is_utf16 = (intptr_t)source->converter != -1;
        if (!source->is_utf16) {
            source->failure = errno;
            source->drained = true;
            source->block_length = 0;
        }
    }
}

/* Converts the block, but for half a character at its end. What is not UTF-16 becomes a byte that
 * is not UTF-8, so that it is an error only in a line that matters. */
static void convert_block(misdeal_source *source) {
    char *input = source->block;
    char *output = source->text + source->end;
    size_t room = TEXT_CAPACITY - source->end;
    while (iconv(source->converter, &input, &source->block_length, &output, &room) == (size_t)-1 &&
           (errno == EILSEQ || (errno == EINVAL && source->drained))) {
        const size_t skipped = source->block_length < 2 ? source->block_length : 2;
        input += skipped;
        source->block_length -= skipped;
        *output++ = (char)NOT_UTF8;
        room--;
    }
    memmove(source->block, input, source->block_length);
    source->end = (size_t)(output - source->text);
}

/* Moves the unread text to the front, and appends a block. */
static void refill(misdeal_source *source) {
    source->end -= source->start;
    memmove(source->text, source->text + source->start, source->end);
    source->start = 0;
    const size_t wanted = BLOCK_SIZE - source->block_length;
    const size_t got = fread(source->block + source->block_length, 1, wanted, source->stream);
    source->block_length += got;
    if (got < wanted) {
        source->drained = true;
        source->failure = ferror(source->stream) ? errno : 0;
    }
    if (!source->begun) {
        choose_encoding(source);
    }
    if (source->is_utf16) {
        convert_block(source);
    } else {
        memcpy(source->text + source->end, source->block, source->block_length);
        source->end += source->block_length;
        source->block_length = 0;
    }
    source->text[source->end] = '\0';
}

/* Returns the length of the next line, reading until its end or the limit is in sight. */
static size_t measure_line(misdeal_source *source) {
    for (size_t length = 0;;) {
        if (source->after_return && source->start < source->end) {
            source->start += source->text[source->start] == '\n';
            source->after_return = false;
        }
        const char *line = source->text + source->start;
        length += strcspn(line + length, "\r\n");
        if (line[length] != '\0' || length > MISDEAL_TRACE_LINE_MAX) {
            return length;
        }
        if (source->start + length < source->end) {
            length++; /* a NUL of the file's own */
        } else if (source->drained) {
            return length;
        } else {
            refill(source);
        }
    }
}

misdeal_reading misdeal_source_next(misdeal_source *source, misdeal_source_line *line,
                                    misdeal_input_error *error) {
    const size_t length = measure_line(source);
    char *bytes = source->text + source->start;
    if (length > MISDEAL_TRACE_LINE_MAX) {
        misdeal_source_stop(source);
        return misdeal_reading_error(error, source->line_count + 1,
                                     "this line is too long: the limit is %d KiB",
                                     MISDEAL_TRACE_LINE_MAX / 1024);
    }
    line->unfinished = bytes[length] == '\0';
    if (line->unfinished && source->failure != 0) {
        misdeal_reading_error(error, 0, "cannot be read: %s", strerror(source->failure));
        misdeal_source_stop(source);
        return MISDEAL_READ_ERROR;
    }
    if (line->unfinished && length == 0) {
        return MISDEAL_READ_FINISHED;
    }
    source->after_return = bytes[length] == '\r';
    source->start += length + !line->unfinished;
    line->number = ++source->line_count;
    misdeal_make_plain(bytes, length, &line->plain);
    return MISDEAL_READ_OK;
}

/* Copies a source's lines to `output`. */
static bool copy_lines(misdeal_source *source, FILE *output, misdeal_input_error *error) {
    misdeal_source_line line = {0};
    misdeal_reading reading;
    while ((reading = misdeal_source_next(source, &line, error)) == MISDEAL_READ_OK) {
        if (line.plain.flaw != NULL) {
            misdeal_reading_error(error, line.number, "%s", line.plain.flaw);
            return false;
        }
        fprintf(output, "%s%s", line.plain.text, line.unfinished ? "" : "\n");
    }
    return reading == MISDEAL_READ_FINISHED;
}

char *misdeal_text_normalise(const char *bytes, size_t length, misdeal_input_error *error) {
    if (length == 0) {
        return misdeal_copy_string("");
    }
    FILE *input = fmemopen((void *)bytes, length, "r");
    if (input == NULL) {
        misdeal_reading_error(error, 0, "cannot be read: %s", strerror(errno));
        return NULL;
    }
    char *text = NULL;
    size_t text_length = 0;
    FILE *output = misdeal_memory_stream(&text, &text_length);
    misdeal_source *source = misdeal_source_new(input);
    const bool is_text = copy_lines(source, output, error);
    misdeal_source_free(source);
    fclose(input);
    fclose(output);
    if (!is_text) {
        free(text);
        return NULL;
    }
    return text;
}
