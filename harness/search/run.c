/* A run, whatever its engine: its limits, totals, findings and progress. */
#include "search/run.h"
#include "run/options.h"

#include <inttypes.h>
#include <misdeal/plugin/nearest.h>
#include <stdlib.h>

enum { HISTORY_MAX = 256 };
#define HISTORY_PERIOD_MIN 0.02

const misdeal_fuzz_settings *misdeal_run_settings(const misdeal_run *run) {
    return &run->settings;
}

misdeal_coverage *misdeal_run_coverage(misdeal_run *run) {
    run->coverage_may_differ = true;
    return run->result->coverage;
}

void misdeal_run_count(misdeal_run *run, uint64_t games, uint64_t moves, double cpu_seconds) {
    run->result->totals.games += games;
    run->result->totals.moves += moves;
    run->result->totals.cpu_seconds += cpu_seconds;
}

void misdeal_run_warn(misdeal_run *run, const char *format, ...) {
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text message = MISDEAL_TEXT(bytes);
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(&message, format, arguments);
    va_end(arguments);
    if (run->settings.warn != NULL) {
        run->settings.warn(message.bytes, run->settings.context);
    }
}

static size_t count_new(const misdeal_findings *findings) {
    size_t count = 0;
    for (size_t index = 0; index < misdeal_findings_count(findings); index++) {
        count += !misdeal_findings_at(findings, index)->known;
    }
    return count;
}

bool misdeal_run_add_finding(misdeal_run *run, const char *trace, const misdeal_fault *seen,
                             misdeal_text *error) {
    if (run->drops_findings) {
        return true;
    }
    misdeal_fuzz_result *result = run->result;
    const double before = misdeal_wall_seconds();
    misdeal_findings_stamp(result->findings, result->totals.cpu_seconds);
    const bool added = misdeal_findings_add(result->findings, trace, seen, error);
    result->totals.findings = count_new(result->findings);
    /* The clock stops meanwhile, or one slow shrinking would hide every later fault. */
    run->start += misdeal_wall_seconds() - before;
    return added;
}

/* ---- Limits and progress ---- */

static void update_totals(misdeal_run *run) {
    misdeal_fuzz_totals *totals = &run->result->totals;
    const double seconds = misdeal_wall_seconds() - run->start;
    totals->seconds = seconds > totals->seconds ? seconds : totals->seconds;
    if (run->coverage_may_differ) {
        totals->points = misdeal_coverage_points(run->result->coverage);
        totals->unreached = misdeal_coverage_unreached_count(run->result->coverage);
        run->coverage_may_differ = false;
    }
}

/* When the history is full, every other point goes, and the next come half as often. */
static void add_to_history(misdeal_run *run) {
    misdeal_fuzz_result *result = run->result;
    if (result->history_count == HISTORY_MAX) {
        for (size_t index = 0; index < HISTORY_MAX / 2; index++) {
            result->history[index] = result->history[2 * index];
        }
        result->history_count = HISTORY_MAX / 2;
        run->history_period *= 2;
    }
    result->history = misdeal_make_room(result->history, result->history_count,
                                        &run->history_capacity, sizeof *result->history);
    result->history[result->history_count++] = result->totals;
}

bool misdeal_run_is_interrupted(misdeal_run *run) {
    const misdeal_fuzz_result *result = run->result;
    const double seconds = misdeal_wall_seconds() - run->start;
    if (seconds >= result->totals.seconds + HISTORY_PERIOD_MIN) {
        update_totals(run);
        if (seconds >= result->history[result->history_count - 1].seconds + run->history_period) {
            add_to_history(run);
        }
        if (run->settings.progress != NULL) {
            run->settings.progress(&result->totals, run->settings.context);
        }
    }
    return misdeal_stop_signal() != 0 ||
           (run->settings.seconds > 0 && seconds >= run->settings.seconds);
}

