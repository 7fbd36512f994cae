/* The laws `invariant` and `promise`: the plugin's own account of its rules. */
#include "laws/checks.h"

const misdeal_invariant *laws_broken_invariant(misdeal_referee *referee, const void *state) {
    if (!laws_apply(referee, MISDEAL_LAW_INVARIANT)) {
        return NULL;
    }
    misdeal_text reason = MISDEAL_TEXT(referee->reason);
    misdeal_beat("invariant");
    return misdeal_broken_invariant(referee->plugin, state, &reason);
}

static const char *reason_given(const misdeal_referee *referee) {
    return referee->reason[0] != '\0' ? referee->reason : "it gives no reason";
}

bool laws_check_invariants(misdeal_referee *referee) {
    const bool was_sound = referee->sound;
    const misdeal_invariant *broken = laws_broken_invariant(referee, referee->table->state);
    referee->sound = broken == NULL;
    return referee->sound || !was_sound ||
           laws_object(referee, MISDEAL_LAW_INVARIANT, broken->name,
                       laws_blame_last_move(referee).text, "%s", reason_given(referee));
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
    /* Unrolled, each call goes to the same function every time, and so is predicted. */
#pragma GCC unroll 32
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
        misdeal_beat("promise");
    }
    return true;
}
