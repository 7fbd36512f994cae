/* Recording, fuzzing and shrinking for other programs. The rest of <misdeal/harness.h> is what the
 * harness uses itself, and is defined in the folders that do that work. */
#include "base/files.h"
#include "search/fuzz.h"
#include "shrink/shrink.h"
#include "tools/match.h"
#include "trace/grammar.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

static misdeal_plugin *load_game(const char *game, misdeal_text *error) {
    if (game == NULL) {
        misdeal_refuse(error, "the settings name no game");
        return NULL;
    }
    return misdeal_plugin_load(game, error);
}

static bool add_option(misdeal_opening *opening, const char *option, misdeal_text *error) {
    option = misdeal_skip_spaces(option);
    misdeal_input_error problem;
    char *name = misdeal_text_normalise(option, strlen(option), &problem);
    if (name == NULL) {
        return misdeal_refuse(error, "an option cannot be read: %s", problem.message);
    }
    const char *value = misdeal_assignment_split(name, error);
    if (value != NULL) {
        misdeal_assignments_add(&opening->options, name, value, 0);
    }
    free(name);
    return value != NULL;
}

/* Names the game in the opening, and adds `options`, which may be null. */
static bool fill_opening(misdeal_opening *opening, const misdeal_plugin *plugin,
                         const char *const *options, misdeal_text *error) {
    snprintf(opening->game, sizeof opening->game, "%s", plugin->game.name);
    for (; options != NULL && *options != NULL; options++) {
        if (!add_option(opening, *options, error)) {
            return false;
        }
    }
    return true;
}

static bool is_written(FILE *trace, misdeal_text *error) {
    return (fflush(trace) == 0 && !ferror(trace)) ||
           misdeal_refuse(error, "cannot write the trace: %s", strerror(errno));
}

/* ---- Recording ---- */

static misdeal_status record(misdeal_match *match, FILE *trace, misdeal_text *error) {
    if (match->max_moves > MISDEAL_TRACE_MOVE_MAX) {
        misdeal_refuse(error, "a trace has %d moves at most", MISDEAL_TRACE_MOVE_MAX);
        return MISDEAL_ERROR;
    }
    match->history = misdeal_history_share(match->plugin, match->max_moves);
    misdeal_fault fault;
    const misdeal_status status = misdeal_record(match, false, trace, &fault);
    misdeal_history_free(match->history);
    if (status != MISDEAL_OK) {
        misdeal_text_add(error, fault.message);
        return status;
    }
    return is_written(trace, error) ? MISDEAL_OK : MISDEAL_ERROR;
}

misdeal_status misdeal_record_game(const misdeal_record_game_settings *settings, FILE *trace,
                                   misdeal_text *error) {
    misdeal_plugin *plugin = load_game(settings->game, error);
    misdeal_opening opening = {.seed = settings->seed};
    misdeal_match match = {.plugin = plugin,
                           .opening = &opening,
                           .max_moves = settings->max_moves != 0 ? settings->max_moves
                                                                 : MISDEAL_MAX_MOVES_DEFAULT,
                           .timeout = settings->timeout};
    const bool usable =
        plugin != NULL && fill_opening(&opening, plugin, settings->options, error) &&
        (settings->bots == NULL ||
         misdeal_lineup_parse(plugin, settings->bots, &match.lineup, &opening.wishes, error));
    const misdeal_status status = usable ? record(&match, trace, error) : MISDEAL_ERROR;
    misdeal_opening_clear(&opening);
    misdeal_plugin_close(plugin);
    return status;
}

/* ---- Fuzzing ---- */

