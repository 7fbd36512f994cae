/* The tool `game_session`: opening, ending and listing games. */
#include "base/plugin_path.h"
#include "front/mcp/setup.h"

static bool has_room(mcp_call *call, const char *id) {
    if (call->games->count == MCP_GAME_MAX) {
        return mcp_fail(call, "End a game first, with command \"end\".",
                        "%d games are open, which is the limit", MCP_GAME_MAX);
    }
    if (id == NULL) {
        return true;
    }
    static const char suggestion[] = "Leave `gameId` out, and one is made up.";
    bool plain = id[0] != '\0' && strlen(id) <= MCP_GAME_ID_MAX;
    for (const char *cursor = id; *cursor != '\0'; cursor++) {
        plain = plain && *cursor >= ' ' && *cursor <= '~';
    }
    if (!plain) {
        return mcp_fail(call, suggestion, "`gameId` must be 1 to %d printable ASCII characters",
                        MCP_GAME_ID_MAX);
    }
    return mcp_games_find(call->games, id) == NULL ||
           mcp_fail(call, suggestion, "a game called '%s' is open already", id);
}

/* Returns the session, whose plugin may have died already; or fails. */
static misdeal_session *start(mcp_call *call, mcp_setup *setup) {
    misdeal_session *session = misdeal_session_new(&setup->settings, &setup->start);
    misdeal_refusal refusal;
    const misdeal_outcome outcome = misdeal_session_start(session, &refusal);
    const uint64_t seats = misdeal_session_standing(session).seat_count;
    if (outcome == MISDEAL_REFUSED) {
        mcp_fail(call, MCP_SEE_GAMES, "%s", refusal.message);
    } else if (outcome == MISDEAL_DONE && mcp_number(call, "numPlayers", seats) != seats) {
        mcp_fail(call, MCP_SEE_GAMES, "this game of %s cannot have %u players",
                 setup->settings.plugin->game.name, (unsigned)mcp_number(call, "numPlayers", 0));
    } else {
        return session;
    }
    misdeal_session_free(session);
    return NULL;
}

static void open_game(mcp_call *call) {
    const char *id = mcp_string(call, "gameId");
    mcp_setup setup = {0};
    misdeal_session *session =
        has_room(call, id) && mcp_setup_read(&setup, call) ? start(call, &setup) : NULL;
    misdeal_trace_clear(&setup.start);
    if (session == NULL) {
        return;
    }
    mcp_game *game = mcp_games_add(call->games, id, setup.settings.plugin, session);
    game->has_secret_seed = setup.has_secret_seed;
    if (mcp_put_scene(call, game, &(mcp_scene_request){.kind = MCP_SCENE_NEW})) {
        mcp_put(call, "gameId", json_string(game->id));
        mcp_put(call, "game", json_string(game->plugin->game.name));
    } else {
        mcp_games_remove(call->games, game);
    }
}

static void end_game(mcp_call *call) {
    mcp_game *game = mcp_game_of(call);
    if (game == NULL) {
        return;
    }
    if (misdeal_session_fault(game->session) == NULL) {
        mcp_put_scene(call, game, &(mcp_scene_request){.kind = MCP_SCENE_ENDED});
    } else {
        mcp_put(call, "finalState", json_null());
        mcp_put(call, "winner", json_null());
    }
    mcp_games_remove(call->games, game);
}

static const char *status_of(const misdeal_session *session) {
    if (misdeal_session_fault(session) != NULL) {
        return "faulted";
    }
    return misdeal_session_standing(session).over ? "over" : "playing";
}

typedef struct catalogue {
    mcp_games *games;
    json_t *entries;
} catalogue;

static json_t *help_json(const char *help) {
    return front_json_text(help != NULL ? help : "");
}

static void add_available(const char *name, const char *file, void *context) {
    (void)file;
    const catalogue *available = context;
    const misdeal_plugin *plugin = mcp_games_plugin(available->games, name, NULL);
    if (plugin == NULL) {
        return;
    }
    json_t *options = json_object();
    for (const misdeal_option *option = plugin->game.options; option->name != NULL; option++) {
        json_object_set_new(options, option->name, help_json(option->help));
    }
    json_t *bots = json_pack("{s:s}", "random", "makes any legal move");
    for (const misdeal_bot *bot = plugin->game.bots; bot->name != NULL; bot++) {
        json_object_set_new(bots, bot->name, help_json(bot->help));
    }
    json_array_append_new(available->entries, json_pack("{s:s, s:o, s:o, s:o}", "game", name,
                                                        "title", help_json(plugin->game.title),
                                                        "options", options, "bots", bots));
}

static void list_games(mcp_call *call) {
    json_t *open = json_array();
    for (size_t index = 0; index < call->games->count; index++) {
        const mcp_game *game = &call->games->open[index];
        json_array_append_new(
            open, json_pack("{s:s, s:s, s:s, s:I}", "gameId", game->id, "game",
                            game->plugin->game.name, "status", status_of(game->session), "moves",
                            (json_int_t)misdeal_session_move_count(game->session)));
    }
    mcp_put(call, "games", open);
    catalogue available = {call->games, json_array()};
    misdeal_plugin_each(add_available, &available);
    mcp_put(call, "availableGames", available.entries);
}

static void run_session(mcp_call *call) {
    const char *command = mcp_string(call, "command");
    mcp_put(call, "command", json_string(command));
    if (strcmp(command, "new") == 0) {
        open_game(call);
    } else if (mcp_refuse_unknown_arguments(
                   call, mcp_games_plugin(call->games, call->games->settings.default_game, NULL))) {
        (strcmp(command, "end") == 0 ? end_game : list_games)(call);
    }
}

static const mcp_parameter parameters[] = {
    {"command", MCP_STRING, "list gives the open games, and those that can be opened",
     .choices = (const char *const[]){"new", "end", "list", NULL}, .required = true},
    {"gameId", MCP_STRING, .description = "end: the game; new: a name for it, by default made up"},
    {"game", MCP_STRING, .description = "new: the name of an installed game"},
    {"seed", MCP_WORD, .description = "new: a number or a word; by default one is drawn"},
    {"options", MCP_OBJECT,
     .description = "new: the game's options, each a string, a number or a list of strings"},
    {"numPlayers", MCP_NATURAL, "new: the number of seats", .minimum = 1,
     .maximum = MISDEAL_SEAT_MAX},
    {"rules", MCP_NATURAL, "new: deal as this revision of the game did", .minimum = 1,
     .maximum = UINT32_MAX},
    {"bots", MCP_STRING,
     .description = "new: who plays from p1 on, such as \"human,random\", where human is the "
                    "caller; by default the caller plays every seat"},
    {"trace", MCP_STRING,
     .description = "new: the text of a trace to go on from, in place of a deal. Its `set` lines "
                    "can give any position"},
    {"at", MCP_NATURAL,
     .description = "new: how many of the trace's moves to make; by default all"},
    {"model", MCP_STRING, .description = "new: who is playing; kept as a comment in the trace"},
    {0}};

const mcp_tool mcp_session_tool = {
    .name = "game_session",
    .description = "Opens, ends or lists games; up to 256 can be open. A new game's answer has its "
                   "gameId, the view of the seat to move and its numbered options. An ended game "
                   "is forgotten, so get its trace first.",
    .parameters = parameters,
    .takes_aliases = true,
    .plain_errors = true,
    .run = run_session,
};
