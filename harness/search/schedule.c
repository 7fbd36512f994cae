/* The parent's loop: handing out batches, reporting their faults and merging what they learn.
 *
 * With a limit on games, the result must not depend on the number of jobs. So each batch then
 * starts from the knowledge of exactly those batches that lie a fixed distance behind it, however
 * many more have finished. That distance is what lets jobs run side by side without waiting for a
 * round to end. With only a limit on time, a batch starts from all that is known. */
#include "findings/findings.h"
#include "search/batch.h"

#include <stdlib.h>

enum {
    LAG_MAX = 64,
    BATCHES_PER_LAG = 4, /* early on there is most to learn, so the distance starts short */
    PENDING_MAX = LAG_MAX + 2 * MISDEAL_FUZZ_JOB_MAX,
    BATCH_MOVES_MIN = 4000,
    BATCH_MOVES_MAX = 250000,
    BATCH_GAMES_FIRST = 4,
    LESSONS_PER_BATCH = 32,
    TOPIC_MAX = 64,
    /* After a goal is reached, a shorter game is looked for for half as long again, and this much.
     */
    EFFORT_AFTER_ARRIVAL = 300000
};
#define WAIT_SECONDS 0.05
#define GRACE_SECONDS 0.5

typedef struct schedule {
    misdeal_search *search;
    misdeal_run *run;
    /* Batches that are not merged yet, oldest first. The first `reported_count` are reported. */
    misdeal_batch *pending[PENDING_MAX];
    size_t pending_count;
    size_t reported_count;
    uint64_t started_count;
    /* What has not been handed out. Lessons come first, then what batches left, then new games. */
    misdeal_span lessons;
    misdeal_span leftovers[PENDING_MAX];
    size_t leftover_count;
    misdeal_span games;

    double timeout;
    double cpu_mark; /* up to which CPU time is accounted for */
    misdeal_ledger deaths;
    uint64_t topics[TOPIC_MAX];
    size_t topic_count;
} schedule;

/* ---- Reporting ---- */

static void count_cpu(schedule *plan) {
    const double now = misdeal_cpu_seconds();
    misdeal_run_count(plan->run, 0, 0, now - plan->cpu_mark);
    plan->cpu_mark = now;
}

static void report_warning(schedule *plan, const char *warning) {
    const size_t topic_length = strcspn(warning, "\n");
    const uint64_t topic = misdeal_hash_bytes(warning, topic_length);
    for (size_t index = 0; index < plan->topic_count; index++) {
        if (plan->topics[index] == topic) {
            return;
        }
    }
    if (plan->topic_count < TOPIC_MAX && warning[topic_length] != '\0') {
        plan->topics[plan->topic_count++] = topic;
        misdeal_run_warn(plan->run, "%s", warning + topic_length + 1);
    }
}

static bool add_death(schedule *plan, const misdeal_batch *batch, bool is_certain,
                      misdeal_text *error) {
    char *trace = misdeal_history_text(batch->task.history,
                                       batch->task.search->run->settings.plugin, batch->death);
    const bool added =
        misdeal_run_add_finding(plan->run, trace, is_certain ? batch->death : NULL, error);
    free(trace);
    return added;
}

/* Seeing out every hang would use up the run. So workers mostly get the hasty timeout, and it takes
 * a replay to tell a hang from a call that is merely slow. */
static bool report_hang(schedule *plan, const misdeal_batch *batch, misdeal_text *error) {
    const double timeout = plan->run->settings.timeout;
    const misdeal_findings *findings = plan->run->result->findings;
    if (plan->run->drops_findings) {
        return true;
    }
    const bool is_certain =
        batch->timeout >= timeout || misdeal_findings_know_hang(findings, batch->death);
    const bool added = add_death(plan, batch, is_certain, error);
    plan->timeout = misdeal_findings_know_hang(findings, batch->death)
                        ? misdeal_hasty_timeout(timeout)
                        : timeout;
    return added;
}

