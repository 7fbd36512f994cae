/* The laws `invariant` and `promise`: the plugin's own account of its rules. */
#include "laws/checks.h"
#include "shared/symptoms.h"

static uint64_t invariant_bit(ptrdiff_t index) {
    return UINT64_C(1) << (uint64_t)index % 64;
}

const misdeal_invariant *laws_broken_invariant(misdeal_referee *referee, const void *state) {
    if (!laws_apply(referee, MISDEAL_LAW_INVARIANT)) {
        return NULL;
    }
    misdeal_text reason = MISDEAL_TEXT(referee->reason);
    misdeal_beat("invariant");
    if (referee->excused_invariants == 0) {
        return misdeal_broken_invariant(referee->plugin, state, &reason);
    }
    const misdeal_invariant *invariants = referee->plugin->game.invariants;
    for (uint32_t index = 0; index < referee->plugin->invariant_count; index++) {
        if ((referee->excused_invariants & invariant_bit(index)) == 0 &&
            !invariants[index].holds(state, &reason)) {
            return &invariants[index];
        }
    }
    return NULL;
}

static const char *reason_given(const misdeal_referee *referee) {
    return referee->reason[0] != '\0' ? referee->reason : "it gives no reason";
}

bool laws_check_invariants(misdeal_referee *referee) {
    const bool was_sound = referee->sound || referee->excused_invariants != 0;
    const void *state = referee->table->state;
    const misdeal_invariant *broken = laws_broken_invariant(referee, state);
    referee->sound = broken == NULL;
    if (!referee->sound && was_sound &&
        !laws_object(referee, MISDEAL_LAW_INVARIANT, broken->name,
                     laws_blame_last_move(referee).text, "%s", reason_given(referee))) {
        return false;
    }
    /* Or else one that stays broken would keep the rest of the game from being checked. */
    for (; broken != NULL; broken = laws_broken_invariant(referee, state)) {
        referee->excused_invariants |= invariant_bit(broken - referee->plugin->game.invariants);
    }
    return true;
}

misdeal_step laws_last_step(misdeal_referee *referee) {
    const misdeal_table *table = referee->table;
    const laws_past *past = laws_past_at(referee, 1);
    /* Dear promises are sampled along with `no-leak`. */
    const bool in_sample = (referee->move_looks & 1U << LOOK_LEAKS) != 0;
    return (misdeal_step){.before = past->state,
                          .after = table->state,
                          .move = past->move.bytes,
                          .seat = past->seat,
                          .brief = !referee->thorough && !in_sample,
                          .events = table->wants_events ? &table->events : NULL};
}

bool laws_promises_are_kept(misdeal_referee *referee) {
    if (!laws_apply(referee, MISDEAL_LAW_PROMISE)) {
        return true;
    }
    const misdeal_step step = laws_last_step(referee);
    misdeal_text reason = MISDEAL_TEXT(referee->reason);
    misdeal_breach breach = {.reason = &reason};
    misdeal_beat("promise");
    const misdeal_promise *promises = referee->plugin->game.promises;
    const uint32_t count = referee->plugin->promise_count;
    for (uint32_t index = 0; index < count; index++) {
        if (!promises[index].kept(&step, &breach)) {
            return false;
        }
    }
    return true;
}

bool laws_check_promises(misdeal_referee *referee) {
    const misdeal_plugin *plugin = referee->plugin;
    const misdeal_step step = laws_last_step(referee);
    misdeal_beat("promise");
    for (uint32_t index = 0; index < plugin->promise_count; index++) {
        const misdeal_promise *promise = &plugin->game.promises[index];
        misdeal_text reason = MISDEAL_TEXT(referee->reason);
        misdeal_breach breach = {.reason = &reason};
        if (promise->kept(&step, &breach)) {
            continue;
        }
        const laws_phrase blamed = laws_blame_last_move(referee);
        const char *culprit =
            breach.card != 0 ? misdeal_card_name(plugin, breach.card) : blamed.text;
        if (!laws_object(referee, MISDEAL_LAW_PROMISE, promise->name,
                         breach.subject != NULL ? breach.subject : culprit, "%s",
                         reason_given(referee))) {
            return false;
        }
        /* Once a move has put cards in the wrong place, what is offered after it is wrong too. */
        if (laws_apply(referee, MISDEAL_LAW_PROMISE) &&
            misdeal_symptoms_name_cards(plugin, referee->fault->symptoms)) {
            return true;
        }
        misdeal_beat("promise");
    }
    return true;
}
