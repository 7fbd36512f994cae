/* The parent's loop: handing out batches, reporting their faults and merging what they learn.
 *
 * With a limit on games, the result must not depend on the number of jobs. So each batch then
 * starts from the knowledge of exactly those batches that lie a fixed distance behind it, however
 * many more have finished. That distance is what lets jobs run side by side without waiting for a
 * round to end. With only a limit on time, a batch starts from all that is known. */
#include "search/search.h"
#include "base/symptoms.h"
#include "run/cost.h"
#include "search/corpus.h"
#include "search/coverage.h"

#include <stdlib.h>

enum {
    LAG_MAX = 64,
    BATCHES_PER_LAG = 4, /* early on there is most to learn, so the distance starts short */
    PENDING_MAX = LAG_MAX + 2 * MISDEAL_FUZZ_JOB_MAX,
    BATCH_MOVES_MIN = 4000,
    BATCH_MOVES_MAX = 250000,
    BATCH_GAMES_FIRST = 4,
    SEED_INPUTS_PER_BATCH = 32,
    TOPIC_MAX = 64,
    /* Once the goal is reached, the search goes on for half as long again, and this much. */
    EFFORT_AFTER_SOLUTION = 300000
};
#define WAIT_SECONDS 0.05
#define GRACE_SECONDS 0.5

misdeal_search *misdeal_search_new(misdeal_campaign *campaign, bool guided) {
    misdeal_search *search = misdeal_allocate(1, sizeof *search);
    search->campaign = campaign;
    search->guided = guided;
    search->learns = guided || campaign->settings.corpus != NULL;
    search->eviction = misdeal_stream_open(campaign->settings.opening->seed, "eviction");
    search->faults.plugin = campaign->settings.plugin;
    /* The first budget measures the plugin, which the workers must not each do again. */
    search->batch_moves_max = misdeal_budget(campaign->settings.plugin, BATCH_MOVES_MAX);
    return search;
}

void misdeal_search_free(misdeal_search *search) {
    if (search == NULL) {
        return;
    }
    misdeal_corpus_clear(&search->corpus);
    misdeal_seed_inputs_clear(&search->seed_inputs);
    for (size_t index = 0; index < MISDEAL_OBJECTIVE_MAX; index++) {
        misdeal_queue_clear(&search->queues[index]);
    }
    misdeal_history_free(search->solution);
    misdeal_seed_inputs_clear(&search->cases);
    misdeal_set_faults_clear(&search->set_faults);
    free(search->way);
    free(search);
}

/* ---- One batch ---- */

/* A copy of a worker's message. */
typedef struct saved_message {
    misdeal_worker_message kind;
    void *bytes;
} saved_message;

typedef struct batch_job {
    misdeal_task task;
    double timeout;
    misdeal_child *child; /* null once the worker has ended */
    misdeal_fault *death; /* how it died, or null */
    saved_message *messages;
    size_t message_count;
    size_t message_capacity;
} batch_job;

/* Kills the worker if it still runs. What it has done so far stays. */
static void halt_batch(batch_job *batch) {
    misdeal_child_free(batch->child);
    batch->child = NULL;
}

static void free_batch(batch_job *batch) {
    halt_batch(batch);
    for (size_t index = 0; index < batch->message_count; index++) {
        free(batch->messages[index].bytes);
    }
    free(batch->messages);
    free(batch->death);
    misdeal_unshare(batch->task.status, sizeof(misdeal_batch_status));
    misdeal_coverage_free(batch->task.coverage);
    misdeal_history_free(batch->task.history);
    free(batch);
}

