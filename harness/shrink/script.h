/* A trace as the shrinker edits it: an opening, named moves, and at most one line that checks. */
#ifndef MISDEAL_SHRINK_SCRIPT_H
#define MISDEAL_SHRINK_SCRIPT_H

#include "trace/trace.h"

/* All zero is the empty script. */
typedef struct shrink_script {
    misdeal_opening opening;
    /* The name of each is its seat, "1" to "8", and the value is its text. */
    misdeal_assignments moves;
} shrink_script;

/* Appends a move. */
void shrink_script_add_move(shrink_script *script, misdeal_seat seat, const char *text);

/* Returns who makes the move at `index`. */
misdeal_seat shrink_script_seat(const shrink_script *script, size_t index);

/* Returns a deep copy. */
shrink_script shrink_script_copy(const shrink_script *script);

/* Frees what the script holds, and leaves it empty. */
void shrink_script_clear(shrink_script *script);

/* Returns the opening and moves of the first trace in `text`, as far as it can be read. */
shrink_script shrink_script_read(const char *text, size_t length);

/* Returns the script as a trace, to free(). It ends with `check`; or, if that is null, its last
 * move is written as `try`. */
char *shrink_script_write(const shrink_script *script, const misdeal_line *check);

/* Returns whether `left` is the simpler: it has fewer moves, else fewer lines, else fewer items in
 * them, else shorter text, else text that comes first in the alphabet. */
bool shrink_script_is_simpler(const shrink_script *left, const shrink_script *right);

/* ---- Lines: the moves, options or `set` lines of a script ---- */

/* Takes out `count` lines from `first` on. */
void shrink_lines_remove(misdeal_assignments *lines, size_t first, size_t count);

/* Gives a line another value, and takes over `value`, which is from malloc(). */
void shrink_lines_replace(misdeal_assignments *lines, size_t index, const char *value);

/* ---- Lists, as text: `2 Copper, Estate` has three items, and `none` has none ---- */

/* Returns the number of items. */
size_t shrink_list_count(const char *list);

/* Returns `list` without `count` items from `first` on, to free(). */
char *shrink_list_without(const char *list, size_t first, size_t count);

/* Returns `list` without any copy of the item `name`, to free(). */
char *shrink_list_without_item(const char *list, const char *name);

#endif
