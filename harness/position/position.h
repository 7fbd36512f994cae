/* Whole positions: dealing one, setting one up, walking its paths, and comparing two.
 * Every function here calls the plugin. One that can fail appends the cause to `error`. */
#ifndef MISDEAL_POSITION_POSITION_H
#define MISDEAL_POSITION_POSITION_H

#include "position/values.h"

/* Zeroes `state`, reads the options and deals. Option names match in any letter case; an unknown or
 * repeated one is an error, and so is a `setup->rules` of 0 or above the plugin's revision.
 * On failure `*culprit` is the index of the option at fault, or `option_count` if none is. */
bool misdeal_deal(const misdeal_plugin *plugin, const misdeal_setup *setup,
                  const misdeal_assignment *options, size_t option_count, void *state,
                  size_t *culprit, misdeal_text *error);

/* As misdeal_deal. `warnings` has a null for each option, which gives way to a string to free() if
 * that is a deck that the game warns of. */
bool misdeal_deal_with_warnings(const misdeal_plugin *plugin, const misdeal_setup *setup,
                                const misdeal_assignment *options, size_t option_count, void *state,
                                char **warnings);

/* Returns whether the option of this name, in any letter case, takes a deck list. */
bool misdeal_is_deck_option(const misdeal_plugin *plugin, const char *name);

/* Applies `set` lines to a dealt state, together, and calls the plugin's `after_set`. With `exact`,
 * first empties every stored field, and accepts any stored field; without, only settable ones.
 * Values are range-checked; a path given twice is an error. Invariants are the caller's to check.
 * On failure the state is unusable, and `*culprit` is as for misdeal_deal. */
bool misdeal_set(const misdeal_plugin *plugin, void *state, const misdeal_assignment *sets,
                 size_t set_count, bool exact, size_t *culprit, misdeal_text *error);

/* Stores one value in a plugin's position in mid-game, as an `exact` line would, and calls its
 * `after_set`. `path` is of a stored field or member, and `value` is within its range and in the
 * order of one that was read. The records of a list that stay keep their members, and one that
 * repeats the record before it has that one's. Invariants are the caller's to check. On failure the
 * state is unusable. */
bool misdeal_overwrite(const misdeal_plugin *plugin, void *state, const misdeal_path *path,
                       const misdeal_value *value);

/* Calls `visit` with the `exact` set lines that rebuild `state` from its deal: one for each stored
 * path that is not empty. The strings last until `visit` returns. */
void misdeal_describe(const misdeal_plugin *plugin, const void *state,
                      void (*visit)(const misdeal_assignment *set, void *context), void *context);

/* Returns the first invariant that `state` breaks, with its reason, or null if all hold. */
const misdeal_invariant *misdeal_broken_invariant(const misdeal_plugin *plugin, const void *state,
                                                  misdeal_text *reason);

/* Returns false to stop a walk. */
typedef bool misdeal_path_visitor(const misdeal_path *path, void *context);

/* Visits every MISDEAL_PATH_FIELD path that `state` has, in the order of the table: for each of its
 * seats, each card of a per-card field (unless it reads `none`), and after a list of records each
 * member of each record. Returns false if `visit` stopped the walk. */
bool misdeal_path_each(const misdeal_plugin *plugin, const void *state, misdeal_path_visitor *visit,
                       void *context);

/* As misdeal_path_each, for what is shown to `viewer`. A path names a card or a record, so which
 * are visited depends only on what the viewer sees. */
bool misdeal_path_each_seen(const misdeal_plugin *plugin, const void *state, misdeal_seat viewer,
                            misdeal_path_visitor *visit, void *context);

/* Visits each path of either state whose value differs between the two, as `viewer` sees them.
 * Returns false if `visit` stopped the walk. Quick where little differs. */
bool misdeal_each_difference(const misdeal_plugin *plugin, const void *left, const void *right,
                             misdeal_seat viewer, misdeal_path_visitor *visit, void *context);

/* As misdeal_each_difference for the judge, within the fields that `wants` returns true for. It is
 * asked of a whole field of one seat, or of an engine's path, unless its bytes are the same. */
bool misdeal_each_difference_among(const misdeal_plugin *plugin, const void *left,
                                   const void *right, misdeal_path_visitor *wants,
                                   misdeal_path_visitor *visit, void *context);

/* Returns whether any path differs as `viewer` sees it, and if so stores the first in `path`. */
bool misdeal_first_difference(const misdeal_plugin *plugin, const void *left, const void *right,
                              misdeal_seat viewer, misdeal_path *path);

#endif