static misdeal_status fuzz(const misdeal_fuzz_game_settings *settings, const misdeal_plugin *plugin,
                           const misdeal_opening *opening, misdeal_fuzz_game_result *result,
                           misdeal_text *error) {
    if (settings->jobs > MISDEAL_FUZZ_JOB_MAX) {
        misdeal_refuse(error, "a search has %d jobs at most", MISDEAL_FUZZ_JOB_MAX);
        return MISDEAL_ERROR;
    }
    const bool found_by_name = strcasecmp(settings->game, plugin->game.name) == 0;
    const misdeal_fuzz_settings search = {.plugin = plugin,
                                          .plugin_argument = found_by_name ? NULL : settings->game,
                                          .opening = opening,
                                          .seconds = settings->seconds,
                                          .games = settings->games,
                                          .first = settings->first,
                                          .jobs = settings->jobs,
                                          .out = settings->out,
                                          .skipped = settings->skipped,
                                          .timeout = settings->timeout};
    misdeal_fuzz_result outcome;
    const misdeal_status status = misdeal_fuzz(&search, &outcome, error);
    *result = (misdeal_fuzz_game_result){.game_count = outcome.totals.games,
                                         .move_count = outcome.totals.moves,
                                         .finding_count = outcome.totals.findings,
                                         .unchecked = outcome.unchecked};
    if (settings->report != NULL && outcome.findings != NULL) {
        for (size_t index = 0; index < misdeal_findings_count(outcome.findings); index++) {
            const misdeal_finding *finding = misdeal_findings_at(outcome.findings, index);
            settings->report(finding->file, &finding->fault, settings->context);
        }
    }
    misdeal_fuzz_result_clear(&outcome);
    return status;
}

misdeal_status misdeal_fuzz_game(const misdeal_fuzz_game_settings *settings,
                                 misdeal_fuzz_game_result *result, misdeal_text *error) {
    *result = (misdeal_fuzz_game_result){0};
    misdeal_plugin *plugin = load_game(settings->game, error);
    misdeal_opening opening = {.seed = settings->seed};
    const bool usable = plugin != NULL && fill_opening(&opening, plugin, settings->options, error);
    const misdeal_status status =
        usable ? fuzz(settings, plugin, &opening, result, error) : MISDEAL_ERROR;
    misdeal_opening_clear(&opening);
    misdeal_plugin_close(plugin);
    return status;
}

/* ---- Shrinking ---- */

/* Returns the plugin that the first trace of `text` names, or null. */
static misdeal_plugin *load_named_game(const char *text, size_t length,
                                       misdeal_input_error *problem) {
    misdeal_trace trace = {0};
    misdeal_plugin *plugin = NULL;
    if (misdeal_trace_parse(&trace, text, length, NULL, problem)) {
        misdeal_text message = MISDEAL_TEXT(problem->message);
        plugin = misdeal_plugin_load(trace.opening.game, &message);
    }
    misdeal_trace_clear(&trace);
    return plugin;
}

static bool shrink(const char *text, size_t length, const misdeal_shrink_file_settings *settings,
                   FILE *trace, misdeal_input_error *problem) {
    misdeal_text message = MISDEAL_TEXT(problem->message);
    misdeal_plugin *plugin = settings->game != NULL ? misdeal_plugin_load(settings->game, &message)
                                                    : load_named_game(text, length, problem);
    const misdeal_shrink_settings shrinking = {.plugin = plugin,
                                               .ignore_hashes = settings->ignore_hashes,
                                               .skipped = settings->skipped,
                                               .timeout = settings->timeout};
    misdeal_shrunk from_deal = {0};
    misdeal_shrunk scenario = {0};
    const bool shrunk =
        plugin != NULL && misdeal_shrink(text, length, &shrinking, &from_deal, &scenario, problem);
    if (shrunk) {
        fputs(settings->from_deal || scenario.trace == NULL ? from_deal.trace : scenario.trace,
              trace);
    }
    free(from_deal.trace);
    free(scenario.trace);
    misdeal_plugin_close(plugin);
    return shrunk;
}

misdeal_status misdeal_shrink_file(const char *path, const misdeal_shrink_file_settings *settings,
                                   FILE *trace, misdeal_text *error) {
    size_t length = 0;
    char *text = misdeal_file_read(path, MISDEAL_TRACE_FILE_MAX, &length, error);
    if (text == NULL) {
        return MISDEAL_ERROR;
    }
    misdeal_input_error problem = {0};
    const bool shrunk = shrink(text, length, settings, trace, &problem);
    free(text);
    if (!shrunk) {
        misdeal_text_add(error, path);
        if (problem.line != 0) {
            misdeal_text_format(error, ":%" PRIu64, problem.line);
        }
        misdeal_text_format(error, ": %s", problem.message);
    }
    return shrunk && is_written(trace, error) ? MISDEAL_OK : MISDEAL_ERROR;
}
