/* Fitting an opening to a plugin. */
#ifndef MISDEAL_RUN_OPTIONS_H
#define MISDEAL_RUN_OPTIONS_H

#include "trace/opening.h"

/* Returns the setup that the plugin deals this opening from. It points into `opening`. */
misdeal_setup misdeal_opening_setup(const misdeal_opening *opening, const misdeal_plugin *plugin);

/* Makes the opening independent of wishes, defaults and later revisions, without changing its deal:
 * sets `game` and `rules`, and replaces the options by all that the plugin writes out.
 * If it cannot be dealt, sets only `game` and `rules`. Calls the plugin. */
void misdeal_opening_spell_out(misdeal_opening *opening, const misdeal_plugin *plugin);

/* Returns whether two openings of one plugin that have been spelled out have the same options. */
bool misdeal_same_options(const misdeal_opening *left, const misdeal_opening *right);

/* For trying each revision from 1 to `last`: returns the one after `rules`, or 0 after `last`.
 * Revisions may be dates, so it goes from the 256th straight to the last. */
uint32_t misdeal_next_revision(uint32_t rules, uint32_t last);

/* Replaces the opening's `set` lines by the `exact` ones that give `state`. Calls the plugin. */
void misdeal_opening_jump_to(misdeal_opening *opening, const misdeal_plugin *plugin,
                             const void *state);

/* The same for an engine, with plain lines that change the opening's deal, which is `dealt`. Fails
 * if the engine cannot load a position, or does not come to this one. Calls the plugin. */
bool misdeal_opening_set_to(misdeal_opening *opening, const misdeal_plugin *plugin,
                            const void *dealt, const void *state, misdeal_text *error);

#endif
