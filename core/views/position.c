/* What can be asked of a position of any game. */
#include "internal/views.h"

/* Callers index by seat, so what is no seat of the plugin counts as none. */
static misdeal_seat as_seat(const misdeal_plugin *plugin, int64_t item) {
    return (uint64_t)item <= plugin->game.seats_max ? (misdeal_seat)item : 0;
}

misdeal_seat misdeal_to_move(const misdeal_plugin *plugin, const void *state) {
    return as_seat(plugin, core_scalar(plugin->to_move, state, 0));
}

bool misdeal_is_over(const misdeal_plugin *plugin, const void *state) {
    return core_scalar(plugin->over, state, 0) != 0;
}

misdeal_seat_set misdeal_winners(const misdeal_plugin *plugin, const void *state) {
    misdeal_value winners;
    core_read_field(state, plugin->winners, 0, MISDEAL_JUDGE, &winners);
    misdeal_seat_set seats = 0;
    for (uint32_t index = 0; index < winners.count; index++) {
        seats |= misdeal_only(as_seat(plugin, winners.items[index]));
    }
    return seats;
}

int64_t misdeal_score(const misdeal_plugin *plugin, const void *state, misdeal_seat seat) {
    const bool is_seated = seat >= 1 && seat <= misdeal_seat_count(plugin, state);
    return is_seated ? core_scalar(plugin->score, state, seat) : 0;
}

uint32_t misdeal_seat_count(const misdeal_plugin *plugin, const void *state) {
    const misdeal_game *game = &plugin->game;
    const uint32_t count = game->seat_count == NULL ? game->seats_max : game->seat_count(state);
    return count < game->seats_max ? count : game->seats_max;
}