/* Starts a worker on `range`. Returns null if the system refuses. */
static batch_job *start_batch(misdeal_search *search, misdeal_game_range range, double timeout,
                              misdeal_text *error) {
    const misdeal_campaign *campaign = search->campaign;
    batch_job *batch = misdeal_allocate(1, sizeof *batch);
    batch->timeout = timeout;
    batch->task =
        (misdeal_task){.search = search,
                       .range = range,
                       .status = misdeal_share(sizeof(misdeal_batch_status)),
                       .coverage = misdeal_coverage_share(campaign->result->coverage),
                       .history = misdeal_history_share(campaign->settings.plugin,
                                                        misdeal_search_move_capacity(search))};
    const misdeal_child_settings settings = {
        .timeout = timeout, .quiet = true, .skips_report = true};
    batch->child = misdeal_child_start(misdeal_work, &batch->task, &settings, error);
    if (batch->child == NULL) {
        free_batch(batch);
        return NULL;
    }
    return batch;
}

/* Takes note of what misdeal_children_wait said of the batch's worker. */
static void note_news(batch_job *batch, misdeal_child_news news, const misdeal_message *message) {
    if (news == MISDEAL_CHILD_MESSAGE) {
        batch->messages = misdeal_make_room(batch->messages, batch->message_count,
                                            &batch->message_capacity, sizeof *batch->messages);
        batch->messages[batch->message_count++] = (saved_message){
            (misdeal_worker_message)message->kind,
            memcpy(misdeal_allocate(1, message->length + 1), message->bytes, message->length)};
        return;
    }
    if (news == MISDEAL_CHILD_DIED) {
        const misdeal_search_watcher *watcher = batch->task.search->campaign->settings.watcher;
        misdeal_fault death;
        misdeal_child_fault(batch->child, &death);
        misdeal_history_blame(batch->task.history, &death);
        if (watcher == NULL || !watcher->caused(&death, watcher->context)) {
            batch->death = memcpy(misdeal_allocate(1, sizeof death), &death, sizeof death);
        }
    }
    halt_batch(batch);
}

static uint64_t at_most(uint64_t count, uint64_t limit) {
    return count < limit ? count : limit;
}

static misdeal_circumstances circumstances_of_death(const batch_job *batch) {
    return misdeal_game_faults_judge(&batch->task.status->game_faults,
                                     batch->task.search->campaign->settings.plugin, batch->death);
}

static void merge_faults(const batch_job *batch) {
    const misdeal_batch_status *status = batch->task.status;
    misdeal_fault_table *faults = &batch->task.search->faults;
    for (size_t place = 0; place < MISDEAL_SUSPECT_COUNT; place++) {
        if (faults->suspects[place].failures > 0) {
            faults->suspects[place].plays += status->suspect_plays[place];
        }
    }
    for (size_t index = 0; index < at_most(status->occurrence_count, MISDEAL_OCCURRENCE_MAX);
         index++) {
        misdeal_faults_add(faults, &status->occurrences[index]);
    }
    misdeal_tally *tally = &batch->task.search->campaign->tally;
    misdeal_tally_add(tally, &status->tally, status->has_faults);
    if (batch->death != NULL) {
        const char *rank = misdeal_symptoms_rank(batch->death->symptoms);
        const uint16_t slot = misdeal_tally_slot(MISDEAL_SIGNATURE_OF(batch->death).text, rank);
        tally->slots[slot].count += status->origin == MISDEAL_FROM_DEAL;
        misdeal_occurrence occurrence =
            misdeal_occurrence_of(batch->death, status->last_kind, true);
        occurrence.move_bit = status->last_move_bit;
        occurrence.is_aside =
            batch->death->witness_seat != 0 && status->last_move_bit != 0 &&
            status->last_move_bit !=
                misdeal_move_bit(&batch->death->witness, faults->plugin->game.move_size);
        occurrence.standing = circumstances_of_death(batch).standing;
        if (status->origin != MISDEAL_FROM_DEAL) {
            misdeal_occurrence_set_apart(&occurrence, status->origin);
        }
        /* A death that is news was worth its time. */
        if (misdeal_faults_add(faults, &occurrence) != MISDEAL_NEW_FAULT &&
            status->origin != MISDEAL_FROM_DEAL) {
            batch->task.search->extra_waste += misdeal_fault_waste(faults, batch->death->law);
        }
    }
    faults->games += status->games;
    faults->moves += status->moves;
}

