/* Whole positions: dealing one, setting one up, comparing two, and asking whose move it is. */
#ifndef MISDEAL_CORE_POSITION_H
#define MISDEAL_CORE_POSITION_H

#include <misdeal/core/values.h>

/* Room for any game's move. */
typedef struct misdeal_move {
    _Alignas(8) unsigned char bytes[MISDEAL_MOVE_SIZE_MAX];
} misdeal_move;

/* An option or a `set`, as text. */
typedef struct misdeal_assignment {
    const char *name;
    const char *value;
} misdeal_assignment;

/* Zeroes `state`, reads the options and deals. Option names match in any letter case; an unknown or
 * repeated one is an error, and so is a `setup->rules` of 0 or above the plugin's revision.
 * On failure `*culprit` is the index of the option at fault, or `option_count` if none is. */
bool misdeal_deal(const misdeal_plugin *plugin, const misdeal_setup *setup,
                  const misdeal_assignment *options, size_t option_count, void *state,
                  size_t *culprit, misdeal_text *error);

/* Applies `set` lines to a dealt state, together, and calls the plugin's `after_set`. With `exact`,
 * first empties every stored field, and accepts any stored field; without, only settable ones.
 * Values are range-checked; a path given twice is an error. Invariants are the caller's to check.
 * On failure the state is unusable, and `*culprit` is as for misdeal_deal. */
bool misdeal_set(const misdeal_plugin *plugin, void *state, const misdeal_assignment *sets,
                 size_t set_count, bool exact, size_t *culprit, misdeal_text *error);

/* Calls `visit` with the `exact` set lines that rebuild `state` from its deal: one for each stored
 * path that is not empty. The strings last until `visit` returns. */
void misdeal_describe(const misdeal_plugin *plugin, const void *state,
                      void (*visit)(const misdeal_assignment *set, void *context), void *context);

/* Does to a dealt state what misdeal_set would with the lines that describe `original`, but much
 * faster. May also fail where misdeal_set would not, and then leaves the state unusable. */
bool misdeal_set_from(const misdeal_plugin *plugin, void *state, const void *original);

/* Returns the first invariant that `state` breaks, with its reason, or null if all hold. */
const misdeal_invariant *misdeal_broken_invariant(const misdeal_plugin *plugin, const void *state,
                                                  misdeal_text *reason);

/* Visits each path of either state whose value differs between the two, as `viewer` sees them.
 * Returns false if `visit` stopped the walk. Quick where little differs. */
bool misdeal_each_difference(const misdeal_plugin *plugin, const void *left, const void *right,
                             misdeal_seat viewer, misdeal_path_visitor *visit, void *context);

/* Returns whether any path differs as `viewer` sees it, and if so stores the first in `path`. */
bool misdeal_first_difference(const misdeal_plugin *plugin, const void *left, const void *right,
                              misdeal_seat viewer, misdeal_path *path);

/* Returns the item of a scalar field that belongs to no seat. */
int64_t misdeal_scalar(const misdeal_field *field, const void *state);

/* As misdeal_scalar, for a seat or a flag. Most games keep those in a byte, which needs no call. */
static inline int64_t misdeal_small_scalar(const misdeal_field *field, const void *state) {
    const misdeal_place *place = &field->place;
    return place->storage == MISDEAL_STORED_SCALAR && place->width == 1 && field->bias == 0
               ? ((const uint8_t *)state)[place->offset]
               : misdeal_scalar(field, state);
}

/* Returns the seat of a field's item. Callers index by seat, so what is no seat of the plugin
 * counts as none. */
static inline misdeal_seat misdeal_as_seat(const misdeal_plugin *plugin, int64_t item) {
    return (uint64_t)item <= plugin->game.seats_max ? (misdeal_seat)item : 0;
}

/* The fields that every game has. These are cheap enough to call at every move. */
static inline misdeal_seat misdeal_to_move(const misdeal_plugin *plugin, const void *state) {
    return misdeal_as_seat(plugin, misdeal_small_scalar(plugin->to_move, state));
}
static inline bool misdeal_is_over(const misdeal_plugin *plugin, const void *state) {
    return misdeal_small_scalar(plugin->over, state) != 0;
}
misdeal_seat_set misdeal_winners(const misdeal_plugin *plugin, const void *state);
int64_t misdeal_score(const misdeal_plugin *plugin, const void *state, misdeal_seat seat);

/* Returns the number of seats in this game, never more than the plugin's `seats_max`. */
uint32_t misdeal_seat_count(const misdeal_plugin *plugin, const void *state);

/* Writes up to `capacity` legal moves from index `first` on, `move_size` bytes apart, and returns
 * the length of the whole list. */
static inline uint64_t misdeal_list(const misdeal_plugin *plugin, const void *state, uint64_t first,
                                    void *moves, uint32_t capacity) {
    misdeal_page page = {.first = first, .capacity = capacity, .moves = moves};
    plugin->game.list(state, &page);
    return page.total;
}

#endif
