/* Holding a position to its game's invariants. */
#include <misdeal/harness/position.h>

const misdeal_invariant *misdeal_broken_invariant(const misdeal_plugin *plugin, const void *state,
                                                  misdeal_text *reason) {
    const misdeal_invariant *invariants = plugin->game.invariants;
    const uint32_t count = plugin->invariant_count;
    for (uint32_t index = 0; index < count; index++) {
        if (!invariants[index].holds(state, reason)) {
            return &invariants[index];
        }
    }
    return NULL;
}