static void merge_corpus(batch_job *batch) {
    misdeal_search *search = batch->task.search;
    const misdeal_raises *raises = &batch->task.status->raises;
    for (size_t index = 0; index < at_most(raises->count, MISDEAL_RAISE_MAX); index++) {
        misdeal_level_raise(&search->levels, raises->features[index]);
    }
    const misdeal_batch_status *status = batch->task.status;
    const size_t end = (size_t)at_most(status->entries_size, MISDEAL_BATCH_ENTRIES_SIZE);
    for (size_t offset = 0; offset + sizeof(misdeal_corpus_entry) <= end;) {
        const misdeal_corpus_entry *entry = (const void *)(status->entries + offset);
        if (entry->size < sizeof *entry || entry->size > end - offset) {
            break;
        }
        misdeal_corpus_insert(&search->corpus, entry, &search->levels, &search->eviction);
        offset += misdeal_entry_room(entry);
    }
}

static void merge_best_games(batch_job *batch) {
    misdeal_search *search = batch->task.search;
    for (size_t index = 0; index < batch->message_count; index++) {
        saved_message *message = &batch->messages[index];
        if (message->kind == MISDEAL_WORKER_BEST_GAME) {
            misdeal_best_game *best = message->bytes;
            misdeal_queue_insert(&search->queues[best->objective % MISDEAL_OBJECTIVE_MAX],
                                 &search->levels, best);
            message->bytes = NULL;
        }
    }
}

static void merge_solutions(batch_job *batch) {
    misdeal_search *search = batch->task.search;
    search->ever_held |= batch->task.status->ever_held;
    search->ever_present |= batch->task.status->ever_present;
    for (size_t index = 0; index < batch->message_count; index++) {
        saved_message *message = &batch->messages[index];
        misdeal_history *game = message->bytes;
        if (message->kind == MISDEAL_WORKER_SOLUTION &&
            (search->solution == NULL || game->move_count < search->solution->move_count)) {
            message->bytes = search->solution;
            search->solution = game;
            search->effort_at_solution = misdeal_faults_effort(&search->faults);
        }
    }
}

/* Adds what a finished batch learned to its search and its campaign. Returns the games that it left
 * unplayed. */
static misdeal_game_range merge_batch(batch_job *batch) {
    misdeal_search *search = batch->task.search;
    const misdeal_batch_status *status = batch->task.status;
    misdeal_game_range range = batch->task.range;
    merge_faults(batch);
    merge_corpus(batch);
    merge_best_games(batch);
    merge_solutions(batch);
    if (search->varies) {
        misdeal_ranges_merge(&search->ranges, &status->ranges);
    }
    misdeal_coverage_add(misdeal_campaign_coverage(search->campaign), batch->task.coverage);
    /* A worker that dies at once still uses up a game, so that the run gets to its end. */
    const uint64_t played =
        at_most(status->games + (status->games == 0 && batch->death != NULL), range.count);
    misdeal_campaign_count(search->campaign, range.seed_inputs ? 0 : played, status->moves, 0);
    search->seed_inputs_played += range.seed_inputs ? played : 0;
    range.first += played;
    range.count -= played;
    return range;
}

/* ---- The schedule ---- */

typedef struct schedule {
    misdeal_search *search;
    misdeal_campaign *campaign;
    /* Batches that are not merged yet, oldest first. The first `reported_count` are reported. */
    batch_job *pending[PENDING_MAX];
    size_t pending_count;
    size_t reported_count;
    uint64_t started_count;
    /* What has not been handed out. Seed inputs come first, then what batches left, then new games.
     */
    misdeal_game_range seed_inputs;
    misdeal_game_range leftovers[PENDING_MAX];
    size_t leftover_count;
    misdeal_game_range games;

    double timeout;
    double cpu_mark; /* up to which CPU time is accounted for */
    misdeal_fault_table deaths;
    uint64_t topics[TOPIC_MAX];
    size_t topic_count;
} schedule;

