/* A decoder turns a stream's bytes into lines of UTF-8, whatever its encoding and line ends. */
#ifndef MISDEAL_TRACE_DECODER_H
#define MISDEAL_TRACE_DECODER_H

#include "trace/trace.h"

typedef struct misdeal_decoder misdeal_decoder;

/* The caller may rewrite a line's text, which lasts until the next line is read. */
typedef struct misdeal_decoded_line {
    char *text; /* a NUL follows it, but it may have some of its own */
    size_t length;
    uint64_t number;    /* from 1 */
    const char *ending; /* "\n", "\r\n" or "\r"; null if the stream stops within the line */
    /* In a plain line: null, or what is wrong with the first character that is no text, and where
     * it stood. Such characters are left out, so that the line can still be told from prose. */
    const char *flaw;
    const char *flaw_place;
} misdeal_decoded_line;

/* Returns a decoder that reads `stream`. */
misdeal_decoder *misdeal_decoder_new(FILE *stream);

/* Leaves the stream open. */
void misdeal_decoder_free(misdeal_decoder *decoder);

/* Reads a line just as it stands. An error (a line past the limit, a failed read) ends the decoder,
 * since a stream that gives one may well have no end. */
misdeal_reading misdeal_decoder_next(misdeal_decoder *decoder, misdeal_decoded_line *line,
                                     misdeal_input_error *error);

/* As misdeal_decoder_next, but the line is made plain: curly apostrophes and the like become ASCII,
 * and spaces are single, with none at either end. */
misdeal_reading misdeal_decoder_next_plain(misdeal_decoder *decoder, misdeal_decoded_line *line,
                                           misdeal_input_error *error);

/* Writes UTF-8 to `output` in the encoding of the lines read so far. Whatever misdeal_decoder_next
 * gave comes out as the very bytes that it was read from. Errors are left on the stream. */
void misdeal_decoder_write_back(const misdeal_decoder *decoder, const char *text, size_t length,
                                FILE *output);

/* After the last line: writes the one byte that misdeal_decoder_write_back leaves out, if UTF-16
 * was cut off within a character. Anywhere but last, it would garble all that follows. */
void misdeal_decoder_write_odd_byte(const misdeal_decoder *decoder, FILE *output);

/* Makes the decoder end here. */
void misdeal_decoder_stop(misdeal_decoder *decoder);

/* Fills in `error` and returns MISDEAL_READ_ERROR. */
MISDEAL_PRINTF(3, 4)
misdeal_reading misdeal_reading_error(misdeal_input_error *error, uint64_t line, const char *format,
                                      ...);

#endif
