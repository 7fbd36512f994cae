/* A decoder: the lines of a stream, whatever its encoding and line ends. */
#ifndef MISDEAL_TRACE_DECODER_H
#define MISDEAL_TRACE_DECODER_H

#include "trace/characters.h"

#include <misdeal/harness/trace.h>

typedef struct misdeal_decoder misdeal_decoder;

typedef struct misdeal_decoded_line {
    misdeal_plain_line plain; /* the caller may rewrite it; it lasts until the next line is read */
    uint64_t number;          /* from 1 */
    bool unfinished;          /* the stream ends here, without a line end */
} misdeal_decoded_line;

/* Returns a decoder that reads `stream`. */
misdeal_decoder *misdeal_decoder_new(FILE *stream);

/* Leaves the stream open. */
void misdeal_decoder_free(misdeal_decoder *decoder);

/* Reads a line. An error (a line past the limit, a failed read) ends the decoder, since a stream
 * that gives one may well have no end. */
misdeal_reading misdeal_decoder_next(misdeal_decoder *decoder, misdeal_decoded_line *line,
                                     misdeal_input_error *error);

/* Returns the bytes that have been read from the stream and are next, and stores how many there
 * are. They are not made plain, and may end anywhere. */
char *misdeal_decoder_peek(misdeal_decoder *decoder, size_t *length);

/* Passes over the first `length` of those bytes, which are one line and its whole end. Returns the
 * line's number. The caller may rewrite them, and they last until the next line is read. */
uint64_t misdeal_decoder_take_line(misdeal_decoder *decoder, size_t length);

/* Passes over up to `count_max` lines that begin as misdeal writes a move, such as `p1 `, without
 * looking at the rest of them. Returns how many there were. */
uint64_t misdeal_decoder_skip_moves(misdeal_decoder *decoder, uint64_t count_max);

/* Makes the decoder end here. */
void misdeal_decoder_stop(misdeal_decoder *decoder);

/* Fills in `error` and returns MISDEAL_READ_ERROR. */
MISDEAL_PRINTF(3, 4)
misdeal_reading misdeal_reading_error(misdeal_input_error *error, uint64_t line, const char *format,
                                      ...);

#endif
