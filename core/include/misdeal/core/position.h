/* What can be asked of a position of any game: its seats, whose move it is, and how it ended. */
#ifndef MISDEAL_CORE_POSITION_H
#define MISDEAL_CORE_POSITION_H

#include <misdeal/core/values.h>

/* Room for any game's move. */
typedef struct misdeal_move {
    _Alignas(8) unsigned char bytes[MISDEAL_MOVE_SIZE_MAX];
} misdeal_move;

/* A name that ends in `_` serves the inline functions here, and is not for callers. */

/* Returns the item of a scalar field that belongs to no seat. */
int64_t misdeal_scalar_(const misdeal_field *field, const void *state);

/* As misdeal_scalar_, for a seat or a flag. Most games keep those in a byte, which needs no call.
 */
static inline int64_t misdeal_small_scalar_(const misdeal_field *field, const void *state) {
    const misdeal_place *place = &field->place;
    return place->storage == MISDEAL_STORED_SCALAR && place->width == 1 && field->bias == 0
               ? ((const uint8_t *)state)[place->offset]
               : misdeal_scalar_(field, state);
}

/* Returns the seat of a field's item. Callers index by seat, so what is no seat of the plugin
 * counts as none. */
static inline misdeal_seat misdeal_as_seat_(const misdeal_plugin *plugin, int64_t item) {
    return (uint64_t)item <= plugin->game.seats_max ? (misdeal_seat)item : 0;
}

/* Returns the seat to move, or 0 if there is none. Cheap enough to call at every move. */
static inline misdeal_seat misdeal_to_move(const misdeal_plugin *plugin, const void *state) {
    return misdeal_as_seat_(plugin, misdeal_small_scalar_(plugin->to_move, state));
}

/* Returns whether the game has ended. As cheap. */
static inline bool misdeal_is_over(const misdeal_plugin *plugin, const void *state) {
    return misdeal_small_scalar_(plugin->over, state) != 0;
}

/* Returns the seats that `winners` lists. */
misdeal_seat_set misdeal_winners(const misdeal_plugin *plugin, const void *state);

/* Returns a seat's score, or 0 for a seat that this game lacks. */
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
