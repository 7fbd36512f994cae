/* The law `promise`: the plugin's own rules about a move hold. */
#include "laws/checks.h"

misdeal_step laws_last_step(misdeal_referee *referee) {
    const misdeal_runner *runner = referee->runner;
    const laws_past *past = laws_past_at(referee, 1);
    /* Expensive promises are sampled along with `no-leak`. */
    const bool in_sample = (referee->move_checks & 1U << CHECK_LEAKS) != 0;
    return (misdeal_step){.before = past->state,
                          .after = runner->state,
                          .move = past->move.bytes,
                          .seat = past->seat,
                          .brief = !referee->thorough && !in_sample,
                          .events = runner->wants_events ? &runner->events : NULL};
}

uint64_t laws_broken_promises(misdeal_referee *referee) {
    if (!laws_apply(referee, MISDEAL_LAW_PROMISE)) {
        return 0;
    }
    const misdeal_step step = laws_last_step(referee);
    misdeal_text reason = MISDEAL_TEXT(referee->reason);
    misdeal_breach breach = {.reason = &reason};
    const misdeal_promise *promises = referee->plugin->game.promises;
    const uint32_t count = referee->plugin->promise_count;
    for (uint32_t index = 0; index < count; index++) {
        if (!misdeal_call_promise(&promises[index], &step, &breach)) {
            return UINT64_C(1) << index % 64;
        }
    }
    return 0;
}

bool laws_check_promises(misdeal_referee *referee) {
    const misdeal_plugin *plugin = referee->plugin;
    const misdeal_step step = laws_last_step(referee);
    for (uint32_t index = 0; index < plugin->promise_count; index++) {
        const misdeal_promise *promise = &plugin->game.promises[index];
        misdeal_text reason = MISDEAL_TEXT(referee->reason);
        misdeal_breach breach = {.reason = &reason};
        if (misdeal_call_promise(promise, &step, &breach)) {
            continue;
        }
        const laws_phrase blamed = laws_blame_last_move(referee);
        const char *culprit =
            breach.card != 0 ? misdeal_card_name(plugin, breach.card) : blamed.text;
        if (!laws_report(referee, MISDEAL_LAW_PROMISE, promise->name,
                         breach.subject != NULL ? breach.subject : culprit, "%s",
                         laws_reason_given(referee))) {
            return false;
        }
    }
    return true;
}