bool misdeal_run_is_covered(const misdeal_run *run) {
    return run->settings.until_covered && run->result->totals.games > 0 &&
           run->result->totals.games >= run->settings.games_min &&
           misdeal_coverage_unreached_count(run->result->coverage) == 0;
}

bool misdeal_run_has_first(const misdeal_run *run) {
    return run->settings.first && run->result->totals.findings > 0;
}

uint64_t misdeal_run_game_limit(const misdeal_run *run) {
    const misdeal_fuzz_settings *settings = &run->settings;
    if (settings->games == 0) {
        return UINT64_MAX;
    }
    return settings->games / settings->shard_count +
           (settings->shard <= settings->games % settings->shard_count);
}

bool misdeal_run_goes_on(misdeal_run *run) {
    return !misdeal_run_is_interrupted(run) && !misdeal_run_has_first(run) &&
           !misdeal_run_is_covered(run) && run->result->totals.games < misdeal_run_game_limit(run);
}

/* ---- Beginning and ending ---- */

typedef struct trial_deal {
    const misdeal_fuzz_settings *settings;
    misdeal_text *error;
    bool refused;
} trial_deal;

static void deal_once(void *context) {
    const misdeal_fuzz_settings *settings = ((const trial_deal *)context)->settings;
    const misdeal_opening *opening = settings->opening;
    const misdeal_setup setup = misdeal_opening_setup(opening, settings->plugin);
    void *state = misdeal_state_new(settings->plugin);
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text reason = MISDEAL_TEXT(bytes);
    size_t culprit = 0;
    misdeal_beat("deal");
    if (!misdeal_deal(settings->plugin, &setup, opening->options.items, opening->options.count,
                      state, &culprit, &reason)) {
        misdeal_blame_option(&opening->options, culprit, &reason);
        misdeal_send_to_parent(0, reason.bytes, reason.length);
    }
    misdeal_state_free(settings->plugin, state);
}

static void hear_refusal(const misdeal_message *message, void *context) {
    trial_deal *trial = context;
    trial->refused = true;
    misdeal_text_add(trial->error, message->bytes);
}

/* A bad option is the user's mistake. If the plugin dies here, the search will find that out. */
static bool options_deal(const misdeal_fuzz_settings *settings, misdeal_text *error) {
    trial_deal trial = {.settings = settings, .error = error};
    const misdeal_child_settings child = {
        .timeout = settings->timeout, .quiet = true, .hasty = true};
    misdeal_fault ignored;
    misdeal_isolate(deal_once, hear_refusal, &trial, &child, &ignored);
    return !trial.refused;
}

static void fill_in_defaults(misdeal_fuzz_settings *settings) {
    if (settings->seconds <= 0 && settings->games == 0) {
        settings->seconds = MISDEAL_FUZZ_SECONDS_DEFAULT;
    }
    if (settings->shard_count == 0) {
        settings->shard = settings->shard_count = 1;
    }
    settings->engine = settings->engine != NULL ? settings->engine : misdeal_engines[0].name;
    settings->jobs = settings->jobs != 0 ? settings->jobs : 1;
    settings->max_moves =
        settings->max_moves != 0 ? settings->max_moves : MISDEAL_FUZZ_MOVES_DEFAULT;
    settings->out = settings->out != NULL ? settings->out : MISDEAL_FINDINGS_FOLDER_DEFAULT;
    settings->timeout = settings->timeout > 0 ? settings->timeout : MISDEAL_TIMEOUT_DEFAULT;
}

static bool within_limits(const misdeal_fuzz_settings *settings, misdeal_text *error) {
    if (settings->shard < 1 || settings->shard > settings->shard_count) {
        return misdeal_refuse(error, "shard %" PRIu32 " is not one of 1 to %" PRIu32,
                              settings->shard, settings->shard_count);
    }
    if (settings->jobs > MISDEAL_FUZZ_JOB_MAX) {
        return misdeal_refuse(error, "a run has at most %d jobs", MISDEAL_FUZZ_JOB_MAX);
    }
    if (settings->max_moves > MISDEAL_TRACE_MOVE_MAX) {
        return misdeal_refuse(error, "a game has at most %d moves", MISDEAL_TRACE_MOVE_MAX);
    }
    return true;
}

