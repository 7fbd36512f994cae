/* Games between bots, in a child: recording one, and counting how many of them end. */
#include "tools/match.h"
#include "base/skips.h"
#include "findings/findings.h"
#include "laws/referee.h"
#include "run/options.h"

#include <math.h>
#include <stdlib.h>

enum { TRACE_MESSAGE, TOTALS_MESSAGE, FAULT_MESSAGE };

/* The totals go to the parent after about this many moves: several times a second. */
enum { MOVES_BETWEEN_REPORTS = 1 << 19, ENGINE_MOVES_BETWEEN_REPORTS = 1 << 8 };

/* The places where a recording leaves its bots' way, to get round a death that is skipped. */
typedef struct detours {
    uint64_t move_counts[256]; /* one may be there several times, once for each death */
    size_t count;
} detours;

typedef struct match_job {
    misdeal_players players; /* first, as the context of a source of moves */
    const misdeal_match *match;
    bool (*play)(struct match_job *job, misdeal_runner *runner);
    misdeal_fault *fault; /* has no law if the opening could not be used */
    bool failed;
    /* For a recording. In the child, the stream leads to the parent. */
    FILE *trace;
    bool writes_changes;
    const detours *round;
    void *before; /* the state before the last move, for its changes */
    /* For a simulation. */
    const misdeal_sim_settings *settings;
    misdeal_sim_totals *totals;
    bool is_repeat; /* of a game that failed */
} match_job;

static bool open_game(match_job *job, misdeal_runner *runner, const misdeal_opening *opening) {
    const misdeal_lineup *lineup = &job->match->lineup;
    misdeal_input_error error;
    if (!misdeal_runner_open(runner, opening, &error)) {
        return misdeal_fault_set(job->fault, MISDEAL_NO_LAW, "", "", "%s", error.message);
    }
    const uint32_t seat_count = misdeal_seat_count(runner->plugin, runner->state);
    if (lineup->count > seat_count) {
        return misdeal_fault_set(job->fault, MISDEAL_NO_LAW, "", "", "%u bots for %u seats",
                                 (unsigned)lineup->count, (unsigned)seat_count);
    }
    misdeal_players_seat(&job->players, runner->plugin, lineup, opening->seed);
    return true;
}

static void play_in_child(void *context) {
    misdeal_blame_hangs_with(laws_blame_hang, NULL);
    match_job *job = context;
    misdeal_runner *runner = misdeal_runner_new(job->match->plugin, job->match->history);
    if (!job->play(job, runner)) {
        misdeal_send_to_parent(FAULT_MESSAGE, job->fault, sizeof *job->fault);
    }
    misdeal_runner_free(runner);
}

static void receive(const misdeal_message *message, void *context) {
    match_job *job = context;
    if (message->kind == TRACE_MESSAGE) {
        fwrite(message->bytes, 1, message->length, job->trace);
    } else if (message->kind == FAULT_MESSAGE) {
        memcpy(job->fault, message->bytes, sizeof *job->fault);
        job->failed = true;
    } else {
        memcpy(job->totals, message->bytes, sizeof *job->totals);
        if (job->settings->progress != NULL) {
            job->settings->progress(job->totals, job->settings->context);
        }
    }
}

static misdeal_status run_match(match_job *job) {
    const misdeal_child_settings settings = {.timeout = job->match->timeout,
                                             .quiet = job->is_repeat};
    const misdeal_isolation isolation =
        misdeal_isolate(play_in_child, receive, job, &settings, job->fault);
    if (isolation == MISDEAL_ISOLATION_DIED) {
        misdeal_history_blame(job->match->history, job->fault);
    } else if (isolation == MISDEAL_ISOLATION_FINISHED && !job->failed) {
        return MISDEAL_OK;
    }
    return job->fault->law == MISDEAL_NO_LAW ? MISDEAL_ERROR : MISDEAL_FAILED;
}

/* ---- Recording ---- */

typedef struct change_writer {
    FILE *trace;
    const misdeal_runner *runner;
} change_writer;

