/* `misdeal learn`. */
#include "tools/learn/learn.h"
#include "base/files.h"
#include "front/cli/commands.h"
#include "front/cli/searching.h"
#include "front/cli/summaries.h"
#include "front/output/terminal.h"
#include "front/output/verdict.h"
#include "front/runs/summary.h"
#include "tools/check/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char caveat[] =
    "This is what the game does, not what it should do: read each block beside the rules.";

typedef struct learn_run {
    cli_search search;
    const char *output; /* null for standard output, where all else goes to standard error */
    misdeal_learn_result result;
} learn_run;

static void show_progress(double share, const misdeal_fuzz_totals *totals, size_t rule_count,
                          void *context) {
    (void)context;
    cli_progress("%.0f%%: %" PRIu64 " games, %" PRIu64 " moves, %zu rules stand",
                 share < 1 ? 100 * share : 100, totals->games, totals->moves, rule_count);
}

/* ---- For people ---- */

MISDEAL_PRINTF(2, 3) static void tell(const learn_run *run, const char *format, ...) {
    misdeal_text text = MISDEAL_EMPTY_MESSAGE;
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(&text, format, arguments);
    va_end(arguments);
    if (run->output != NULL) {
        cli_print("%s\n", text.bytes);
    } else {
        cli_note("%s", text.bytes);
    }
}

static void tell_change(const learn_run *run, const char *file, const misdeal_spec_change *change) {
    if (change->is_kept) {
        tell(run,
             "%s:%" PRIu64
             ": kept as you wrote it, but the game does otherwise; `misdeal fuzz` gives a test",
             file, change->line);
    }
    const char *indent = change->head[0] != '\0' ? "  " : "";
    if (change->head[0] != '\0') {
        tell(run, " %s", change->head);
    }
    for (size_t index = 0; index < change->removed.count; index++) {
        tell(run, "%c%s%s", change->is_kept ? '!' : '-', indent, change->removed.items[index]);
    }
    for (size_t index = 0; index < change->added.count; index++) {
        tell(run, "%c%s%s", change->is_kept ? '?' : '+', indent, change->added.items[index]);
    }
}

static void tell_findings(const learn_run *run) {
    const misdeal_findings *findings = run->result.search.findings;
    for (size_t index = 0; findings != NULL && index < misdeal_findings_count(findings); index++) {
        if (run->search.json) {
            front_json_print(front_finding_json(misdeal_findings_at(findings, index)));
            continue;
        }
        char *description = cli_describe_finding(misdeal_findings_at(findings, index));
        tell(run, "finding: %s", description);
        free(description);
    }
}

/* It may be a real fault that play has not come to, and it explains a slow run. */
static void warn_of_mutants(const misdeal_mutant_deaths *deaths) {
    if (deaths->count > 0) {
        cli_note("The game crashed or hung in %" PRIu32
                 " mutated position%s%s. This is no finding, since a mutant may be unreachable. "
                 "The first: %s",
                 deaths->count, misdeal_plural(deaths->count),
                 deaths->were_too_many ? ", and the rest of the run had none" : "",
                 deaths->first.message);
    }
}

static bool is_changed(const misdeal_learn_result *result) {
    bool is_so = false;
    for (size_t index = 0; index < result->change_count; index++) {
        is_so |= !result->changes[index].is_kept;
    }
    return is_so;
}

static void tell_results(const learn_run *run, const char *earlier) {
    const misdeal_learn_result *result = &run->result;
    tell_findings(run);
    for (const misdeal_surprise *surprise = result->surprises;
         surprise < result->surprises + result->surprise_count; surprise++) {
        tell(run, "surprise: %s", surprise->summary);
        if (surprise->trace != NULL) {
            tell(run, "  %s\n  %s", surprise->message, surprise->trace);
        }
    }
    for (size_t index = 0; index < result->change_count; index++) {
        tell_change(run, earlier, &result->changes[index]);
    }
    const misdeal_fuzz_totals *totals = &result->search.totals;
    tell(run,
         "%zu rule%s survived %" PRIu64 " game%s and %" PRIu64
         " moves, and %zu did not; %zu surprise%s, %zu finding%s.",
         result->rule_count, misdeal_plural(result->rule_count), totals->games,
         misdeal_plural(totals->games), totals->moves, result->refuted_count,
         result->surprise_count, misdeal_plural(result->surprise_count), totals->findings,
         misdeal_plural(totals->findings));
    if (run->output != NULL) {
        tell(run, earlier == NULL || is_changed(result) ? "Wrote %s. %s" : "%s is as it was. %s",
             run->output, caveat);
    }
}

