/* Making the characters of one line plain. */
#ifndef MISDEAL_TRACE_CHARACTERS_H
#define MISDEAL_TRACE_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>

/* A line in plain characters, with single spaces and none at either end. */
typedef struct misdeal_plain_line {
    char *text;
    size_t length;
    /* Null, or what is wrong with the first byte that is no text, and where in `text` it stood.
     * Such bytes are left out, so that the line can still be told from prose. */
    const char *flaw;
    const char *flaw_place;
} misdeal_plain_line;

/* Returns whether there are bytes, all printable ASCII, with single spaces and none at either end.
 */
bool misdeal_is_plain(const char *bytes, size_t length);

/* Rewrites `length` bytes of UTF-8 in place, and ends them with a NUL, for which there must be
 * room. The result is never longer. */
void misdeal_make_plain(char *bytes, size_t length, misdeal_plain_line *line);

#endif
