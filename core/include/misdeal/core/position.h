/* What can be asked of a position of any game: its seats, whose move it is, and how it ended. */
#ifndef MISDEAL_CORE_POSITION_H
#define MISDEAL_CORE_POSITION_H

#include <misdeal/core/calls.h>
#include <misdeal/core/values.h>

/* Returns the seat to move, or 0 if there is none. */
misdeal_seat misdeal_to_move(const misdeal_plugin *plugin, const void *state);

/* Returns whether the game has ended. */
bool misdeal_is_over(const misdeal_plugin *plugin, const void *state);

/* Returns the seats that `winners` lists. */
misdeal_seat_set misdeal_winners(const misdeal_plugin *plugin, const void *state);

/* Returns a seat's score, or 0 for a seat that this game lacks. */
int64_t misdeal_score(const misdeal_plugin *plugin, const void *state, misdeal_seat seat);

/* Returns the number of seats in this game, never more than the plugin's `seats_max`. */
uint32_t misdeal_seat_count(const misdeal_plugin *plugin, const void *state);

#endif