bool misdeal_run_begin(misdeal_run *run, const misdeal_fuzz_settings *settings,
                       misdeal_fuzz_result *result, misdeal_text *error) {
    *run = (misdeal_run){.settings = *settings,
                         .max_moves_given = settings->max_moves != 0,
                         .result = result,
                         .history_period = HISTORY_PERIOD_MIN};
    *result = (misdeal_fuzz_result){
        .unchecked = misdeal_unchecked_laws(settings->plugin, settings->skipped)};
    fill_in_defaults(&run->settings);
    if (!within_limits(&run->settings, error) || !options_deal(&run->settings, error)) {
        return false;
    }
    const misdeal_findings_settings keeping = {.plugin = settings->plugin,
                                               .plugin_argument = settings->plugin_argument,
                                               .folder = run->settings.out,
                                               .skipped = settings->skipped,
                                               .timeout = settings->timeout,
                                               .shrink = !settings->no_shrink,
                                               .report = settings->found,
                                               .unwritten = settings->unwritten,
                                               .context = settings->context};
    misdeal_findings *findings = misdeal_findings_new(&keeping);
    if (settings->known != NULL &&
        !misdeal_findings_add_known(findings, settings->known, settings->fixed, error)) {
        misdeal_findings_free(findings);
        return false;
    }
    result->findings = findings;
    /* A known trace may now fail in a new way. */
    result->totals.findings = count_new(findings);
    result->coverage = misdeal_coverage_new(settings->plugin, settings->opening->rules);
    result->totals.unreached = misdeal_coverage_unreached_count(result->coverage);
    add_to_history(run);
    run->start = misdeal_wall_seconds();
    return true;
}

void misdeal_run_end(misdeal_run *run) {
    run->coverage_may_differ = true;
    update_totals(run);
    add_to_history(run);
}

static const misdeal_engine *find_engine(const char *name, misdeal_text *error) {
    misdeal_nearest nearest = misdeal_nearest_to(name, strlen(name));
    for (const misdeal_engine *engine = misdeal_engines; engine->name != NULL; engine++) {
        if (strcmp(engine->name, name) == 0) {
            return engine;
        }
        misdeal_nearest_offer(&nearest, engine->name);
    }
    misdeal_refuse_unknown(error, "engine", &nearest);
    return NULL;
}

misdeal_status misdeal_fuzz(const misdeal_fuzz_settings *settings, misdeal_fuzz_result *result,
                            misdeal_text *error) {
    *result = (misdeal_fuzz_result){0};
    const misdeal_engine *engine =
        settings->engine != NULL ? find_engine(settings->engine, error) : &misdeal_engines[0];
    misdeal_run run;
    if (engine == NULL || !misdeal_run_begin(&run, settings, result, error)) {
        return MISDEAL_ERROR;
    }
    const bool searched = engine->search(&run, error);
    misdeal_run_end(&run);
    if (!searched || !misdeal_findings_finish(result->findings, error)) {
        return MISDEAL_ERROR;
    }
    /* A run that was told to stop at once has not shown that no move can be played. */
    if (result->totals.moves == 0 && !misdeal_run_has_first(&run)) {
        misdeal_text_add(error, "no move was played");
        return MISDEAL_ERROR;
    }
    return result->totals.findings > 0 ? MISDEAL_FAILED : MISDEAL_OK;
}

void misdeal_fuzz_result_clear(misdeal_fuzz_result *result) {
    misdeal_coverage_free(result->coverage);
    misdeal_findings_free(result->findings);
    free(result->history);
    *result = (misdeal_fuzz_result){0};
}
