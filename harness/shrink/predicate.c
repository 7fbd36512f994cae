/* The predicate of a failure: whether a trace may take the place of the best one. */
#include "shrink/private.h"

#include <stdlib.h>

enum {
    OTHER_SEED_FIRST = 1000,
    OTHER_SEED_COUNT = 6,
    OTHER_SEED_COUNT_OF_HANG = 2,
    CAUTIOUS_LIST_MIN = 5 /* see items_kept */
};

/* ---- Replays in a fresh process ---- */

static bool fails_alike(shrink_job *job, const misdeal_trace *trace,
                        const misdeal_replay_settings *settings, misdeal_verdict *verdict) {
    const shrink_target *target = &job->target;
    const uint64_t move_cost = settings->no_laws ? 1 : WORK_MOVE_UNDER_ALL_LAWS;
    job->shrinker.work += shrink_cost(job, WORK_PROCESS) + move_cost * trace->count;
    char *text = shrink_write(trace, target->check);
    const misdeal_status status = misdeal_replay_text(text, strlen(text), settings, verdict);
    free(text);
    const misdeal_fault *fault = &verdict->fault;
    /* A check that is an illegal move must not be mistaken for an earlier one. */
    return status == MISDEAL_FAILED && shrink_is_target(target, fault) &&
           (target->check == NULL || (strcmp(fault->message, target->fault.message) == 0 &&
                                      verdict->move_count == trace->count));
}

static misdeal_replay_settings replay_settings(const shrink_job *job) {
    return (misdeal_replay_settings){.plugin = job->settings->plugin,
                                     .first_only = true,
                                     .skipped = job->settings->skipped,
                                     .child = {.timeout = job->timeout, .quiet = true}};
}

static bool fails_check(shrink_job *job, const misdeal_trace *trace) {
    misdeal_replay_settings settings = replay_settings(job);
    settings.no_laws = true;
    misdeal_verdict verdict;
    return job->target.check == NULL || fails_alike(job, trace, &settings, &verdict);
}

/* Has a replay go past other faults, unless a trace has been found that needs none of them. */
static void aim(const shrink_job *job, misdeal_replay_settings *settings) {
    if (!job->target.comes_first) {
        settings->only_signature = job->target.signature;
        settings->only_symptoms = job->target.fault.symptoms;
    }
}

static bool replay_past_others(shrink_job *job, const misdeal_trace *trace, bool skips_report,
                               misdeal_fault *fault, bool *comes_first) {
    misdeal_replay_settings settings = replay_settings(job);
    settings.child.skips_report = skips_report;
    aim(job, &settings);
    misdeal_verdict verdict;
    const bool fails = fails_alike(job, trace, &settings, &verdict);
    *fault = verdict.fault;
    *comes_first = verdict.passed_count == 0;
    return fails;
}

bool shrink_replay(shrink_job *job, const misdeal_trace *trace, misdeal_fault *fault) {
    bool comes_first = false;
    return replay_past_others(job, trace, false, fault, &comes_first);
}

bool shrink_passes_good(shrink_job *job, const misdeal_trace *trace) {
    if (job->settings->good == NULL) {
        return true;
    }
    misdeal_replay_settings settings = replay_settings(job);
    aim(job, &settings);
    settings.plugin = job->settings->good;
    settings.child.timeout = job->settings->timeout;
    job->shrinker.work += shrink_cost(job, WORK_PROCESS) + WORK_MOVE_UNDER_ALL_LAWS * trace->count;
    char *text = shrink_write(trace, job->target.check);
    const misdeal_status status = misdeal_replay_text(text, strlen(text), &settings, NULL);
    free(text);
    return status == MISDEAL_OK;
}

/* ---- Games in the server ---- */

static bool fails_in_server(misdeal_shrinker *shrinker, const misdeal_trace *candidate,
                            misdeal_trace *played) {
    return shrink_ask(shrinker->context, (shrink_request){.task = TASK_PLAY}, candidate, played);
}

bool shrink_fails(shrink_job *job, const misdeal_trace *trace) {
    misdeal_trace played = {0};
    const bool fails = fails_in_server(&job->shrinker, trace, &played);
    misdeal_trace_clear(&played);
    return fails;
}

bool shrink_fails_with_any_seed(shrink_job *job, const misdeal_trace *trace) {
    const uint64_t seed_count =
        job->target.fault.law == MISDEAL_LAW_HANG ? OTHER_SEED_COUNT_OF_HANG : OTHER_SEED_COUNT;
    misdeal_trace reseeded = *trace;
    bool fails = true;
    for (uint64_t index = 0; fails && index < seed_count; index++) {
        reseeded.opening.seed = OTHER_SEED_FIRST + index;
        fails = shrink_fails(job, &reseeded) && fails_check(job, &reseeded);
    }
    return fails;
}

/* ---- What a better trace must keep ---- */

static bool keeps_all(misdeal_shrinker *shrinker, const misdeal_trace *played) {
    shrink_job *job = shrinker->context;
    shrink_target *target = &job->target;
    if ((job->keeps_effect && job->shared->effect != job->effect) || !fails_check(job, played) ||
        (job->any_seed && !shrink_fails_with_any_seed(job, played))) {
        return false;
    }
    misdeal_fault fault = job->best_fault;
    bool comes_first = target->comes_first;
    /* Even a short hang takes too long to wait for twice. The results are confirmed at the end. */
    if (target->fault.law != MISDEAL_LAW_HANG &&
        !replay_past_others(job, played, true, &fault, &comes_first)) {
        return false;
    }
    const bool passes_good = shrink_passes_good(job, played);
    if (job->best_passes_good && !passes_good) {
        return false;
    }
    job->best_passes_good = passes_good;
    job->best_fault = fault;
    if (comes_first != target->comes_first) {
        target->comes_first = comes_first;
        shrink_stop_server(job);
    }
    return true;
}

/* Returns whether a path is an unordered list, such as the hand, of the seat that moves first. */
static bool is_movers_own(const shrink_job *job, const char *path) {
    const misdeal_trace *best = &job->best;
    const char *rest = path;
    if (best->count == 0 || misdeal_take_seat(&rest) != best->lines[0].seat) {
        return false;
    }
    const misdeal_field *field = job->settings->plugin->game.fields;
    while (field->path != NULL && strcmp(field->path + strcspn(field->path, "."), rest) != 0) {
        field++;
    }
    return field->path != NULL && field->shape == MISDEAL_UNORDERED;
}

/* Where there is a check and no fixed build, lists stay of some length. A tester who expected three
 * cards to be drawn, and saw two, is not helped by a deck of two; and only a fixed build could
 * tell. What the mover needs of its own cards, its moves name. */
static size_t items_kept(const misdeal_shrinker *shrinker, const char *path) {
    const shrink_job *job = shrinker->context;
    return job->keeps_effect && !is_movers_own(job, path) ? CAUTIOUS_LIST_MIN : 0;
}

misdeal_shrinker shrink_shrinker(shrink_job *job) {
    return (misdeal_shrinker){.best = &job->best,
                              .predicate = fails_in_server,
                              .accept = keeps_all,
                              .items_kept = items_kept,
                              .context = job,
                              /* The move before a check stays as it is. */
                              .last_lines_kept = job->target.check != NULL};
}
