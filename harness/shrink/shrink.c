/* The two stages of shrinking: a shorter game from the deal, and then a jump to near its end. */
#include "shrink/shrinker.h"

#include <stdlib.h>

enum {
    WORK_OF_GAME = 2000000,
    WORK_OF_SCENARIO = 1000000,
    JUMP_MOVES_MAX = 80, /* the furthest before the fault that a jump may land */
    /* A typed position reads better and is surer to be a legal one, and so is worth some moves. */
    TYPED_MOVES_WANTED = 10,
    TYPED_MOVES_MAX = 15 /* if that makes for fewer lines than an exact position has */
};

static bool rehearses_best(shrinker *shrinking) {
    shrink_script played = {0};
    const bool fails =
        shrink_ask(shrinking, &(shrink_request){.task = TASK_REHEARSE}, &shrinking->best, &played);
    shrink_script_clear(&played);
    return fails;
}

/* Finds the cheapest laws under which the worker sees the target. Returns false if there are none.
 */
static bool choose_laws(shrinker *shrinking) {
    const misdeal_law_set dear =
        misdeal_law_bit(MISDEAL_LAW_LISTED_IS_VALID) |
        misdeal_law_bit(MISDEAL_LAW_VALID_IS_LISTED) | misdeal_law_bit(MISDEAL_LAW_PURE) |
        misdeal_law_bit(MISDEAL_LAW_MOVE_TEXT) | misdeal_law_bit(MISDEAL_LAW_DETERMINISTIC) |
        misdeal_law_bit(MISDEAL_LAW_SNAPSHOT) | misdeal_law_bit(MISDEAL_LAW_NO_LEAK);
    const misdeal_law_set own = misdeal_law_bit(shrinking->target.fault.law);
    shrinking->unrehearsed = shrinking->settings->skipped | (dear & ~own);
    shrinking->move_price = (dear & own) != 0 ? WORK_MOVE_UNDER_ONE_LAW : 1;
    if (rehearses_best(shrinking)) {
        return true;
    }
    /* A crash in a callback that only a dear law calls, for instance. */
    shrink_dismiss_worker(shrinking);
    shrinking->unrehearsed = shrinking->settings->skipped;
    shrinking->move_price = WORK_MOVE_UNDER_ALL_LAWS;
    return rehearses_best(shrinking);
}

static void allow_work(shrinker *shrinking, uint64_t work) {
    shrinking->work_limit = shrinking->tally->work + work;
}

static void shorten_game(shrinker *shrinking) {
    allow_work(shrinking, WORK_OF_GAME);
    shrinking->any_seed =
        !shrinking->spells_out_options && shrink_fails_with_any_seed(shrinking, &shrinking->best);
    shrink_by_improvising(shrinking);
    bool improved = true;
    while (improved && shrink_goes_on(shrinking)) {
        improved = shrink_moves(shrinking);
        improved |= shrink_options(shrinking);
        improved |= shrink_sets(shrinking);
        if (improved) {
            shrink_by_improvising(shrinking);
        }
    }
    shrink_seed(shrinking);
}

/* Jumps to the latest position from which the best script still fails, keeping `moves_kept`. */
static bool jump(shrinker *shrinking, shrink_task task, size_t moves_kept) {
    const size_t move_count = shrinking->best.moves.count;
    for (size_t left = moves_kept < move_count ? moves_kept : move_count;
         left <= move_count && left <= JUMP_MOVES_MAX && shrink_goes_on(shrinking); left++) {
        const shrink_request request = {.task = task, .move_count = move_count - left};
        shrink_script landed = {0};
        shrink_script played = {0};
        const bool fails =
            shrink_ask(shrinking, &request, &shrinking->best, &landed) &&
            shrink_ask(shrinking, &(shrink_request){.task = TASK_REHEARSE}, &landed, &played);
        shrink_script_clear(&landed);
        if (fails && shrink_adopt(shrinking, &played)) {
            return true;
        }
    }
    return false;
}

