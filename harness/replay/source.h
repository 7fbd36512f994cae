/* The bytes of a trace file, readable from the start more than once, even from a pipe: after a
 * plugin's crash, a new child has to find the file's next trace. */
#ifndef MISDEAL_REPLAY_SOURCE_H
#define MISDEAL_REPLAY_SOURCE_H

#include "base/base.h"

#include <sys/types.h>

typedef struct misdeal_source {
    const char *text; /* for a source in memory */
    int file;      /* read by position; for a pipe, a temporary copy of what it has given so far */
    int pipe;      /* or -1 */
    uint64_t size; /* 0 for a pipe */
    off_t next;    /* this process's place */
} misdeal_source;

/* Opens a file, or standard input for `-`. */
bool misdeal_source_open(misdeal_source *source, const char *path, misdeal_text *error);

/* Opens a regular file. Anything else is left untouched, and false is returned. */
bool misdeal_source_open_regular(misdeal_source *source, const char *path);

/* Returns a source over bytes that must outlive it. */
misdeal_source misdeal_source_over(const char *text, size_t length);

/* Returns a stream that reads the source from its start. Close it before the source. */
FILE *misdeal_source_stream(misdeal_source *source) __attribute__((returns_nonnull));

void misdeal_source_close(misdeal_source *source);

#endif
