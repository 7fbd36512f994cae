/* Reading lines of any length in bounded memory. */
#ifndef MISDEAL_FRONT_LINE_H
#define MISDEAL_FRONT_LINE_H

#include <stdbool.h>
#include <stdio.h>

/* Reads a whole line, and stores its length without the line feed. `line` gets no more than the
 * first `length_max` bytes, and then a NUL. Returns false at the end of the input. */
bool front_read_line(FILE *stream, char *line, size_t length_max, size_t *length);

#endif
