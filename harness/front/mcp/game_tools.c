/* The tools that play and test. Traces come and go as text alone. */
#include "front/mcp/tools.h"
#include "front/output/verdict.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- game_observe and game_execute ---- */

/* Returns the places of the aliases that a level of detail has. */
static uint32_t places_of(const char *level) {
    const bool full = strcmp(level, "full") == 0;
    return MISDEAL_IN_MINIMAL | (strcmp(level, "minimal") != 0 ? MISDEAL_IN_STANDARD : 0) |
           (full ? MISDEAL_IN_FULL : 0);
}

static void observe(mcp_call *call) {
    const mcp_game *game = mcp_game_of(call);
    if (game == NULL) {
        return;
    }
    const char *level = mcp_string(call, "detail_level");
    level = level != NULL ? level : "standard";
    const uint64_t page = mcp_number(call, "page", 1);
    const uint64_t page_count =
        misdeal_page_count(misdeal_session_standing(game->session).option_count);
    mcp_put(call, "detail_level", json_string(level));
    mcp_view_request request = {MCP_VIEW_OBSERVED, places_of(level), page};
    if (page > page_count) {
        mcp_fail(call, "Ask for a page in that range, or leave `page` out.",
                 "Invalid page: %" PRIu64 ". Valid range is 1-%" PRIu64 ".", page, page_count);
        request.kind = MCP_VIEW_REFUSED;
    }
    mcp_put_view(call, game, &request);
}

static const mcp_parameter observe_parameters[] = {
    {"detail_level", MCP_STRING,
     "how much to add to the view under the game's own names; by default standard",
     .choices = (const char *const[]){"minimal", "standard", "full", NULL}},
    MCP_GAME_ID_PARAMETER,
    {"page", MCP_NATURAL, "which 50 of the options to list; by default the first", .minimum = 1},
    {0}};

const mcp_tool mcp_observe_tool = {
    .name = "game_observe",
    .description = "Shows a game as the seat to move sees it, with its numbered options, 50 to a "
                   "page. In the view, `?` is a card that the seat cannot see.",
    .parameters = observe_parameters,
    .read_only = true,
    .run = observe,
};

static void execute(mcp_call *call) {
    const mcp_game *game = mcp_game_of(call);
    if (game == NULL) {
        return;
    }
    const bool full = mcp_string_is(json_object_get(call->arguments, "return_detail"), "full");
    mcp_view_request request = {MCP_VIEW_MOVED, .detail = full ? places_of("full") : 0};
    misdeal_refusal refusal;
    if (misdeal_session_move(game->session, mcp_string(call, "move"), mcp_string(call, "reasoning"),
                             &refusal) == MISDEAL_REFUSED) {
        mcp_fail(call,
                 refusal.suggestion[0] != '\0'
                     ? refusal.suggestion
                     : "Call game_trace to keep this game, or game_session to open another.",
                 "%s", refusal.message);
        request.kind = MCP_VIEW_REFUSED;
    }
    mcp_put_view(call, game, &request);
}

static const mcp_parameter execute_parameters[] = {
    {"move", MCP_WORD, "an option's command, or its number, as \"2\" or \"select 2\"",
     .required = true},
    MCP_GAME_ID_PARAMETER,
    {"reasoning", MCP_STRING, .description = "why; kept as a comment above the move in the trace"},
    {"return_detail", MCP_STRING, "full adds to gameState all that a full observation has",
     .choices = (const char *const[]){"minimal", "full", NULL}},
    {0}};

const mcp_tool mcp_execute_tool = {
    .name = "game_execute",
    .description =
        "Makes a move for the seat to move, and answers with the next decision: its "
        "seat, that seat's view and the numbered `options`, which are in "
        "`pendingEffect` while a card is asking a question. A refused move changes nothing.",
    .parameters = execute_parameters,
    .run = execute,
};

/* ---- game_trace and game_replay ---- */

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
    mcp_put(call, "moves", front_json_count(misdeal_session_move_count(game->session)));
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
    const misdeal_replay_settings settings = {.ignore_hashes =
                                                  front_flag_at(call->arguments, "ignoreHashes"),
                                              .partial = front_flag_at(call->arguments, "partial"),
                                              .child = {.timeout = call->games->settings.timeout},
                                              .aims = true,
                                              .report = gather,
                                              .context = &gathered};
    const char *trace = mcp_string(call, "trace");
    misdeal_verdict worst;
    if (misdeal_replay_text(trace, strlen(trace), &settings, &worst) == MISDEAL_ERROR) {
        misdeal_text error = MISDEAL_EMPTY_MESSAGE;
        front_describe_verdict("trace", &worst, &error);
        mcp_fail(call, "`trace` is the text itself, from `misdeal 1` on, as game_trace gives it.",
                 "%s", error.bytes);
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
