/* Looking for a legal move among candidates, trying no more of them than it takes. */
#include "run/untried.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64, CAPACITY_MAX = 1 << 20 };

void misdeal_untried_fill(misdeal_untried *untried, const misdeal_runner *runner) {
    const misdeal_plugin *plugin = runner->plugin;
    uint64_t total = FIRST_CAPACITY;
    do {
        if (total > untried->capacity) {
            untried->capacity = total < CAPACITY_MAX ? (uint32_t)total : CAPACITY_MAX;
            untried->moves =
                misdeal_reallocate(untried->moves, untried->capacity, plugin->game.move_size);
        }
        total =
            misdeal_call_candidates(plugin, runner->state, 0, untried->moves, untried->capacity);
    } while (total > untried->capacity && untried->capacity < CAPACITY_MAX);
    untried->count = total < untried->capacity ? (uint32_t)total : untried->capacity;
}

static void drop_at(misdeal_untried *untried, size_t size, size_t index) {
    untried->count--;
    memmove(untried->moves + index * size, untried->moves + (index + 1) * size,
            (untried->count - index) * size);
}

void misdeal_untried_drop(misdeal_untried *untried, const misdeal_plugin *plugin,
                          const void *move) {
    const size_t size = plugin->game.move_size;
    for (size_t index = 0; index < untried->count; index++) {
        if (memcmp(untried->moves + index * size, move, size) == 0) {
            drop_at(untried, size, index);
            return;
        }
    }
}

bool misdeal_find_legal_move(misdeal_runner *runner, misdeal_stream *random, misdeal_move *move) {
    const size_t size = runner->plugin->game.move_size;
    const misdeal_seat seat = misdeal_to_move(runner->plugin, runner->state);
    misdeal_untried untried = {0};
    misdeal_untried_fill(&untried, runner);
    bool is_legal = false;
    while (!is_legal && untried.count > 0) {
        const size_t index = random != NULL ? misdeal_random_below(random, untried.count) : 0;
        memcpy(move->bytes, untried.moves + index * size, size);
        is_legal = misdeal_runner_validate(runner, seat, move->bytes, NULL);
        drop_at(&untried, size, index);
    }
    free(untried.moves);
    return is_legal;
}