/* ---- Reporting ---- */

static void count_cpu(schedule *plan) {
    const double now = misdeal_cpu_seconds();
    misdeal_campaign_count(plan->campaign, 0, 0, now - plan->cpu_mark);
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
        misdeal_fuzz_warn(&plan->campaign->settings, "%s", warning + topic_length + 1);
    }
}

/* Returns whether a fault is to be a finding now. */
static bool admit_fault(misdeal_search *search, misdeal_origin origin, const char *trace,
                        const misdeal_fault *fault, misdeal_standing standing) {
    /* What may be another fault's doing is not worth a search for a way from the deal. */
    if (standing >= MISDEAL_AFTER_DAMAGE) {
        return origin == MISDEAL_FROM_DEAL;
    }
    if (search->sought != NULL && search->way == NULL &&
        misdeal_faults_are_alike(search->sought, fault)) {
        search->way = misdeal_copy_string(trace);
    }
    if (search->find_way != NULL) {
        misdeal_set_faults_add(&search->set_faults, search->campaign, origin, trace, fault);
    }
    return origin == MISDEAL_FROM_DEAL;
}

static bool admit_death(const batch_job *batch) {
    misdeal_search *search = batch->task.search;
    const misdeal_origin origin = batch->task.status->origin;
    char *trace = origin != MISDEAL_FROM_DEAL || search->sought != NULL
                      ? misdeal_history_text(batch->task.history, search->campaign->settings.plugin,
                                             batch->death)
                      : NULL;
    const bool is_admitted =
        admit_fault(search, origin, trace, batch->death, circumstances_of_death(batch).standing);
    free(trace);
    return is_admitted;
}

static bool add_death(schedule *plan, const batch_job *batch, bool is_certain,
                      misdeal_text *error) {
    char *trace = misdeal_history_text(batch->task.history,
                                       batch->task.search->campaign->settings.plugin, batch->death);
    misdeal_circumstances circumstances = circumstances_of_death(batch);
    circumstances.is_suspicion = !is_certain;
    const bool added =
        misdeal_campaign_add_seen(plan->campaign, trace, batch->death, &circumstances, error);
    free(trace);
    return added;
}

/* Seeing out every hang would use up the run. So workers mostly get the short timeout, and it takes
 * a replay to tell a hang from a call that is merely slow. */
static bool report_hang(schedule *plan, const batch_job *batch, misdeal_text *error) {
    const double timeout = plan->campaign->settings.timeout;
    const misdeal_findings *findings = plan->campaign->result->findings;
    if (plan->campaign->settings.drops_findings) {
        return true;
    }
    const bool added = add_death(plan, batch, batch->timeout >= timeout, error);
    const bool is_settled_later = circumstances_of_death(batch).standing >= MISDEAL_AFTER_DAMAGE;
    plan->timeout = is_settled_later || misdeal_findings_know_hang(findings, batch->death)
                        ? misdeal_short_timeout(timeout)
                        : timeout;
    return added;
}

static bool report_death(schedule *plan, const batch_job *batch, misdeal_text *error) {
    if (batch->death->law == MISDEAL_NO_LAW) {
        return misdeal_refuse(error, "%s", batch->death->message);
    }
    if (!admit_death(batch)) {
        return true;
    }
    if (batch->death->law == MISDEAL_LAW_HANG) {
        return report_hang(plan, batch, error);
    }
    misdeal_occurrence occurrence = misdeal_occurrence_of(batch->death, 0, false);
    occurrence.standing = circumstances_of_death(batch).standing;
    return misdeal_faults_add(&plan->deaths, &occurrence) == MISDEAL_DUPLICATE ||
           add_death(plan, batch, true, error);
}