/* ---- As JSON ---- */

static json_t *lines_json(const misdeal_lines *lines) {
    json_t *array = json_array();
    for (size_t index = 0; index < lines->count; index++) {
        json_array_append_new(array, front_json_text(lines->items[index]));
    }
    return array;
}

static json_t *text_or_null(const char *text) {
    return text != NULL ? front_json_text(text) : json_null();
}

static void print_json(const learn_run *run, misdeal_status status) {
    const misdeal_learn_result *result = &run->result;
    const misdeal_plugin *plugin = run->search.settings.plugin;
    tell_findings(run);
    for (const misdeal_surprise *next = result->surprises;
         next < result->surprises + result->surprise_count; next++) {
        front_json_print(json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "surprise",
                                   front_json_text(next->summary), "head",
                                   front_json_text(next->head), "line", text_or_null(next->line),
                                   "message", text_or_null(next->message), "trace",
                                   text_or_null(next->trace), "spec", text_or_null(next->spec)));
    }
    for (const misdeal_learned_block *next = result->blocks;
         next < result->blocks + result->block_count; next++) {
        front_json_print(json_pack(
            "{s:o, s:o, s:o}", "block", front_json_text(next->head), "lines",
            lines_json(&next->lines), "card",
            text_or_null(next->card != 0 ? misdeal_card_name(plugin, next->card) : NULL)));
    }
    for (const misdeal_spec_change *next = result->changes;
         next < result->changes + result->change_count; next++) {
        front_json_print(json_pack("{s:o, s:I, s:o, s:o, s:b}", "change",
                                   front_json_text(next->head), "line", (json_int_t)next->line,
                                   "removed", lines_json(&next->removed), "added",
                                   lines_json(&next->added), "kept", next->is_kept));
    }
    const misdeal_fuzz_totals *totals = &result->search.totals;
    front_json_print(json_pack(
        "{s:s, s:s, s:o, s:I, s:I, s:I, s:I, s:I, s:I}", "game", plugin->game.name, "status",
        front_status_name(status), "file", text_or_null(run->output), "games",
        (json_int_t)totals->games, "moves", (json_int_t)totals->moves, "rules",
        (json_int_t)result->rule_count, "refuted", (json_int_t)result->refuted_count, "surprises",
        (json_int_t)result->surprise_count, "findings", (json_int_t)totals->findings));
}

/* ---- The command ---- */

/* An edit that was made while the game was played is a person's work too. */
static bool write_spec(const learn_run *run, const struct stat *earlier, misdeal_text *error) {
    struct stat now;
    const bool is_there = stat(run->output, &now) == 0 && S_ISREG(now.st_mode) && now.st_size > 0;
    if (earlier != NULL && (!is_there || now.st_size != earlier->st_size ||
                            now.st_mtim.tv_sec != earlier->st_mtim.tv_sec ||
                            now.st_mtim.tv_nsec != earlier->st_mtim.tv_nsec)) {
        return misdeal_refuse(error, "%s was changed in the meantime, and is left as it is",
                              run->output);
    }
    return misdeal_file_write(run->output,
                              earlier != NULL ? MISDEAL_OUTPUT_EDIT : MISDEAL_OUTPUT_NEW,
                              run->result.text, run->result.length, error);
}

