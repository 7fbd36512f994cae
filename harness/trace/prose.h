/* Telling the lines of a trace from the prose around it. */
#ifndef MISDEAL_TRACE_PROSE_H
#define MISDEAL_TRACE_PROSE_H

#include <stdbool.h>

/* Returns whether a plain line that stands outside any trace reads as a move, a check, or a
 * `start`, `set` or `option` line, and not as a sentence that happens to begin like one. Prose is
 * likelier above a trace than below one or in a code fence. */
bool misdeal_reads_as_trace(const char *text, bool in_fence, bool follows_trace);

#endif
