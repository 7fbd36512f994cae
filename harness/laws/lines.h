/* Whether a position's `set` lines are read back as they were meant. A line's text depends on its
 * path and its value alone, so only those that changed since the last position need a try. */
#ifndef MISDEAL_LAWS_LINES_H
#define MISDEAL_LAWS_LINES_H

#include "laws/parts.h"

typedef struct laws_lines laws_lines;

/* `parts` must outlive the result. */
laws_lines *laws_lines_new(const laws_parts *parts);
void laws_lines_free(laws_lines *lines);

/* Returns true only if every line that describes `state` parses to the path and the value that it
 * was written from. Ranges are the caller's to check. Calls the plugin. */
bool laws_lines_read_back(laws_lines *lines, const void *state);

#endif
