/* Building an opening from the lines between `misdeal 1` and `start`. */
#ifndef MISDEAL_TRACE_HEADER_H
#define MISDEAL_TRACE_HEADER_H

#include "trace/statements.h"

/* Limits on the `option` and `set` lines of one trace together, which are all held in memory. */
enum { MISDEAL_ASSIGNMENT_MAX = 4096, MISDEAL_ASSIGNMENT_BYTES_MAX = 1024 * 1024 };

/* What has been read of an opening. All zero but for `opening` is how it starts. */
typedef struct misdeal_header {
    misdeal_opening *opening;
    uint64_t lines[MISDEAL_KEYWORD_START]; /* where each keyword first stood, or 0 */
    size_t assignment_bytes;
    bool is_past_limit;
} misdeal_header;

/* Adds a statement whose keyword is `game` to `set`, checking its order and that it is new. */
bool misdeal_header_add(misdeal_header *header, const misdeal_statement *statement,
                        misdeal_text *error);

#endif
