/* The law `invariant`: the plugin's own rules about a position hold. */
#include "laws/checks.h"

static uint64_t invariant_bit(ptrdiff_t index) {
    return UINT64_C(1) << (uint64_t)index % 64;
}

const misdeal_invariant *laws_broken_invariant(misdeal_referee *referee, const void *state) {
    if (!laws_apply(referee, MISDEAL_LAW_INVARIANT)) {
        return NULL;
    }
    misdeal_text reason = MISDEAL_TEXT(referee->reason);
    if (referee->excused_invariants == 0) {
        return misdeal_broken_invariant(referee->plugin, state, &reason);
    }
    const misdeal_invariant *invariants = referee->plugin->game.invariants;
    for (uint32_t index = 0; index < referee->plugin->invariant_count; index++) {
        if ((referee->excused_invariants & invariant_bit(index)) == 0 &&
            !misdeal_call_invariant(referee->plugin, &invariants[index], state, &reason)) {
            return &invariants[index];
        }
    }
    return NULL;
}

bool laws_check_invariants(misdeal_referee *referee) {
    const bool held_before = referee->invariants_hold || referee->excused_invariants != 0;
    const void *state = referee->runner->state;
    const misdeal_invariant *broken = laws_broken_invariant(referee, state);
    referee->invariants_hold = broken == NULL;
    if (!referee->invariants_hold && held_before &&
        !laws_report(referee, MISDEAL_LAW_INVARIANT, broken->name,
                     laws_blame_last_move(referee).text, "%s", laws_reason_given(referee))) {
        return false;
    }
    /* Or else one that stays broken would keep the rest of the game from being checked. */
    for (; broken != NULL; broken = laws_broken_invariant(referee, state)) {
        referee->excused_invariants |= invariant_bit(broken - referee->plugin->game.invariants);
    }
    return true;
}
