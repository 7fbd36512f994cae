/* `misdeal sim`. */
#include "front/cli/commands.h"
#include "front/cli/match.h"
#include "front/output/json.h"
#include "front/output/terminal.h"

#include <inttypes.h>
#include <math.h>

/* Every interval is a 95% one. */
static const double normal_quantile = 1.959964;

typedef struct interval {
    double low, high;
} interval;

/* Wilson's score interval, which stays sensible for a share near 0 or 1. */
static interval share_interval(uint64_t count, uint64_t games) {
    const double trials = (double)games;
    const double share = (double)count / trials;
    const double pull = normal_quantile * normal_quantile / trials;
    const double middle = (share + pull / 2) / (1 + pull);
    const double reach =
        normal_quantile * sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull);
    return (interval){fmax(middle - reach, 0), fmin(middle + reach, 1)};
}

typedef struct estimate {
    double mean, deviation;
    interval interval; /* of the mean */
} estimate;

static estimate estimate_of(const misdeal_series *series, uint64_t games) {
    const double count = (double)games;
    const double mean = series->sum / count;
    const double squares = fmax(series->sum_of_squares - series->sum * mean, 0);
    const double deviation = games > 1 ? sqrt(squares / (count - 1)) : 0;
    const double reach = normal_quantile * deviation / sqrt(count);
    return (estimate){mean, deviation, {mean - reach, mean + reach}};
}

typedef struct sim_run {
    misdeal_match match;
    misdeal_sim_settings settings;
    cli_list measures;
    misdeal_sim_totals totals;
} sim_run;

static const char *bot_name(const sim_run *run, uint32_t seat_index) {
    const misdeal_bot *bot = misdeal_lineup_bot(&run->match.lineup, (misdeal_seat)(seat_index + 1));
    return bot != NULL ? bot->name : "random";
}

static bool was_interrupted(const sim_run *run) {
    return run->totals.games < run->settings.games;
}

static void print_share(const char *name, uint64_t count, uint64_t games) {
    const interval share = share_interval(count, games);
    cli_print("%-22s %10" PRIu64 " %7.1f%%   %.1f to %.1f%%\n", name, count,
              100.0 * (double)count / (double)games, 100 * share.low, 100 * share.high);
}

static void print_series(const char *name, const misdeal_series *series, uint64_t games) {
    const estimate result = estimate_of(series, games);
    cli_print("%-22s %10.2f %8.2f   %.2f to %.2f\n", name, result.mean, result.deviation,
              result.interval.low, result.interval.high);
}

static void print_table(const sim_run *run) {
    const misdeal_sim_totals *totals = &run->totals;
    cli_print("%" PRIu64 " game%s of %s from seed %" PRIu64 ": %" PRIu64
              " moves in %.2f CPU seconds; no laws checked%s\n\n",
              totals->games, misdeal_plural(totals->games), run->match.plugin->game.name,
              run->match.opening->seed, totals->moves, totals->cpu_seconds,
              was_interrupted(run) ? "; interrupted" : "");
    cli_print_styled(CLI_STRONG, "%-22s %10s %8s   %s\n", "Winner", "Games", "Share",
                     "95% interval");
    for (uint32_t index = 0; index < totals->seat_count; index++) {
        char name[MISDEAL_FAULT_NAME_MAX];
        snprintf(name, sizeof name, "p%u %s", (unsigned)index + 1, bot_name(run, index));
        print_share(name, totals->wins[index], totals->games);
    }
    print_share("shared", totals->shared, totals->games);
    if (totals->drawn > 0) {
        print_share("nobody", totals->drawn, totals->games);
    }
    if (totals->unfinished > 0) {
        print_share("stopped at --max-moves", totals->unfinished, totals->games);
    }
    cli_print_styled(CLI_STRONG, "\n%-22s %10s %8s   %s\n", "Per game", "Mean", "SD",
                     "95% interval");
    print_series("moves", &totals->lengths, totals->games);
    for (size_t index = 0; index < run->measures.count; index++) {
        print_series(run->measures.items[index], &totals->measures[index], totals->games);
    }
}

static json_t *series_json(const misdeal_series *series, uint64_t games) {
    const estimate result = estimate_of(series, games);
    return json_pack("{s:f, s:f, s:[f,f]}", "mean", result.mean, "sd", result.deviation, "interval",
                     result.interval.low, result.interval.high);
}

static void print_json(const sim_run *run) {
    const misdeal_sim_totals *totals = &run->totals;
    json_t *bots = json_array();
    json_t *wins = json_array();
    json_t *intervals = json_array();
    for (uint32_t index = 0; index < totals->seat_count; index++) {
        const interval share = share_interval(totals->wins[index], totals->games);
        json_array_append_new(bots, front_json_text(bot_name(run, index)));
        json_array_append_new(wins, json_integer((json_int_t)totals->wins[index]));
        json_array_append_new(intervals, json_pack("[f,f]", share.low, share.high));
    }
    json_t *measures = json_object();
    for (size_t index = 0; index < run->measures.count; index++) {
        json_object_set_new(measures, run->measures.items[index],
                            series_json(&totals->measures[index], totals->games));
    }
    json_t *result = json_pack(
        "{s:o, s:I, s:I, s:f, s:o, s:o, s:o, s:I, s:I, s:I, s:o, s:o, s:b}", "seed",
        front_json_seed(run->match.opening->seed), "games", (json_int_t)totals->games, "moves",
        (json_int_t)totals->moves, "cpu_seconds", totals->cpu_seconds, "bots", bots, "wins", wins,
        "win_intervals", intervals, "shared", (json_int_t)totals->shared, "drawn",
        (json_int_t)totals->drawn, "unfinished", (json_int_t)totals->unfinished, "length",
        series_json(&totals->lengths, totals->games), "measures", measures, "interrupted",
        was_interrupted(run));
    front_json_print(cli_match_with_unchecked(&run->match, result));
}