static misdeal_status learn(learn_run *run) {
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    struct stat status;
    const bool has_earlier =
        run->output != NULL && misdeal_standard_stream_at(run->output) == NULL &&
        stat(run->output, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    misdeal_learn_settings settings = {run->search.settings, has_earlier ? run->output : NULL,
                                       .progress = show_progress};
    settings.search.progress = NULL;
    settings.search.found = NULL;
    if (run->output != NULL && !misdeal_file_can_write(run->output, MISDEAL_OUTPUT_EDIT, &error)) {
        return cli_fail(&error);
    }
    misdeal_status outcome = misdeal_learn(&settings, &run->result, &error);
    if (outcome != MISDEAL_ERROR && run->result.rule_count + run->result.refuted_count == 0) {
        misdeal_text_add(&error,
                         "the run was too short to learn a rule; give it more --games or --time");
        outcome = MISDEAL_ERROR;
    }
    if (outcome == MISDEAL_ERROR ||
        (run->output != NULL && (!has_earlier || is_changed(&run->result)) &&
         !write_spec(run, has_earlier ? &status : NULL, &error))) {
        tell_findings(run);
        return cli_fail(&error);
    }
    warn_of_mutants(&run->result.mutant_deaths);
    if (run->search.json) {
        print_json(run, outcome);
        return outcome;
    }
    tell_results(run, settings.earlier);
    if (run->output == NULL) {
        cli_print("%s", run->result.text);
    }
    return outcome;
}

static misdeal_status run_learn(const cli_command *command, cli_arguments *arguments) {
    learn_run run = {0};
    misdeal_fuzz_settings *settings = &run.search.settings;
    const cli_flag flags[] = {
        {"time", "SECONDS", "play for this long (default 50, or no limit with --games)",
         .seconds = &settings->seconds},
        {"games", "N", "play N games: then a seed gives the same spec every time",
         .number = &settings->games, .minimum = 1},
        {"card", "NAME", "steer toward this card, and learn only its blocks; may be repeated",
         .list = &run.search.cards},
        {"output", "FILE", "write the spec here, or bring the one that is here up to date", 'o',
         .text = &run.output},
        cli_game_length_flag(&run.search),
        cli_out_flag(&run.search),
        {0},
    };
    misdeal_status status = MISDEAL_OK;
    if (!cli_parse(command, flags, arguments, &status)) {
        return status;
    }
    run.output = run.output != NULL && strcmp(run.output, "-") == 0 ? NULL : run.output;
    if (!cli_search_prepare(&run.search, arguments)) {
        return MISDEAL_ERROR;
    }
    char cases[MISDEAL_FILE_PATH_MAX];
    misdeal_text folder = MISDEAL_TEXT(cases);
    settings->cases = misdeal_find_cases(settings->plugin, &folder) ? cases : NULL;
    status = learn(&run);
    misdeal_learn_result_clear(&run.result);
    json_decref(run.search.fixed);
    return status;
}

const cli_command cli_learn_command = {
    .name = "learn",
    .operands = "GAME",
    .summary = "Draft a spec of the game's rules from what it does in play",
    .description =
        "Plays as `fuzz` does, proposes rules, and keeps those that the rest of the run\n"
        "cannot break. Each card's block stands under its own text. That is what the\n"
        "game does, not what it should do: correct the lines that are wrong, save the\n"
        "file as NAME.spec beside the game, and `fuzz` turns each into a failing test.\n"
        "\n"
        "Surprises come first: rules that hold but for rare exceptions, or for all cards\n"
        "but a few. Each has a shrunk trace in --out. With a FILE that exists, it shows\n"
        "what has changed, and leaves every block that a person has edited as it is.",
    .examples = "misdeal learn GAME -o GAME.spec\n"
                "misdeal learn GAME --card NAME --time 10\n"
                "misdeal learn ./GAME.engine --time 300 -o GAME.spec",
    .operands_min = 1,
    .operands_max = 1,
    .shared_flags = CLI_DEALS | CLI_SKIP | CLI_TIMEOUT | CLI_JSON,
    .run = run_learn,
};