static size_t moves_to_keep(const shrinker *shrinking, shrink_task task) {
    /* An exact position may itself be the fault's work, and would then fail on a fixed build too.
     * So the move that leads to the failing position stays, and the witness after it. */
    if (task == TASK_JUMP_EXACT) {
        return 1 + (shrinking->best_fault.witness_seat != 0);
    }
    return shrinking->target.check != NULL || shrinking->best_fault.witness_seat != 0;
}

/* Replaces the best script by a scenario. Returns false, leaving it, if no jump keeps the fault. */
static bool make_scenario(shrinker *shrinking, shrink_task task) {
    allow_work(shrinking, WORK_OF_SCENARIO);
    shrinking->any_seed = false;
    if (!jump(shrinking, task, moves_to_keep(shrinking, task))) {
        return false;
    }
    /* With fewer moves in the way, a later position may do. */
    for (size_t before = SIZE_MAX; shrinking->best.moves.count < before;) {
        before = shrinking->best.moves.count;
        if (shrink_moves(shrinking)) {
            jump(shrinking, task, moves_to_keep(shrinking, task));
        }
    }
    shrink_seats(shrinking);
    /* A line that the deal happens to make needless is one that the reader still needs. */
    shrinking->any_seed = shrink_fails_with_any_seed(shrinking, &shrinking->best);
    shrink_seed(shrinking);
    bool improved = true;
    while (improved && shrink_goes_on(shrinking)) {
        /* Options go first, or a deck of just the right cards might stand in for a hand. */
        improved = shrink_options(shrinking);
        improved |= shrink_sets(shrinking);
        improved |= shrink_moves(shrinking);
        improved = improved || shrink_cards(shrinking) || shrink_seats(shrinking);
    }
    return true;
}

/* A best script that has been set aside. */
typedef struct result {
    bool exists;
    shrink_script script;
    misdeal_fault fault;
} result;

static void keep_best(const shrinker *shrinking, result *kept) {
    shrink_script_clear(&kept->script);
    kept->exists = shrinking->best_passes_good;
    kept->script = shrink_script_copy(&shrinking->best);
    kept->fault = shrinking->best_fault;
}

static void go_back_to(shrinker *shrinking, const result *kept) {
    shrink_script_clear(&shrinking->best);
    shrinking->best = shrink_script_copy(&kept->script);
    shrinking->best_fault = kept->fault;
    shrinking->best_passes_good = kept->exists;
}

static bool beats_typed(const shrink_script *exact, const shrink_script *typed) {
    return exact->moves.count < typed->moves.count &&
           (typed->moves.count > TYPED_MOVES_MAX ||
            exact->moves.count + exact->opening.sets.count <
                typed->moves.count + typed->opening.sets.count);
}

static void run_stages(shrinker *shrinking, result *from_deal, result *scenario) {
    const misdeal_opening *opening = &shrinking->best.opening;
    shrinking->spells_out_options = opening->sets.count == 0 && !opening->exact;
    shrinking->best_passes_good = shrink_passes_good(shrinking, &shrinking->best);
    if (!choose_laws(shrinking)) {
        keep_best(shrinking, from_deal);
        return;
    }
    shrinking->keeps_effect = shrinking->target.check != NULL && shrinking->settings->good == NULL;
    shrinking->effect = shrinking->tally->effect;
    shorten_game(shrinking);
    keep_best(shrinking, from_deal);

    shrinking->spells_out_options = false;
    shrink_dismiss_worker(shrinking);
    if (make_scenario(shrinking, TASK_JUMP_TYPED)) {
        keep_best(shrinking, scenario);
    }
    if (scenario->exists && scenario->script.moves.count <= TYPED_MOVES_WANTED) {
        return;
    }
    go_back_to(shrinking, from_deal);
    if (make_scenario(shrinking, TASK_JUMP_EXACT) &&
        (!scenario->exists || beats_typed(&shrinking->best, &scenario->script))) {
        keep_best(shrinking, scenario);
    }
}

