/* Putting games into words, the same for every front end. Everything here calls the plugin.
 * The text is the plugin's as it comes: a front end makes it safe for its own medium. */
#ifndef MISDEAL_HARNESS_PRESENT_H
#define MISDEAL_HARNESS_PRESENT_H

#include <misdeal/core.h>

/* Writes an event as a sentence, as `viewer` learns of it. */
void misdeal_present_event(const misdeal_plugin *plugin, const misdeal_event *event,
                           misdeal_seat viewer, misdeal_text *text);

/* Writes the open question; for a plugin without prompts, whose move it is. */
void misdeal_present_prompt(const misdeal_plugin *plugin, const void *state, misdeal_text *text);

/* Writes a legal move's label; for a plugin without labels, its text. */
void misdeal_present_label(const misdeal_plugin *plugin, const void *state, const void *move,
                           misdeal_text *text);

/* Returns whether `viewer` is shown a path from misdeal_path_each at all: the plugin's bookkeeping
 * is for the judge alone. */
bool misdeal_present_shows(const misdeal_path *path, misdeal_seat viewer);

/* Writes the position as `viewer` sees it, one path a line, with the values aligned.
 * Empty members of records are left out. */
void misdeal_present_position(const misdeal_plugin *plugin, const void *state, misdeal_seat viewer,
                              FILE *stream);

/* Writes how a game ended, such as "p1 wins; scores 27, 21". */
void misdeal_present_result(const misdeal_plugin *plugin, const void *state, misdeal_text *text);

#endif