static bool report(schedule *plan, const batch_job *batch, misdeal_text *error) {
    const misdeal_search_watcher *watcher = plan->campaign->settings.watcher;
    bool written = true;
    count_cpu(plan);
    for (size_t index = 0; index < batch->message_count && written; index++) {
        const saved_message *message = &batch->messages[index];
        if (message->kind == MISDEAL_WORKER_WARNING) {
            report_warning(plan, message->bytes);
        } else if (message->kind == MISDEAL_WORKER_NOTE) {
            watcher->noted(message->bytes, watcher->context);
        } else if (message->kind >= MISDEAL_WORKER_FAULT &&
                   !misdeal_campaign_has_first(plan->campaign)) {
            const misdeal_fault *fault = message->bytes;
            const misdeal_circumstances *circumstances = (const void *)(fault + 1);
            const char *trace = (const char *)(circumstances + 1);
            const misdeal_origin origin = (misdeal_origin)(message->kind - MISDEAL_WORKER_FAULT);
            written = !admit_fault(plan->search, origin, trace, fault, circumstances->standing) ||
                      misdeal_campaign_add_seen(plan->campaign, trace, fault, circumstances, error);
        }
    }
    if (written && batch->death != NULL && !misdeal_campaign_has_first(plan->campaign)) {
        written = report_death(plan, batch, error);
    }
    misdeal_search *search = plan->search;
    search->set_faults.moves += batch->task.status->moves;
    written = written && misdeal_set_faults_settle(&search->set_faults, plan->campaign, false,
                                                   search->find_way, error);
    plan->cpu_mark = misdeal_cpu_seconds();
    if (watcher != NULL) {
        watcher->reported(&plan->campaign->settings, &plan->campaign->result->totals,
                          watcher->context);
    }
    return written;
}

static bool report_finished(schedule *plan, misdeal_text *error) {
    while (plan->reported_count < plan->pending_count &&
           plan->pending[plan->reported_count]->child == NULL &&
           !misdeal_campaign_has_first(plan->campaign)) {
        if (!report(plan, plan->pending[plan->reported_count++], error)) {
            return false;
        }
    }
    return true;
}

/* ---- Handing out ---- */

static void merge_oldest(schedule *plan) {
    const misdeal_game_range left = merge_batch(plan->pending[0]);
    if (left.count > 0) {
        plan->leftovers[plan->leftover_count++] = left;
    }
    free_batch(plan->pending[0]);
    plan->pending_count--;
    plan->reported_count--;
    memmove(plan->pending, plan->pending + 1, plan->pending_count * sizeof(batch_job *));
}

static bool has_work(const schedule *plan) {
    const misdeal_search *search = plan->search;
    if (search->sought != NULL &&
        (search->way != NULL || misdeal_faults_effort(&search->faults) > search->effort_max)) {
        return false;
    }
    if (search->solution != NULL &&
        (search->solution->move_count == 0 ||
         misdeal_faults_effort(&search->faults) >
             search->effort_at_solution * 3 / 2 +
                 misdeal_budget(search->campaign->settings.plugin, EFFORT_AFTER_SOLUTION))) {
        return false;
    }
    return (plan->seed_inputs.count > 0 || plan->leftover_count > 0 || plan->games.count > 0) &&
           !misdeal_campaign_is_covered(plan->campaign);
}

/* Batches start small, so that what is learned early spreads, and grow until a fork costs next to
 * nothing.
 */
static uint64_t batch_size(const misdeal_search *search) {
    const misdeal_fault_table *faults = &search->faults;
    const uint64_t moves_min = misdeal_budget(search->campaign->settings.plugin, BATCH_MOVES_MIN);
    uint64_t moves = misdeal_faults_effort(faults) / 4;
    moves = moves < moves_min ? moves_min : moves;
    moves = moves > search->batch_moves_max ? search->batch_moves_max : moves;
    if (faults->games == 0) {
        return BATCH_GAMES_FIRST;
    }
    return moves / (misdeal_faults_effort(faults) / faults->games) + 1;
}

