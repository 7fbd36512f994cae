/* The tools that test: `game_trace` and `game_replay`. Traces come and go as text alone. */
#include "front/common/verdict.h"
#include "front/mcp/tools.h"

#include <stdlib.h>

/* Of a text with more traces, all are replayed and counted, but only so many of each status are
 * described. */
enum { VERDICT_MAX = 100 };

static void give_trace(mcp_call *call) {
    const mcp_game *game = mcp_game_of(call);
    if (game == NULL) {
        return;
    }
    if (game->has_secret_seed && misdeal_session_fault(game->session) == NULL &&
        !misdeal_session_standing(game->session).over) {
        mcp_fail(call,
                 "Play the game to its end. To test against a bot, open a game with a `seed` of "
                 "your own, or start the server with --allow-trace.",
                 "the trace is withheld until the game is over, as it gives the bot's cards away");
        return;
    }
    char *trace = misdeal_session_trace(game->session);
    mcp_put(call, "moves", json_integer((json_int_t)misdeal_session_move_count(game->session)));
    mcp_put(call, "trace", front_json_text(trace));
    free(trace);
}

const mcp_tool mcp_trace_tool = {
    .name = "game_trace",
    .description = "Gives an open game's trace: a text that reproduces it, for a bug report or for "
                   "game_replay. Its seed determines every hidden card, so against a bot, if the "
                   "server drew the seed, it may be withheld until the game is over.",
    .parameters = (const mcp_parameter[]){MCP_GAME_ID_PARAMETER, {0}},
    .read_only = true,
    .run = give_trace,
};

typedef struct verdicts {
    json_t *described;
    json_int_t total;
    uint64_t counts[MISDEAL_ERROR + 1]; /* by status */
} verdicts;

static json_t *verdict_json(const misdeal_verdict *verdict) {
    json_t *object = front_verdict_json("", verdict);
    json_object_del(object, "file");
    return object;
}

static void gather(const misdeal_verdict *verdict, void *context) {
    verdicts *gathered = context;
    gathered->total++;
    if (gathered->counts[verdict->status]++ < VERDICT_MAX) {
        json_t *object = verdict_json(verdict);
        json_object_set_new(object, "index", json_integer(verdict->index + 1));
        json_array_append_new(gathered->described, object);
    }
}

static void replay(mcp_call *call) {
    verdicts gathered = {.described = json_array()};
    const misdeal_replay_settings settings = {
        .ignore_hashes = json_is_true(json_object_get(call->arguments, "ignoreHashes")),
        .partial = json_is_true(json_object_get(call->arguments, "partial")),
        .child = {.timeout = call->games->settings.timeout},
        .report = gather,
        .context = &gathered};
    const char *trace = mcp_string(call, "trace");
    misdeal_verdict worst;
    if (misdeal_replay_text(trace, strlen(trace), &settings, &worst) == MISDEAL_ERROR) {
        char buffer[MISDEAL_MESSAGE_MAX];
        misdeal_text error = MISDEAL_TEXT(buffer);
        front_describe_verdict("trace", &worst, &error);
        mcp_fail(call, "`trace` is the text itself, from `misdeal 1` on, as game_trace gives it.",
                 "%s", buffer);
    }
    json_object_update_new(call->answer, verdict_json(&worst));
    mcp_put(call, "traceCount", json_integer(gathered.total));
    mcp_put(call, "traces", gathered.described);
}

static const mcp_parameter replay_parameters[] = {
    {"trace", MCP_STRING, "the text of one or more traces; never a path", .required = true},
    {"ignoreHashes", MCP_BOOLEAN, .description = "go past hashes and `saw` lines that differ"},
    {"partial", MCP_BOOLEAN, .description = "accept a recording that lacks its `end`"},
    {0}};

const mcp_tool mcp_replay_tool = {
    .name = "game_replay",
    .description =
        "Replays a trace, checking its hashes, its checks and every law. `status` is ok or failed; "
        "a failure has its line, law and message. A typed test is a trace too: the lines "
        "`misdeal 1` and `game NAME`, any `option NAME = VALUE` and `set PATH = VALUE`, then "
        "`p1 MOVE`, `expect PATH = VALUE` and `reject p1 MOVE`. Paths are the keys of a view.",
    .parameters = replay_parameters,
    .read_only = true,
    .run = replay,
};
