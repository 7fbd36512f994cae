/* The tools that play: `game_observe` and `game_execute`. */
#include "front/mcp/tools.h"

#include <inttypes.h>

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
    mcp_scene_request request = {MCP_SCENE_OBSERVED, places_of(level), page};
    if (page > page_count) {
        mcp_fail(call, "Ask for a page in that range, or leave `page` out.",
                 "Invalid page: %" PRIu64 ". Valid range is 1-%" PRIu64 ".", page, page_count);
        request.kind = MCP_SCENE_REFUSED;
    }
    mcp_put_scene(call, game, &request);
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
    mcp_scene_request request = {MCP_SCENE_MOVED, .detail = full ? places_of("full") : 0};
    misdeal_refusal refusal;
    if (misdeal_session_move(game->session, mcp_string(call, "move"), mcp_string(call, "reasoning"),
                             &refusal) == MISDEAL_REFUSED) {
        mcp_fail(call,
                 refusal.suggestion[0] != '\0'
                     ? refusal.suggestion
                     : "Call game_trace to keep this game, or game_session to open another.",
                 "%s", refusal.message);
        request.kind = MCP_SCENE_REFUSED;
    }
    mcp_put_scene(call, game, &request);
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
