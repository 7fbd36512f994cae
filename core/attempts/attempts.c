/* `list`, `validate` and `reduce` for a game that gives `candidates` and `attempt` in their place.
 */
#include "internal/storage.h"

#include <misdeal/core.h>

misdeal_attempt misdeal_last_attempt;

static bool is_over(const misdeal_plugin *plugin, const void *state) {
    return core_scalar(plugin->over, state, 0) != 0;
}

/* Returns 0 unless one of the plugin's seats is to move, in a game that is not over. */
static misdeal_seat mover_of(const misdeal_plugin *plugin, const void *state) {
    const uint64_t seat = (uint64_t)core_scalar(plugin->to_move, state, 0);
    return seat <= plugin->game.seats_max && !is_over(plugin, state) ? (misdeal_seat)seat : 0;
}

uint64_t misdeal_list_candidates(const misdeal_plugin *plugin, const void *state, uint64_t first,
                                 void *moves, uint32_t capacity) {
    misdeal_page page = {.first = first, .capacity = capacity, .moves = moves};
    misdeal_beat("candidates");
    if (mover_of(plugin, state) != 0) {
        plugin->game.candidates(state, &page);
    }
    return page.total;
}

uint64_t misdeal_list_accepted(const misdeal_plugin *plugin, const void *state, misdeal_page page,
                               misdeal_move_judge *accepts, void *context) {
    enum { BATCH = 32 };
    _Alignas(max_align_t) unsigned char candidates[BATCH * MISDEAL_MOVE_SIZE_MAX];
    const size_t size = plugin->game.move_size;
    const misdeal_seat seat = mover_of(plugin, state);
    for (uint64_t index = 0, total = 1; index < total; index++) {
        if (index % BATCH == 0) {
            total = misdeal_list_candidates(plugin, state, index, candidates, BATCH);
        }
        const void *move = candidates + index % BATCH * size;
        if (index < total &&
            (accepts != NULL ? accepts(seat, move, context)
                             : misdeal_call_validate(plugin, state, seat, move, NULL))) {
            misdeal_offer(&page, move, size);
        }
    }
    return page.total;
}

bool misdeal_call_attempt(const misdeal_plugin *plugin, const void *state, void *result,
                          misdeal_seat seat, const void *move, misdeal_events *events,
                          misdeal_text *reason) {
    misdeal_beat("get");
    if (result != state) {
        misdeal_state_copy(plugin, result, state);
    }
    if (is_over(plugin, state)) {
        return misdeal_refuse(reason, "the game is over");
    }
    if (seat != mover_of(plugin, state)) {
        return misdeal_refuse(reason, "it is not p%d's turn", seat);
    }
    misdeal_last_attempt = (misdeal_attempt){plugin, state, move};
    const size_t reason_length = reason != NULL ? reason->length : 0;
    misdeal_beat("attempt");
    if (plugin->game.attempt(result, seat, move, events, reason)) {
        return true;
    }
    return reason != NULL && reason->length == reason_length &&
           misdeal_refuse(reason, "the engine refuses it");
}
