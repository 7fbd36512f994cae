/* `misdeal mcp`. */
#include "base/plugin_path.h"
#include "front/cli/commands.h"
#include "front/mcp/server.h"
#include "front/output/terminal.h"

#include <errno.h>

static misdeal_status run_mcp(const cli_command *command, cli_arguments *arguments) {
    mcp_settings settings = {.default_game = MISDEAL_DEFAULT_GAME};
    const cli_flag flags[] = {
        {"game", "NAME", "the game of a session that names none (default " MISDEAL_DEFAULT_GAME ")",
         .text = &settings.default_game},
        {"allow-trace", NULL,
         "give the trace of a game against a bot before it is over, though its seed gives the "
         "bot's cards away",
         .on = &settings.allows_traces},
        {0},
    };
    misdeal_status status = MISDEAL_OK;
    if (!cli_parse(command, flags, arguments, &status)) {
        return status;
    }
    if (!misdeal_is_game_name(settings.default_game)) {
        return cli_error(
            "--game takes a game's name, not '%s'; to serve a plugin or an engine of your own, put "
            "its folder in MISDEAL_PLUGIN_PATH",
            settings.default_game);
    }
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    if (!misdeal_plugin_path_is_usable(&error)) {
        return cli_fail(&error);
    }
    settings.timeout = arguments->timeout;
    mcp_server *server = mcp_server_new(&settings);
    mcp_server_run(server, stdin, stdout);
    if (ferror(stdin)) {
        status = cli_error("cannot read standard input: %s", strerror(errno));
    }
    mcp_server_free(server);
    return status;
}

const cli_command cli_mcp_command = {
    .name = "mcp",
    .operands = "",
    .summary = "Serve the games to an MCP client",
    .description =
        "Serves the Model Context Protocol on standard input and output, until the input\n"
        "ends. Its tools open games, play them by numbered options, give their traces and\n"
        "replay traces. An MCP client starts this command itself.",
    .examples = "misdeal mcp\n"
                "MISDEAL_PLUGIN_PATH=build/lib/misdeal misdeal mcp --game NAME",
    .shared_flags = CLI_TIMEOUT,
    .run = run_mcp,
};
