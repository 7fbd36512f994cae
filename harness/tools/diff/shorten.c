/* Shortens a script by leaving out runs of steps. The old build mends what is left.
 *
 * Two fresh processes for each of thousands of attempts would take too long. So one child makes
 * the attempts, with both builds, and only one that kills it is made again in the usual way. */
#include "tools/diff/comparison.h"

#include <math.h>

enum {
    COST_MAX = 1000000,  /* in steps */
    PROCESS_COST = 2000, /* of an attempt in fresh processes */
    SHORT_RUN_MAX = 16   /* runs up to this length, that of a few turns, are tried at every place */
};

/* A build that hangs has had its full time once. Each further hang gets this long. */
static const double hang_seconds = 0.02;

/* It is shared with the child, which can so be replaced by another. */
typedef struct shortening {
    const misdeal_diff *diff;
    diff_script *best, *attempt;
    misdeal_aspect aspect;
    misdeal_card_id subject;
    misdeal_child_settings child;
    uint64_t cost;
    size_t length, end; /* the run to leave out next */
    size_t round_count; /* of steps, when the longest runs were last tried */
} shortening;

/* ---- Attempts ---- */

static void keep_attempt(shortening *work) {
    work->best->count = 0;
    diff_script_append(work->best, work->attempt, 0, work->attempt->count);
}

static bool keep_if_alike(shortening *work, misdeal_aspect aspect) {
    const diff_script *attempt = work->attempt;
    if (aspect != work->aspect || attempt->steps[attempt->count - 1].subject != work->subject) {
        return false;
    }
    keep_attempt(work);
    return true;
}

static void leave_out(shortening *work, size_t first, size_t end) {
    work->attempt->count = 0;
    diff_script_append(work->attempt, work->best, 0, first);
    diff_script_append(work->attempt, work->best, end, work->best->count);
    work->cost += work->attempt->count;
}

static bool attempt_apart(shortening *work) {
    work->cost += PROCESS_COST;
    const misdeal_isolation led = diff_lead(work->diff, work->attempt, true, &work->child);
    return keep_if_alike(work, diff_follow(work->diff, work->attempt, led, &work->child));
}

/* The builds are known to agree on the steps before `first`. */
static bool attempt_here(shortening *work, diff_player *leader, diff_player *follower,
                         size_t first) {
    diff_script *script = work->attempt;
    script->aspect = MISDEAL_ASPECT_NONE;
    script->fault.law = MISDEAL_NO_LAW;
    for (size_t index = 0; index < script->count; index++) {
        script->done = index;
        if (index < first) {
            diff_player_take(leader);
            script->done = index;
            diff_player_take(follower);
            continue;
        }
        const bool was_led = diff_player_lead(leader, true);
        script->done = index;
        if (!was_led || !diff_player_follow(follower, true)) {
            const misdeal_aspect death =
                was_led ? MISDEAL_ASPECT_NEW_DIES : MISDEAL_ASPECT_OLD_DIES;
            script->count = index + 1;
            return keep_if_alike(work,
                                 script->fault.law != MISDEAL_NO_LAW ? death : script->aspect);
        }
    }
    return false;
}

/* ---- Runs ---- */

/* Moves on to a run that there is, and returns false if there is none left to try. Runs are tried
 * from the end back, where a gap upsets the least. The first and the last step stay. */
static bool find_run(shortening *work) {
    const size_t count = work->best->count;
    work->end = work->end < count ? work->end : count - 1;
    while (work->length == 0 || work->end <= work->length) {
        if (work->length > 1) {
            work->length = work->length <= SHORT_RUN_MAX ? work->length - 1 : work->length * 2 / 3;
        } else if (count < work->round_count) {
            work->round_count = count;
            work->length = count * 3 / 4;
        } else {
            return false;
        }
        work->end = count - 1;
    }
    return work->cost < COST_MAX;
}

static void pass_run(shortening *work, bool was_left_out) {
    const size_t stride = work->length <= SHORT_RUN_MAX ? 1 : work->length / 4;
    work->end -= was_left_out ? work->length : stride;
}

static void drop_runs_here(void *context) {
    shortening *work = context;
    diff_player *leader = diff_player_new(&work->diff->old_build, work->attempt);
    diff_player *follower = diff_player_new(&work->diff->new_build, work->attempt);
    while (find_run(work)) {
        leave_out(work, work->end - work->length, work->end);
        pass_run(work, attempt_here(work, leader, follower, work->end - work->length));
    }
    diff_player_free(leader);
    diff_player_free(follower);
}

static void drop_runs(shortening *work, bool needs_fresh_processes) {
    misdeal_fault fault;
    while (find_run(work) && misdeal_stop_signal() == 0) {
        if (needs_fresh_processes || misdeal_isolate(drop_runs_here, NULL, work, &work->child,
                                                     &fault) != MISDEAL_ISOLATION_FINISHED) {
            if (misdeal_stop_signal() != 0 || !find_run(work)) {
                return;
            }
            leave_out(work, work->end - work->length, work->end);
            pass_run(work, attempt_apart(work));
        }
    }
}

/* ---- Whole kinds of step ---- */

/* Only a build that keeps something outside its state needs the games before the last. */
static void drop_earlier_games(shortening *work) {
    size_t first = work->best->count;
    for (int kept = 1; kept <= 2; kept++) {
        first = diff_script_game_start(work->best, first - 1);
        leave_out(work, 0, first);
        if (first == 0 || attempt_apart(work)) {
            return;
        }
    }
}

static void drop_probes(shortening *work) {
    work->attempt->count = 0;
    for (size_t index = 0; index < work->best->count; index++) {
        if (work->best->steps[index].kind != DIFF_PROBE || index + 1 == work->best->count) {
            diff_script_append(work->attempt, work->best, index, index + 1);
        }
    }
    if (work->attempt->count < work->best->count) {
        attempt_apart(work);
    }
}

void diff_shorten(const misdeal_diff *diff, diff_script *script, misdeal_aspect aspect,
                  bool needs_fresh_processes) {
    const double timeout = diff->settings.timeout;
    shortening *work = misdeal_share(sizeof *work);
    *work = (shortening){.diff = diff,
                         .best = script,
                         .attempt = diff_script_new(script->count),
                         .aspect = aspect,
                         .subject = script->steps[script->count - 1].subject,
                         .child = {.timeout = timeout, .quiet = true, .hasty = true},
                         .round_count = SIZE_MAX};
    if (script->fault.law == MISDEAL_LAW_HANG) {
        work->child.timeout = timeout > 0 ? fmin(timeout, hang_seconds) : hang_seconds;
    }
    drop_earlier_games(work);
    drop_probes(work);
    drop_runs(work, needs_fresh_processes || diff_script_game_start(script, script->count - 1) > 0);
    diff_script_free(work->attempt);
    misdeal_unshare(work, sizeof *work);
}