static bool report_death(schedule *plan, const misdeal_batch *batch, misdeal_text *error) {
    if (batch->death->law == MISDEAL_LAW_HANG) {
        return report_hang(plan, batch, error);
    }
    const misdeal_sighting sighting = misdeal_sighting_of(batch->death, 0, false);
    return misdeal_ledger_enter(&plan->deaths, &sighting) == MISDEAL_OLD_NEWS ||
           add_death(plan, batch, true, error);
}

static bool report(schedule *plan, const misdeal_batch *batch, misdeal_text *error) {
    bool written = true;
    count_cpu(plan);
    for (size_t index = 0; index < batch->letter_count && written; index++) {
        const misdeal_letter *letter = &batch->letters[index];
        if (letter->kind == MISDEAL_WORKER_WARNING) {
            report_warning(plan, letter->bytes);
        } else if (letter->kind == MISDEAL_WORKER_FAULT && !misdeal_run_has_first(plan->run)) {
            const misdeal_fault *fault = letter->bytes;
            written = misdeal_run_add_finding(plan->run, (const char *)(fault + 1), fault, error);
        }
    }
    if (written && batch->death != NULL && !misdeal_run_has_first(plan->run)) {
        written = report_death(plan, batch, error);
    }
    plan->cpu_mark = misdeal_cpu_seconds();
    return written;
}

static bool report_finished(schedule *plan, misdeal_text *error) {
    while (plan->reported_count < plan->pending_count &&
           plan->pending[plan->reported_count]->child == NULL &&
           !misdeal_run_has_first(plan->run)) {
        if (!report(plan, plan->pending[plan->reported_count++], error)) {
            return false;
        }
    }
    return true;
}

/* ---- Handing out ---- */

static void merge_oldest(schedule *plan) {
    const misdeal_span left = misdeal_batch_merge(plan->pending[0]);
    if (left.count > 0) {
        plan->leftovers[plan->leftover_count++] = left;
    }
    misdeal_batch_free(plan->pending[0]);
    plan->pending_count--;
    plan->reported_count--;
    memmove(plan->pending, plan->pending + 1, plan->pending_count * sizeof(misdeal_batch *));
}

static bool has_work(const schedule *plan) {
    const misdeal_search *search = plan->search;
    if (search->arrival != NULL && (misdeal_kept_history(search->arrival)->move_count == 0 ||
                                    misdeal_ledger_effort(&search->ledger) >
                                        search->effort_at_arrival * 3 / 2 + EFFORT_AFTER_ARRIVAL)) {
        return false;
    }
    return (plan->lessons.count > 0 || plan->leftover_count > 0 || plan->games.count > 0) &&
           !misdeal_run_is_covered(plan->run);
}

/* Batches start small, so that early lessons spread, and grow until a fork costs next to nothing.
 */
static uint64_t batch_size(const misdeal_ledger *ledger) {
    uint64_t moves = misdeal_ledger_effort(ledger) / 4;
    moves = moves < BATCH_MOVES_MIN ? BATCH_MOVES_MIN : moves;
    moves = moves > BATCH_MOVES_MAX ? BATCH_MOVES_MAX : moves;
    if (ledger->games == 0) {
        return BATCH_GAMES_FIRST;
    }
    return moves / (misdeal_ledger_effort(ledger) / ledger->games) + 1;
}

static misdeal_span take_span(schedule *plan) {
    const bool from_leftovers = plan->leftover_count > 0;
    misdeal_span *source = from_leftovers            ? &plan->leftovers[plan->leftover_count - 1]
                           : plan->lessons.count > 0 ? &plan->lessons
                                                     : &plan->games;
    const uint64_t size = source->lessons ? LESSONS_PER_BATCH : batch_size(&plan->search->ledger);
    misdeal_span span = *source;
    /* What was left goes out whole, so that there are never more leftovers than batches. */
    span.count = from_leftovers || span.count < size ? span.count : size;
    source->first += span.count;
    source->count -= span.count;
    plan->leftover_count -= from_leftovers;
    return span;
}

