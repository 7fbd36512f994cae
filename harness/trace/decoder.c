/* Turns a stream's bytes into lines: UTF-8 or UTF-16, ended by LF, CRLF or CR. */
#include "trace/decoder.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

enum {
    BLOCK_SIZE = 16384,
    /* Two bytes of UTF-16 become at most three of UTF-8. */
    TEXT_CAPACITY = MISDEAL_TRACE_LINE_MAX + 2 * BLOCK_SIZE,
    NOT_UTF8 = 0xFF
};

struct misdeal_decoder {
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

misdeal_decoder *misdeal_decoder_new(FILE *stream) {
    /* Zeroing the buffers would take longer than replaying a short trace. */
    misdeal_decoder *decoder = misdeal_reallocate(NULL, 1, sizeof *decoder);
    memset(decoder, 0, offsetof(misdeal_decoder, block));
    decoder->text[0] = '\0';
    decoder->stream = stream;
    return decoder;
}

void misdeal_decoder_free(misdeal_decoder *decoder) {
    if (decoder->is_utf16) {
        iconv_close(decoder->converter);
    }
    free(decoder);
}

void misdeal_decoder_stop(misdeal_decoder *decoder) {
    decoder->drained = true;
    decoder->failure = 0;
    decoder->start = decoder->end;
}

static void choose_encoding(misdeal_decoder *decoder) {
    decoder->begun = true;
    if (decoder->block_length < 2) {
        return;
    }
    const bool little = memcmp(decoder->block, "\xFF\xFE", 2) == 0;
    if (little || memcmp(decoder->block, "\xFE\xFF", 2) == 0) {
        decoder->converter = iconv_open("UTF-8", little ? "UTF-16LE" : "UTF-16BE");
        decoder->is_utf16 = (intptr_t)decoder->converter != -1;
        if (!decoder->is_utf16) {
            decoder->failure = errno;
            decoder->drained = true;
            decoder->block_length = 0;
        }
    }
}

/* Converts the block, but for half a character at its end. What is not UTF-16 becomes a byte that
 * is not UTF-8, so that it is an error only in a line that matters. */
static void convert_block(misdeal_decoder *decoder) {
    char *input = decoder->block;
    char *output = decoder->text + decoder->end;
    size_t room = TEXT_CAPACITY - decoder->end;
    while (iconv(decoder->converter, &input, &decoder->block_length, &output, &room) ==
               (size_t)-1 &&
           (errno == EILSEQ || (errno == EINVAL && decoder->drained))) {
        const size_t skipped = decoder->block_length < 2 ? decoder->block_length : 2;
        input += skipped;
        decoder->block_length -= skipped;
        *output++ = (char)NOT_UTF8;
        room--;
    }
    memmove(decoder->block, input, decoder->block_length);
    decoder->end = (size_t)(output - decoder->text);
}

/* Moves the unread text to the front, and appends a block. */
static void refill(misdeal_decoder *decoder) {
    decoder->end -= decoder->start;
    memmove(decoder->text, decoder->text + decoder->start, decoder->end);
    decoder->start = 0;
    const size_t wanted = BLOCK_SIZE - decoder->block_length;
    const size_t got = fread(decoder->block + decoder->block_length, 1, wanted, decoder->stream);
    decoder->block_length += got;
    if (got < wanted) {
        decoder->drained = true;
        decoder->failure = ferror(decoder->stream) ? errno : 0;
    }
    if (!decoder->begun) {
        choose_encoding(decoder);
    }
    if (decoder->is_utf16) {
        convert_block(decoder);
    } else {
        memcpy(decoder->text + decoder->end, decoder->block, decoder->block_length);
        decoder->end += decoder->block_length;
        decoder->block_length = 0;
    }
    decoder->text[decoder->end] = '\0';
}

static void pass_rest_of_line_end(misdeal_decoder *decoder) {
    if (decoder->after_return && decoder->start < decoder->end) {
        decoder->start += decoder->text[decoder->start] == '\n';
        decoder->after_return = false;
    }
}

/* Returns the length of the next line, reading until its end or the limit is in sight. */
static size_t measure_line(misdeal_decoder *decoder) {
    for (size_t length = 0;;) {
        pass_rest_of_line_end(decoder);
        const char *line = decoder->text + decoder->start;
        length += strcspn(line + length, "\r\n");
        if (line[length] != '\0' || length > MISDEAL_TRACE_LINE_MAX) {
            return length;
        }
        if (decoder->start + length < decoder->end) {
            length++; /* a NUL of the file's own */
        } else if (decoder->drained) {
            return length;
        } else {
            refill(decoder);
        }
    }
}

misdeal_reading misdeal_decoder_next(misdeal_decoder *decoder, misdeal_decoded_line *line,
                                     misdeal_input_error *error) {
    const size_t length = measure_line(decoder);
    char *bytes = decoder->text + decoder->start;
    if (length > MISDEAL_TRACE_LINE_MAX) {
        misdeal_decoder_stop(decoder);
        return misdeal_reading_error(error, decoder->line_count + 1,
                                     "this line is too long: the limit is %d KiB",
                                     MISDEAL_TRACE_LINE_MAX / 1024);
    }
    line->unfinished = bytes[length] == '\0';
    if (line->unfinished && decoder->failure != 0) {
        misdeal_reading_error(error, 0, "cannot be read: %s", strerror(decoder->failure));
        misdeal_decoder_stop(decoder);
        return MISDEAL_READ_ERROR;
    }
    if (line->unfinished && length == 0) {
        return MISDEAL_READ_FINISHED;
    }
    decoder->after_return = bytes[length] == '\r';
    decoder->start += length + !line->unfinished;
    line->number = ++decoder->line_count;
    misdeal_make_plain(bytes, length, &line->plain);
    return MISDEAL_READ_OK;
}

char *misdeal_decoder_peek(misdeal_decoder *decoder, size_t *length) {
    pass_rest_of_line_end(decoder);
    *length = decoder->end - decoder->start;
    return decoder->text + decoder->start;
}

uint64_t misdeal_decoder_take_line(misdeal_decoder *decoder, size_t length) {
    decoder->start += length;
    return ++decoder->line_count;
}

uint64_t misdeal_decoder_skip_moves(misdeal_decoder *decoder, uint64_t count_max) {
    uint64_t count = 0;
    for (; count < count_max; count++) {
        const size_t length = measure_line(decoder);
        const char *line = decoder->text + decoder->start;
        if (length > MISDEAL_TRACE_LINE_MAX || line[length] == '\0' || line[0] != 'p' ||
            line[1] < '1' || line[1] > '9' || line[2] != ' ') {
            break;
        }
        decoder->after_return = line[length] == '\r';
        decoder->start += length + 1;
    }
    decoder->line_count += count;
    return count;
}

/* Copies a decoder's lines to `output`. */
static bool copy_lines(misdeal_decoder *decoder, FILE *output, misdeal_input_error *error) {
    misdeal_decoded_line line = {0};
    misdeal_reading reading;
    while ((reading = misdeal_decoder_next(decoder, &line, error)) == MISDEAL_READ_OK) {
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
    misdeal_decoder *decoder = misdeal_decoder_new(input);
    const bool is_text = copy_lines(decoder, output, error);
    misdeal_decoder_free(decoder);
    fclose(input);
    fclose(output);
    if (!is_text) {
        free(text);
        return NULL;
    }
    return text;
}