/* Replays the results as a user will, for a sanitizer's whole report and for a hang's whole wait.
 * Returns false if what seemed to hang was only slow. */
static bool confirm(shrinker *shrinking, result *from_deal, result *scenario, double timeout) {
    const misdeal_law law = shrinking->target.fault.law;
    if (law != MISDEAL_LAW_CRASH && law != MISDEAL_LAW_HANG) {
        return true;
    }
    misdeal_fault fault;
    shrinking->timeout = timeout;
    if (shrink_replay(shrinking, &from_deal->script, &fault)) {
        from_deal->fault = fault;
    } else if (law == MISDEAL_LAW_HANG && misdeal_stop_signal() == 0) {
        return false;
    }
    /* The same call has just been seen to hang for the whole timeout. */
    shrinking->timeout = law == MISDEAL_LAW_HANG ? timeout / 10 : timeout;
    if (scenario->exists && shrink_replay(shrinking, &scenario->script, &fault)) {
        scenario->fault = law == MISDEAL_LAW_HANG ? from_deal->fault : fault;
    } else {
        scenario->exists = scenario->exists && misdeal_stop_signal() != 0;
    }
    return true;
}

static misdeal_shrunk publish(const shrinker *shrinking, const result *kept) {
    if (!kept->exists) {
        return (misdeal_shrunk){0};
    }
    return (misdeal_shrunk){.trace = shrink_script_write(&kept->script, shrinking->target.check),
                            .move_count = kept->script.moves.count,
                            .fault = kept->fault};
}

typedef enum outcome { SHRUNK, UNUSABLE, ONLY_SLOW } outcome;

static outcome shrink_target_of(shrinker *shrinking, double timeout, misdeal_shrunk *from_deal,
                                misdeal_shrunk *scenario, misdeal_input_error *error) {
    shrinking->history =
        misdeal_history_share(shrinking->settings->plugin, shrinking->best.moves.count + 1);
    shrinking->tally = misdeal_share(sizeof *shrinking->tally);
    result *results = misdeal_allocate(2, sizeof *results);
    run_stages(shrinking, &results[0], &results[1]);
    shrink_dismiss_worker(shrinking);
    outcome ended = SHRUNK;
    if (!confirm(shrinking, &results[0], &results[1], timeout)) {
        *error = (misdeal_input_error){0, "the trace does not hang again once it is cut short"};
        ended = ONLY_SLOW;
    } else if (!results[0].exists) {
        *error = (misdeal_input_error){0, "the trace does not pass on the fixed build either"};
        ended = UNUSABLE;
    } else {
        *from_deal = publish(shrinking, &results[0]);
        *scenario = publish(shrinking, &results[1]);
    }
    shrink_script_clear(&results[0].script);
    shrink_script_clear(&results[1].script);
    free(results);
    misdeal_unshare(shrinking->tally, sizeof *shrinking->tally);
    misdeal_history_free(shrinking->history);
    return ended;
}

bool misdeal_shrink(const char *text, size_t length, const misdeal_shrink_settings *settings,
                    misdeal_shrunk *from_deal, misdeal_shrunk *scenario,
                    misdeal_input_error *error) {
    const double timeout = settings->timeout > 0 ? settings->timeout : MISDEAL_TIMEOUT_DEFAULT;
    shrinker *shrinking = misdeal_allocate(1, sizeof *shrinking);
    outcome ended = ONLY_SLOW;
    /* Hangs are first judged by a short timeout. If that proves hasty, all is done again. */
    for (int round = 0; round < 2 && ended == ONLY_SLOW; round++) {
        *shrinking =
            (shrinker){.settings = settings, .timeout = timeout, .waits_for_hangs = round > 0};
        ended = shrink_find_target(shrinking, text, length, error)
                    ? shrink_target_of(shrinking, timeout, from_deal, scenario, error)
                    : UNUSABLE;
        shrink_script_clear(&shrinking->best);
        shrink_target_clear(&shrinking->target);
    }
    free(shrinking);
    return ended == SHRUNK;
}
