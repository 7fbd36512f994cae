/* Setting up a match between bots from the command line. */
#include "front/cli/match.h"
#include "front/cli/verdicts.h"
#include "front/common/output.h"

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
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    if (bots != NULL && !misdeal_lineup_parse(arguments->plugin, bots, &match->lineup,
                                              &arguments->opening.wishes, &error)) {
        cli_error("%s", buffer);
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

misdeal_status cli_match_close(misdeal_match *match, const cli_arguments *arguments,
                               misdeal_status status, const misdeal_fault *fault) {
    if (status == MISDEAL_FAILED) {
        status = cli_keep_finding(arguments, match->history, fault);
    } else if (status == MISDEAL_ERROR) {
        cli_error("%s", fault->message);
    }
    misdeal_history_free(match->history);
    return status;
}