static misdeal_game_range take_range(schedule *plan) {
    const bool from_leftovers = plan->leftover_count > 0;
    misdeal_game_range *source = from_leftovers ? &plan->leftovers[plan->leftover_count - 1]
                                 : plan->seed_inputs.count > 0 ? &plan->seed_inputs
                                                               : &plan->games;
    const uint64_t size = source->seed_inputs ? SEED_INPUTS_PER_BATCH : batch_size(plan->search);
    misdeal_game_range range = *source;
    /* What was left goes out whole, so that there are never more leftovers than batches. */
    range.count = from_leftovers || range.count < size ? range.count : size;
    source->first += range.count;
    source->count -= range.count;
    plan->leftover_count -= from_leftovers;
    return range;
}

/* Merges what the next batch is to know, and returns whether there is one that can start now. */
static bool ready_next(schedule *plan) {
    const bool fixed = plan->campaign->settings.games > 0;
    const uint64_t lag = 1 + plan->started_count / BATCHES_PER_LAG;
    const uint64_t window = !fixed          ? LAG_MAX + 2 * plan->campaign->settings.jobs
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
    while (running_count(plan) < plan->campaign->settings.jobs && ready_next(plan)) {
        batch_job *batch = start_batch(plan->search, take_range(plan), plan->timeout, error);
        if (batch == NULL) {
            return false;
        }
        plan->pending[plan->pending_count++] = batch;
        plan->started_count++;
    }
    return true;
}

/* ---- Waiting ---- */

static void wait_for_workers(schedule *plan) {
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
        note_news(plan->pending[which], news, &message);
    }
}

/* When the time is up the workers are waited for, since one that does not stop has found a hang.
 * After a signal they get only a moment. */
static void stop_workers(schedule *plan) {
    for (size_t index = 0; index < plan->pending_count; index++) {
        plan->pending[index]->task.status->stop = true;
    }
    const double deadline = misdeal_wall_seconds() + GRACE_SECONDS;
    while (running_count(plan) > 0 &&
           (misdeal_stop_signal() == 0 || misdeal_wall_seconds() < deadline)) {
        wait_for_workers(plan);
    }
    for (size_t index = 0; index < plan->pending_count; index++) {
        halt_batch(plan->pending[index]);
    }
}

static bool play_batches(schedule *plan, misdeal_text *error) {
    for (;;) {
        if (misdeal_campaign_is_interrupted(plan->campaign)) {
            stop_workers(plan);
        }
        if (!report_finished(plan, error)) {
            return false;
        }
        if (misdeal_campaign_has_first(plan->campaign) ||
            (running_count(plan) == 0 && misdeal_campaign_is_interrupted(plan->campaign))) {
            return true;
        }
        if (!start_batches(plan, error)) {
            return false;
        }
        if (plan->pending_count == 0) {
            return true;
        }
        wait_for_workers(plan);
    }
}

bool misdeal_search_play(misdeal_search *search, misdeal_text *error) {
    schedule *plan = misdeal_allocate(1, sizeof *plan);
    plan->search = search;
    plan->campaign = search->campaign;
    plan->seed_inputs =
        (misdeal_game_range){.count = search->seed_inputs.count, .seed_inputs = true};
    plan->games = (misdeal_game_range){.count = misdeal_campaign_game_limit(search->campaign)};
    /* With a limit on games, a slow call must not make the result depend on the machine. */
    const misdeal_fuzz_settings *settings = &search->campaign->settings;
    plan->timeout =
        settings->games > 0 ? settings->timeout : misdeal_short_timeout(settings->timeout);
    plan->cpu_mark = misdeal_cpu_seconds();

    const bool played = play_batches(plan, error);

    while (plan->reported_count > 0) {
        merge_oldest(plan);
    }
    for (size_t index = 0; index < plan->pending_count; index++) {
        free_batch(plan->pending[index]);
    }
    count_cpu(plan);
    free(plan);
    return played && misdeal_set_faults_settle(&search->set_faults, search->campaign, true,
                                               search->find_way, error);
}
