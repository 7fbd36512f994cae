/* Shortens a script by leaving out runs of steps. The old build mends what is left. */
#include "diff/comparison.h"

#include <math.h>

enum {
    /* An attempt costs two processes, which is as much as this many steps. */
    ATTEMPT_COST = 1000,
    COST_MAX = 4000000,
    /* Runs up to this length, that of a few turns, are left out at every place. */
    SHORT_RUN_MAX = 12
};

/* A build that hangs has had its full time once. Each further hang gets this long. */
static const double hang_seconds = 0.05;

typedef struct shortening {
    const misdeal_diff *diff;
    diff_script *best, *attempt;
    misdeal_aspect aspect;
    misdeal_card_id subject;
    misdeal_child_settings child;
    uint64_t cost;
} shortening;

static bool may_go_on(const shortening *work) {
    return work->cost < COST_MAX && misdeal_stop_signal() == 0;
}

static void keep_attempt(shortening *work) {
    work->best->count = 0;
    diff_script_append(work->best, work->attempt, 0, work->attempt->count);
}

static bool run_attempt(shortening *work) {
    diff_script *attempt = work->attempt;
    work->cost += ATTEMPT_COST + attempt->count;
    const misdeal_isolation led = diff_lead(work->diff, attempt, true, &work->child);
    if (diff_follow(work->diff, attempt, led, &work->child) != work->aspect ||
        attempt->steps[attempt->count - 1].subject != work->subject) {
        return false;
    }
    keep_attempt(work);
    return true;
}

static bool try_without(shortening *work, size_t first, size_t end) {
    work->attempt->count = 0;
    diff_script_append(work->attempt, work->best, 0, first);
    diff_script_append(work->attempt, work->best, end, work->best->count);
    return run_attempt(work);
}

/* Only a build that keeps something outside its state needs the games before the last. */
static void drop_earlier_games(shortening *work) {
    const size_t last = diff_script_game_start(work->best, work->best->count - 1);
    if (last > 0 && !try_without(work, 0, last)) {
        try_without(work, 0, diff_script_game_start(work->best, last - 1));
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
        run_attempt(work);
    }
}

/* Works back from the end, where a gap upsets the least. The first and last steps stay. */
static void drop_runs(shortening *work, size_t length) {
    const size_t stride = length <= SHORT_RUN_MAX ? 1 : length / 4;
    for (size_t end = work->best->count - 1; end > length && may_go_on(work);) {
        end -= try_without(work, end - length, end) ? length : stride;
        end = end < work->best->count ? end : work->best->count - 1;
    }
}

void diff_shorten(const misdeal_diff *diff, diff_script *script, misdeal_aspect aspect) {
    const double timeout = diff->settings.timeout;
    shortening work = {.diff = diff,
                       .best = script,
                       .attempt = diff_script_new(script->count),
                       .aspect = aspect,
                       .subject = script->steps[script->count - 1].subject,
                       .child = {.timeout = timeout, .quiet = true, .hasty = true}};
    if (script->fault.law == MISDEAL_LAW_HANG) {
        work.child.timeout = timeout > 0 ? fmin(timeout, hang_seconds) : hang_seconds;
    }
    diff_script_append(work.attempt, script, 0, script->count);
    keep_attempt(&work);
    drop_earlier_games(&work);
    drop_probes(&work);
    size_t count = 0;
    do {
        count = script->count;
        for (size_t length = count * 3 / 4; length > 0;) {
            drop_runs(&work, length);
            length = length <= SHORT_RUN_MAX ? length - 1 : length * 2 / 3;
        }
    } while (script->count < count && may_go_on(&work));
    diff_script_free(work.attempt);
}
