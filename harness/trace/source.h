/* A source: the lines of a stream, whatever its encoding and line ends. */
#ifndef MISDEAL_TRACE_SOURCE_H
#define MISDEAL_TRACE_SOURCE_H

#include "trace/characters.h"

#include <misdeal/harness/trace.h>

typedef struct misdeal_source misdeal_source;

typedef struct misdeal_source_line {
    misdeal_plain_line plain; /* the caller may rewrite it; it lasts until the next line is read */
    uint64_t number;          /* from 1 */
    bool unfinished;          /* the stream ends here, without a line end */
} misdeal_source_line;

/* Returns a source that reads `stream`. */
misdeal_source *misdeal_source_new(FILE *stream);

/* Leaves the stream open. */
void misdeal_source_free(misdeal_source *source);

/* Reads a line. An error (a line past the limit, a failed read) ends the source, since a stream
 * that gives one may well have no end. */
misdeal_reading misdeal_source_next(misdeal_source *source, misdeal_source_line *line,
                                    misdeal_input_error *error);

/* Makes the source end here. */
void misdeal_source_stop(misdeal_source *source);

/* Fills in `error` and returns MISDEAL_READ_ERROR. */
MISDEAL_PRINTF(3, 4)
misdeal_reading misdeal_reading_error(misdeal_input_error *error, uint64_t line, const char *format,
                                      ...);

#endif
