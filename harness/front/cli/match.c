/* Setting up a match between bots from the command line. */
#include "front/cli/match.h"
#include "front/cli/summaries.h"
#include "front/output/terminal.h"
#include "front/output/verdict.h"

#include <stdlib.h>

cli_flag cli_bot_flag(const char **names) {
    return (cli_flag){"bot", "B[,B...]",
                      "who plays, from p1 on, repeated to fill the seats (default: random); "
                      "`misdeal games GAME` lists the bots",
                      .text = names};
}

cli_flag cli_max_moves_flag(misdeal_match *match) {
    match->max_moves = MISDEAL_MAX_MOVES_DEFAULT;
    return (cli_flag){"max-moves", "N", "stop a game after N moves (default 10000)",
                      .number = &match->max_moves, .maximum = MISDEAL_TRACE_MOVE_MAX};
}

bool cli_match_open(misdeal_match *match, cli_arguments *arguments, const char *bots) {
    if (!cli_load_game(arguments, arguments->operands[0])) {
        return false;
    }
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    if (bots != NULL && !misdeal_lineup_parse(arguments->plugin, bots, &match->lineup,
                                              &arguments->opening.wishes, &error)) {
        cli_fail(&error);
        return false;
    }
    cli_choose_seed(arguments);
    match->plugin = arguments->plugin;
    match->opening = &arguments->opening;
    match->timeout = arguments->timeout;
    match->history = misdeal_history_share(match->plugin, match->max_moves);
    misdeal_catch_stop_signals();
    return true;
}

json_t *cli_match_with_unchecked(const misdeal_match *match, json_t *result) {
    front_set_unchecked(result, misdeal_unchecked_laws(match->plugin, MISDEAL_SKIPPABLE_LAWS));
    return result;
}

/* Writes the history's game as a finding in findings/, says so on standard error, and returns the
 * exit status. */
static misdeal_status keep_finding(const cli_arguments *arguments, const misdeal_history *history,
                                   const misdeal_fault *fault) {
    const misdeal_findings_settings settings = {.plugin = arguments->plugin,
                                                .plugin_argument = arguments->plugin_argument,
                                                .folder = MISDEAL_FINDINGS_FOLDER_DEFAULT,
                                                .skipped = arguments->skipped,
                                                .timeout = arguments->timeout,
                                                .shrink = true};
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    misdeal_findings *findings = misdeal_findings_new(&settings);
    char *trace = misdeal_history_text(history, arguments->plugin, fault);
    const bool written = misdeal_findings_add(findings, trace, fault, &error);
    for (size_t index = 0; index < misdeal_findings_count(findings); index++) {
        cli_note_finding(misdeal_findings_at(findings, index));
    }
    if (misdeal_findings_count(findings) == 0) {
        cli_error("%s: %s", misdeal_law_name(fault->law), fault->message);
        cli_note("The game that led there:\n%s", trace);
    }
    free(trace);
    misdeal_findings_free(findings);
    return written ? MISDEAL_FAILED : cli_fail(&error);
}

misdeal_status cli_match_close(misdeal_match *match, const cli_arguments *arguments,
                               misdeal_status status, const misdeal_fault *fault) {
    if (status == MISDEAL_FAILED) {
        status = keep_finding(arguments, match->history, fault);
    } else if (status == MISDEAL_ERROR) {
        cli_error("%s", fault->message);
    }
    misdeal_history_free(match->history);
    return status;
}