static bool read_measures(sim_run *run, misdeal_text *error) {
    if (run->measures.count > MISDEAL_MEASURE_MAX) {
        return misdeal_refuse(error, "--measure may be given %d times at most",
                              MISDEAL_MEASURE_MAX);
    }
    for (size_t index = 0; index < run->measures.count; index++) {
        misdeal_path *path = &run->settings.measures[run->settings.measure_count++];
        if (!misdeal_path_parse(run->match.plugin, run->measures.items[index], path, error)) {
            return false;
        }
        const misdeal_field *declaration = misdeal_path_declaration(path);
        if (!misdeal_path_is_dynamic(path) &&
            (path->kind == MISDEAL_PATH_MOVE || misdeal_path_is_list(path) ||
             (declaration != NULL && declaration->type != MISDEAL_NUMBER))) {
            return misdeal_refuse(error, "--measure needs a number, and %s is none",
                                  run->measures.items[index]);
        }
    }
    return true;
}

/* The mean of a mistyped path would be 0. */
static bool has_measured_all(const sim_run *run, misdeal_text *error) {
    for (size_t index = 0; index < run->measures.count; index++) {
        if (!run->totals.was_measured[index]) {
            misdeal_text_clear(error);
            return misdeal_refuse(
                error, "--measure: no game ended with the path %s; `misdeal games` lists the paths",
                run->measures.items[index]);
        }
    }
    return true;
}

static void show_progress(const misdeal_sim_totals *totals, void *context) {
    const sim_run *run = context;
    cli_progress("%" PRIu64 " of %" PRIu64 " games", totals->games, run->settings.games);
}

static misdeal_status run_sim(const cli_command *command, cli_arguments *arguments) {
    sim_run run = {.settings = {.games = 1000, .progress = show_progress, .context = &run}};
    const char *bots = NULL;
    const cli_flag flags[] = {
        cli_bot_flag(&bots),
        {"games", "N", "how many games, from consecutive seeds (default 1000)",
         .number = &run.settings.games, .minimum = 1},
        cli_max_moves_flag(&run.match),
        {"measure", "PATH",
         "also give the mean of this number at the end of a game; may be repeated",
         .list = &run.measures},
        {0},
    };
    misdeal_status status = MISDEAL_OK;
    if (!cli_parse(command, flags, arguments, &status)) {
        return status;
    }
    if (!cli_match_open(&run.match, arguments, bots)) {
        return MISDEAL_ERROR;
    }
    misdeal_fault fault = {0};
    misdeal_text error = MISDEAL_TEXT(fault.message);
    status = read_measures(&run, &error)
                 ? misdeal_simulate(&run.match, &run.settings, &run.totals, &fault)
                 : MISDEAL_ERROR;
    if (status == MISDEAL_OK && !has_measured_all(&run, &error)) {
        status = MISDEAL_ERROR;
    }
    if (status == MISDEAL_OK && arguments->json) {
        print_json(&run);
    } else if (status == MISDEAL_OK) {
        print_table(&run);
    } else if (status == MISDEAL_ERROR && misdeal_stop_signal() != 0 && arguments->json) {
        front_json_print(json_pack("{s:o, s:i, s:b}", "seed",
                                   front_json_seed(run.match.opening->seed), "games", 0,
                                   "interrupted", true));
    }
    if (status == MISDEAL_OK && was_interrupted(&run)) {
        status = MISDEAL_ERROR;
        misdeal_fault_set(&fault, MISDEAL_NO_LAW, "", "",
                          "interrupted after %" PRIu64 " of %" PRIu64 " games", run.totals.games,
                          run.settings.games);
    }
    return cli_match_close(&run.match, arguments, status, &fault);
}

const cli_command cli_sim_command = {
    .name = "sim",
    .operands = "GAME",
    .summary = "Play many games between bots and give win shares and lengths",
    .description =
        "Plays games between bots, checking no laws, and gives each seat's share of sole\n"
        "wins and the games' length, with 95% confidence intervals. Game K is the one\n"
        "that `record` plays with the same flags and the seed S + K - 1.",
    .examples = "misdeal sim GAME --bot random,random --games 20000 --seed 1\n"
                "misdeal sim GAME --measure p1.score --json",
    .operands_min = 1,
    .operands_max = 1,
    .shared_flags = CLI_DEALS | CLI_TIMEOUT | CLI_JSON,
    .run = run_sim,
};