static bool write_change(const misdeal_path *path, void *context) {
    const change_writer *writer = context;
    const misdeal_runner *runner = writer->runner;
    /* What a later revision added is no part of this recording's game. */
    if (path->field->since > runner->rules ||
        misdeal_path_declaration(path)->since > runner->rules) {
        return true;
    }
    char name_buffer[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(name_buffer);
    misdeal_path_format(runner->plugin, path, &name);

    misdeal_value value;
    misdeal_value_read(runner->plugin, runner->state, path, MISDEAL_JUDGE, &value);
    char value_buffer[MISDEAL_VALUE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(value_buffer);
    misdeal_value_format(runner->plugin, path, &value, &text);

    misdeal_write_line(writer->trace, &(misdeal_line){.kind = MISDEAL_LINE_SAW,
                                                      .text = name.bytes,
                                                      .comparison = MISDEAL_EQUAL,
                                                      .value = text.bytes});
    return true;
}

/* Writes a `saw` line for each path that differs between `before` and the runner's position. */
static void write_changes(FILE *trace, const misdeal_runner *runner, const void *before) {
    change_writer writer = {trace, runner};
    misdeal_beat("fields");
    misdeal_each_difference(runner->plugin, before, runner->state, MISDEAL_JUDGE, write_change,
                            &writer);
}

static void write_head(FILE *trace, misdeal_runner *runner) {
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, runner->opening);
    misdeal_opening_spell_out(&opening, runner->plugin);
    misdeal_write_opening(trace, &opening);
    misdeal_opening_clear(&opening);
    misdeal_write_line(trace, &(misdeal_line){.kind = MISDEAL_LINE_START,
                                              .has_hash = true,
                                              .hash = misdeal_runner_hash(runner)});
}

static bool write_move(void *context, misdeal_runner *runner, const misdeal_seated_move *made,
                       bool held) {
    const match_job *job = context;
    if (!held) {
        return false;
    }
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_call_format(runner->plugin, made->move.bytes, &text);
    misdeal_write_line(job->trace, &(misdeal_line){.kind = MISDEAL_LINE_MOVE,
                                                   .seat = made->seat,
                                                   .text = text.bytes,
                                                   .has_hash = true,
                                                   .hash = misdeal_runner_hash(runner)});
    if (job->writes_changes) {
        write_changes(job->trace, runner, job->before);
        misdeal_state_copy(runner->plugin, job->before, runner->state);
    }
    return true;
}

static bool next_round_deaths(void *context, misdeal_runner *runner, misdeal_seated_move *next,
                              misdeal_fault *fault) {
    const detours *round = ((const match_job *)context)->round;
    uint64_t death_count = 0;
    for (size_t index = 0; index < round->count; index++) {
        death_count += round->move_counts[index] == runner->move_count;
    }
    if (death_count == 0) {
        return misdeal_next_by_players(context, runner, next, fault);
    }
    misdeal_stream random = misdeal_stream_open(runner->move_count << 16U | death_count, "detour");
    return misdeal_bot_choose(runner, NULL, &random, &next->move, fault);
}

static bool record_game(match_job *job, misdeal_runner *runner) {
    if (!open_game(job, runner, job->match->opening)) {
        return false;
    }
    job->trace = misdeal_stream_to_parent(TRACE_MESSAGE);
    write_head(job->trace, runner);
    job->before =
        misdeal_state_copy(runner->plugin, misdeal_state_new(runner->plugin), runner->state);
    const misdeal_move_source source = {next_round_deaths, write_move, job};
    const bool played = misdeal_runner_run(runner, &source, job->match->max_moves, job->fault);
    if (played) {
        /* An engine's unseeded chance would otherwise give a trace that never replays. */
        if (runner->plugin->engine != NULL) {
            runner->plugin->engine->restore(runner->state, true);
        }
        misdeal_write_line(job->trace, &(misdeal_line){.kind = MISDEAL_LINE_END});
    }
    misdeal_state_free(job->before);
    misdeal_pause_watchdog();
    fclose(job->trace);
    return played;
}

/* It takes a referee to tell the card of a hang. */
static bool is_skipped(const misdeal_match *match, const misdeal_fault *death) {
    if (death->law != MISDEAL_LAW_HANG || misdeal_fault_is_skipped(death)) {
        return misdeal_fault_is_skipped(death);
    }
    const misdeal_replay_settings settings = {.plugin = match->plugin,
                                              .skipped = MISDEAL_SKIPPABLE_LAWS,
                                              .child = {.timeout = match->timeout, .quiet = true}};
    char *trace = misdeal_history_text(match->history, match->plugin, death);
    misdeal_verdict verdict;
    const misdeal_status status = misdeal_replay_text(trace, strlen(trace), &settings, &verdict);
    free(trace);
    return status == MISDEAL_FAILED && misdeal_fault_is_skipped(&verdict.fault);
}

/* Plays the game unseen for as long as it dies in a way that is skipped, and notes where. */
static void find_detours(const misdeal_match *match, detours *round) {
    FILE *nowhere = misdeal_skipped.count > 0 ? fopen("/dev/null", "we") : NULL;
    if (nowhere == NULL) {
        return;
    }
    misdeal_match hasty = *match;
    hasty.timeout =
        misdeal_short_timeout(match->timeout > 0 ? match->timeout : MISDEAL_TIMEOUT_DEFAULT);
    misdeal_fault fault;
    while (round->count < sizeof round->move_counts / sizeof *round->move_counts &&
           run_match(&(match_job){.match = &hasty,
                                  .play = record_game,
                                  .fault = &fault,
                                  .trace = nowhere,
                                  .round = round,
                                  .is_repeat = true}) == MISDEAL_FAILED &&
           is_skipped(&hasty, &fault)) {
        round->move_counts[round->count++] = fault.move_count - (fault.witness_seat == 0);
    }
    fclose(nowhere);
}

misdeal_status misdeal_record(const misdeal_match *match, bool changes, FILE *trace,
                              misdeal_fault *fault) {
    detours round = {0};
    find_detours(match, &round);
    return run_match(&(match_job){.match = match,
                                  .play = record_game,
                                  .fault = fault,
                                  .trace = trace,
                                  .writes_changes = changes,
                                  .round = &round});
}

/* ---- Simulating ---- */

static void add_to_series(misdeal_series *series, double number) {
    series->sum += number;
    series->sum_of_squares += number * number;
}

static void count_result(const misdeal_runner *runner, misdeal_sim_totals *totals) {
    const misdeal_seat_set winners = misdeal_winners(runner->plugin, runner->state);
    if (!misdeal_is_over(runner->plugin, runner->state)) {
        totals->unfinished++;
    } else if (winners == 0) {
        totals->drawn++;
    } else if ((winners & (winners - 1U)) != 0) {
        totals->shared++;
    } else {
        totals->wins[__builtin_ctz(winners)]++;
    }
}

/* Nothing counts as 0. An engine's path may turn out to hold a fraction, or no number at all. */
static bool add_measure(const misdeal_runner *runner, const match_job *job, uint32_t index) {
    const misdeal_path *path = &job->settings->measures[index];
    misdeal_value value;
    misdeal_value_read(runner->plugin, runner->state, path, MISDEAL_JUDGE, &value);
    const bool is_empty = value.count == 0 || value.items[0] == MISDEAL_ABSENT;
    double number = is_empty ? 0 : (double)value.items[0];
    if (misdeal_path_is_dynamic(path) && !is_empty) {
        const char *text = misdeal_name_text(value.items[0]);
        char *end = NULL;
        number = text != NULL ? strtod(text, &end) : number;
        if (value.count > 1 || (text != NULL && (*end != '\0' || !isfinite(number)))) {
            misdeal_text name = MISDEAL_EMPTY_MESSAGE;
            misdeal_path_format(runner->plugin, path, &name);
            return misdeal_fault_set(
                job->fault, MISDEAL_NO_LAW, "", "",
                "--measure needs a number, and %s is none; a list has a .count", name.bytes);
        }
    }
    job->totals->was_measured[index] |= misdeal_state_has_path(runner->state, path);
    add_to_series(&job->totals->measures[index], number);
    return true;
}

static bool count_game(const misdeal_runner *runner, const match_job *job) {
    misdeal_sim_totals *totals = job->totals;
    misdeal_beat("fields");
    const uint32_t seat_count = misdeal_seat_count(runner->plugin, runner->state);
    totals->seat_count = seat_count > totals->seat_count ? seat_count : totals->seat_count;
    totals->games++;
    totals->moves += runner->move_count;
    count_result(runner, totals);
    add_to_series(&totals->lengths, (double)runner->move_count);
    for (uint32_t index = 0; index < job->settings->measure_count; index++) {
        if (!add_measure(runner, job, index)) {
            return false;
        }
    }
    return true;
}

/* For speed, a game's moves are not kept, and the far part of the red zones is checked only at its
 * end: together those would add a quarter to the time. A game that fails is played again with both.
 * One game in many has the red zones checked at each move, for a write that a later move takes
 * back.
 */
static bool simulate_game(match_job *job, misdeal_runner *runner, const misdeal_opening *opening) {
    enum { FULL_CHECK_PERIOD = 256 };
    runner->defers_red_zones = job->totals->games % FULL_CHECK_PERIOD != 0;
    runner->history = job->match->history;
    if (!open_game(job, runner, opening)) {
        return false;
    }
    runner->history = job->is_repeat ? runner->history : NULL;
    const misdeal_move_source source = {misdeal_next_by_players, NULL, job};
    const bool played = misdeal_runner_run(runner, &source, job->match->max_moves, job->fault) &&
                        count_game(runner, job);
    if (!misdeal_red_zones_intact(runner->guarded, job->fault)) {
        job->fault->move_count = runner->move_count;
        return false;
    }
    return played;
}

static bool simulate_games(match_job *job, misdeal_runner *runner) {
    misdeal_sim_totals *totals = job->totals;
    const double cpu_at_start = misdeal_cpu_seconds();
    /* A shallow copy is enough: only the seed changes. */
    misdeal_opening opening = *job->match->opening;
    const uint64_t report_period =
        runner->plugin->engine != NULL ? ENGINE_MOVES_BETWEEN_REPORTS : MOVES_BETWEEN_REPORTS;
    uint64_t reported_moves = 0;
    bool played = true;
    for (; played && totals->games < job->settings->games; opening.seed++) {
        played = simulate_game(job, runner, &opening);
        if (totals->moves - reported_moves >= report_period ||
            totals->games == job->settings->games || !played) {
            reported_moves = totals->moves;
            totals->cpu_seconds = misdeal_cpu_seconds() - cpu_at_start;
            misdeal_send_to_parent(TOTALS_MESSAGE, totals, sizeof *totals);
        }
    }
    return played;
}

/* Plays the game whose opening is in the history again, to fill in its moves. A fault that does not
 * come back, as one that an earlier game prepared, stands as it is, with the whole game. */
static void repeat_failed_game(const misdeal_match *match, const misdeal_sim_settings *settings,
                               misdeal_fault *fault) {
    misdeal_opening opening = {0};
    misdeal_history_opening(match->history, &opening);
    misdeal_match one_game = *match;
    one_game.opening = &opening;
    misdeal_sim_settings once = *settings;
    once.games = 1;
    once.progress = NULL;
    misdeal_fault repeated;
    if (run_match(&(match_job){.match = &one_game,
                               .play = simulate_games,
                               .fault = &repeated,
                               .settings = &once,
                               .totals = &(misdeal_sim_totals){0},
                               .is_repeat = true}) == MISDEAL_FAILED) {
        *fault = repeated;
    } else if (fault->move_count == 0) {
        fault->move_count = match->history->move_count;
    }
    misdeal_opening_clear(&opening);
}

misdeal_status misdeal_simulate(const misdeal_match *match, const misdeal_sim_settings *settings,
                                misdeal_sim_totals *totals, misdeal_fault *fault) {
    *totals = (misdeal_sim_totals){0};
    const misdeal_engine *engine = match->plugin->engine;
    const double engine_seconds = engine != NULL ? engine->cpu_seconds() : 0;
    const misdeal_status status = run_match(&(match_job){.match = match,
                                                         .play = simulate_games,
                                                         .fault = fault,
                                                         .settings = settings,
                                                         .totals = totals});
    totals->cpu_seconds += engine != NULL ? fmax(engine->cpu_seconds() - engine_seconds, 0) : 0;
    if (status == MISDEAL_FAILED) {
        repeat_failed_game(match, settings, fault);
    }
    const bool stopped_in_good_order =
        status == MISDEAL_ERROR && misdeal_stop_signal() != 0 && totals->games > 0;
    return stopped_in_good_order ? MISDEAL_OK : status;
}