/* Merges what the next batch is to know, and returns whether there is one that can start now. */
static bool ready_next(schedule *plan) {
    const bool fixed = plan->run->settings.games > 0;
    const uint64_t lag = 1 + plan->started_count / BATCHES_PER_LAG;
    const uint64_t window = !fixed          ? LAG_MAX + 2 * plan->run->settings.jobs
                            : lag < LAG_MAX ? lag
                                            : LAG_MAX;
    while (plan->reported_count > 0 &&
           (!fixed || plan->pending_count >= window || !has_work(plan))) {
        merge_oldest(plan);
    }
    return plan->pending_count < window && has_work(plan);
}

static size_t running_count(const schedule *plan) {
    size_t count = 0;
    for (size_t index = 0; index < plan->pending_count; index++) {
        count += plan->pending[index]->child != NULL;
    }
    return count;
}

static bool start_batches(schedule *plan, misdeal_text *error) {
    while (running_count(plan) < plan->run->settings.jobs && ready_next(plan)) {
        misdeal_batch *batch =
            misdeal_batch_start(plan->search, take_span(plan), plan->timeout, error);
        if (batch == NULL) {
            return false;
        }
        plan->pending[plan->pending_count++] = batch;
        plan->started_count++;
    }
    return true;
}

/* ---- Waiting ---- */

static void hear_workers(schedule *plan) {
    if (running_count(plan) == 0) {
        return;
    }
    misdeal_child *children[PENDING_MAX];
    for (size_t index = 0; index < plan->pending_count; index++) {
        children[index] = plan->pending[index]->child;
    }
    size_t which = 0;
    misdeal_message message;
    const misdeal_child_news news =
        misdeal_children_wait(children, plan->pending_count, WAIT_SECONDS, &which, &message);
    if (news != MISDEAL_CHILD_SILENT) {
        misdeal_batch_hear(plan->pending[which], news, &message);
    }
}

/* When the time is up the workers are waited for, since one that does not stop has found a hang.
 * After a signal they get only a moment. */
static void stop_workers(schedule *plan) {
    for (size_t index = 0; index < plan->pending_count; index++) {
        plan->pending[index]->task.slate->stop = true;
    }
    const double deadline = misdeal_wall_seconds() + GRACE_SECONDS;
    while (running_count(plan) > 0 &&
           (misdeal_stop_signal() == 0 || misdeal_wall_seconds() < deadline)) {
        hear_workers(plan);
    }
    for (size_t index = 0; index < plan->pending_count; index++) {
        misdeal_batch_halt(plan->pending[index]);
    }
}

static bool play_batches(schedule *plan, misdeal_text *error) {
    for (;;) {
        if (misdeal_run_is_interrupted(plan->run)) {
            stop_workers(plan);
        }
        if (!report_finished(plan, error)) {
            return false;
        }
        if (misdeal_run_has_first(plan->run) ||
            (running_count(plan) == 0 && misdeal_run_is_interrupted(plan->run))) {
            return true;
        }
        if (!start_batches(plan, error)) {
            return false;
        }
        if (plan->pending_count == 0) {
            return true;
        }
        hear_workers(plan);
    }
}

bool misdeal_search_play(misdeal_search *search, misdeal_text *error) {
    schedule *plan = misdeal_allocate(1, sizeof *plan);
    plan->search = search;
    plan->run = search->run;
    plan->lessons = (misdeal_span){.count = search->lessons.count, .lessons = true};
    plan->games = (misdeal_span){.count = misdeal_run_game_limit(search->run)};
    /* With a limit on games, a slow call must not make the result depend on the machine. */
    const misdeal_fuzz_settings *settings = &search->run->settings;
    plan->timeout =
        settings->games > 0 ? settings->timeout : misdeal_hasty_timeout(settings->timeout);
    plan->cpu_mark = misdeal_cpu_seconds();

    const bool played = play_batches(plan, error);

    while (plan->reported_count > 0) {
        merge_oldest(plan);
    }
    for (size_t index = 0; index < plan->pending_count; index++) {
        misdeal_batch_free(plan->pending[index]);
    }
    count_cpu(plan);
    free(plan);
    return played;
}
