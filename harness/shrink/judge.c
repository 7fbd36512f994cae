/* Deciding whether a script takes the place of the best one. */
#include "shrink/shrinker.h"

#include <stdlib.h>

enum { OTHER_SEED_FIRST = 1000, OTHER_SEED_COUNT = 6, OTHER_SEED_COUNT_OF_HANG = 2 };

static bool fails_alike(shrinker *shrinking, const shrink_script *script,
                        const misdeal_replay_settings *settings, misdeal_fault *fault) {
    const shrink_target *target = &shrinking->target;
    const uint64_t move_price = settings->no_laws ? 1 : WORK_MOVE_UNDER_ALL_LAWS;
    shrinking->tally->work += WORK_PROCESS + move_price * script->moves.count;
    char *text = shrink_script_write(script, target->check);
    misdeal_verdict verdict;
    const misdeal_status status = misdeal_replay_text(text, strlen(text), settings, &verdict);
    free(text);
    *fault = verdict.fault;
    /* A check that is an illegal move must not be mistaken for an earlier one. */
    return status == MISDEAL_FAILED && shrink_is_target(target, fault) &&
           (target->check == NULL || (strcmp(fault->message, target->fault.message) == 0 &&
                                      verdict.move_count == script->moves.count));
}

static misdeal_replay_settings replay_settings(const shrinker *shrinking) {
    return (misdeal_replay_settings){.plugin = shrinking->settings->plugin,
                                     .first_only = true,
                                     .skipped = shrinking->settings->skipped,
                                     .child = {.timeout = shrinking->timeout, .quiet = true}};
}

static bool fails_check(shrinker *shrinking, const shrink_script *script) {
    misdeal_replay_settings settings = replay_settings(shrinking);
    settings.no_laws = true;
    misdeal_fault fault;
    return shrinking->target.check == NULL || fails_alike(shrinking, script, &settings, &fault);
}

/* A replay that goes past other laws is the last resort: the user's will stop at the first. */
static bool replay_past_others(shrinker *shrinking, const shrink_script *script, bool hasty,
                               misdeal_fault *fault, bool *comes_first) {
    misdeal_replay_settings settings = replay_settings(shrinking);
    settings.child.hasty = hasty;
    *comes_first = fails_alike(shrinking, script, &settings, fault);
    settings.only_signature = shrinking->target.signature;
    settings.only_symptoms = shrinking->target.fault.symptoms;
    return *comes_first ||
           (!shrinking->target.comes_first && fails_alike(shrinking, script, &settings, fault));
}

bool shrink_replay(shrinker *shrinking, const shrink_script *script, misdeal_fault *fault) {
    bool comes_first = false;
    return replay_past_others(shrinking, script, false, fault, &comes_first);
}

bool shrink_passes_good(shrinker *shrinking, const shrink_script *script) {
    if (shrinking->settings->good == NULL) {
        return true;
    }
    misdeal_replay_settings settings = replay_settings(shrinking);
    settings.plugin = shrinking->settings->good;
    settings.child.timeout = shrinking->settings->timeout;
    shrinking->tally->work += WORK_PROCESS + WORK_MOVE_UNDER_ALL_LAWS * script->moves.count;
    char *text = shrink_script_write(script, shrinking->target.check);
    const misdeal_status status = misdeal_replay_text(text, strlen(text), &settings, NULL);
    free(text);
    return status == MISDEAL_OK;
}

static bool rehearse(shrinker *shrinking, const shrink_script *script, shrink_script *played) {
    return shrink_ask(shrinking, &(shrink_request){.task = TASK_REHEARSE}, script, played);
}

bool shrink_fails_with_any_seed(shrinker *shrinking, const shrink_script *script) {
    shrink_script reseeded = shrink_script_copy(script);
    const uint64_t seed_count = shrinking->target.fault.law == MISDEAL_LAW_HANG
                                    ? OTHER_SEED_COUNT_OF_HANG
                                    : OTHER_SEED_COUNT;
    bool fails = true;
    for (uint64_t index = 0; fails && index < seed_count; index++) {
        reseeded.opening.seed = OTHER_SEED_FIRST + index;
        shrink_script played = {0};
        fails = rehearse(shrinking, &reseeded, &played) && fails_check(shrinking, &reseeded);
        shrink_script_clear(&played);
    }
    shrink_script_clear(&reseeded);
    return fails;
}

static bool keeps_all(shrinker *shrinking, const shrink_script *played, misdeal_fault *fault) {
    shrink_target *target = &shrinking->target;
    if ((shrinking->keeps_effect && shrinking->tally->effect != shrinking->effect) ||
        !fails_check(shrinking, played) ||
        (shrinking->any_seed && !shrink_fails_with_any_seed(shrinking, played))) {
        return false;
    }
    bool comes_first = target->comes_first;
    /* Even a short hang is too dear to sit through twice. The results are confirmed at the end. */
    if (target->fault.law != MISDEAL_LAW_HANG &&
        !replay_past_others(shrinking, played, true, fault, &comes_first)) {
        return false;
    }
    const bool passes_good = shrink_passes_good(shrinking, played);
    if (shrinking->best_passes_good && !passes_good) {
        return false;
    }
    shrinking->best_passes_good = passes_good;
    if (comes_first != target->comes_first) {
        target->comes_first = comes_first;
        shrink_dismiss_worker(shrinking);
    }
    return true;
}

bool shrink_adopt(shrinker *shrinking, shrink_script *played) {
    misdeal_fault fault = shrinking->best_fault;
    if (!keeps_all(shrinking, played, &fault)) {
        shrink_script_clear(played);
        return false;
    }
    shrink_script_clear(&shrinking->best);
    shrinking->best = *played;
    shrinking->best_fault = fault;
    return true;
}

bool shrink_propose(shrinker *shrinking, shrink_script *candidate) {
    shrink_script played = {0};
    const bool fails = shrink_goes_on(shrinking) && rehearse(shrinking, candidate, &played);
    shrink_script_clear(candidate);
    if (fails && shrink_script_is_simpler(&played, &shrinking->best)) {
        return shrink_adopt(shrinking, &played);
    }
    shrink_script_clear(&played);
    return false;
}
