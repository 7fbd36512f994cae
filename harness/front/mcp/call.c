/* What every tool works with: its arguments, its answer and its game. */
#include "front/mcp/tools.h"

#include <stdlib.h>

char *mcp_dump(json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
    return text != NULL ? text : misdeal_copy_string("{}");
}

bool mcp_is_text(const json_t *value) {
    return json_is_string(value) && strlen(json_string_value(value)) == json_string_length(value);
}

bool mcp_string_is(const json_t *value, const char *text) {
    return mcp_is_text(value) && strcmp(json_string_value(value), text) == 0;
}

const char *mcp_string(const mcp_call *call, const char *name) {
    return json_string_value(json_object_get(call->arguments, name));
}

uint64_t mcp_number(const mcp_call *call, const char *name, uint64_t fallback) {
    const json_t *value = json_object_get(call->arguments, name);
    return value != NULL ? (uint64_t)json_integer_value(value) : fallback;
}

void mcp_put(mcp_call *call, const char *name, json_t *value) {
    json_object_set_new(call->answer, name, value);
}

bool mcp_fail(mcp_call *call, const char *suggestion, const char *format, ...) {
    char message[2 * MISDEAL_MESSAGE_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    call->failed = true;
    mcp_put(call, "success", json_false());
    if (call->tool->plain_errors) {
        mcp_put(call, "error", front_json_text(message));
        mcp_put(call, "suggestion", front_json_text(suggestion));
    } else {
        mcp_put(call, "error",
                json_pack("{s:o, s:o}", "message", front_json_text(message), "suggestion",
                          front_json_text(suggestion)));
    }
    return false;
}

static bool is_known(const mcp_tool *tool, const misdeal_plugin *plugin, const char *name,
                     misdeal_nearest *nearest) {
    for (const mcp_parameter *parameter = tool->parameters; parameter->name != NULL; parameter++) {
        if (strcmp(name, parameter->name) == 0) {
            return true;
        }
        misdeal_nearest_offer(nearest, parameter->name);
    }
    for (const misdeal_alias *alias = plugin != NULL ? plugin->game.aliases : NULL;
         alias != NULL && alias->name != NULL; alias++) {
        if (alias->places == MISDEAL_IN_SETUP) {
            if (strcmp(name, alias->name) == 0) {
                return true;
            }
            misdeal_nearest_offer(nearest, alias->name);
        }
    }
    return false;
}

/* A mistyped `gameId` that was ignored would make a move in the wrong game. */
bool mcp_refuse_unknown_arguments(mcp_call *call, const misdeal_plugin *plugin) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(call->arguments, name, value) {
        misdeal_nearest nearest = misdeal_nearest_to(name, strlen(name));
        if (!is_known(call->tool, plugin, name, &nearest)) {
            misdeal_text error = MISDEAL_EMPTY_MESSAGE;
            misdeal_refuse_unknown(&error, "argument", &nearest);
            return mcp_fail(call, MCP_SEE_SCHEMA, "%s", error.bytes);
        }
    }
    return true;
}

mcp_game *mcp_game_of(mcp_call *call) {
    static const char suggestion[] =
        "Call game_session with command \"new\" to open a game, or \"list\" to see those open.";
    const char *id = mcp_string(call, "gameId");
    if (id == NULL && call->stateless) {
        mcp_fail(call, suggestion, "%s needs `gameId`", call->tool->name);
        return NULL;
    }
    mcp_game *game = mcp_games_find(call->games, id);
    if (game != NULL) {
        mcp_put(call, "gameId", json_string(game->id));
    } else if (id != NULL) {
        mcp_fail(call, suggestion, "no open game is called '%.80s'", id);
    } else {
        mcp_fail(call, suggestion, "no game is open");
    }
    return game;
}

bool mcp_put_view(mcp_call *call, const mcp_game *game, const mcp_view_request *request) {
    call->view =
        misdeal_session_describe(game->session, mcp_describe_view, request, sizeof *request);
    if (call->view != NULL) {
        return true;
    }
    const misdeal_fault *fault = misdeal_session_fault(game->session);
    if (fault->law == MISDEAL_NO_LAW) {
        return mcp_fail(call, "Have the adapter mended: `misdeal check NAME.engine` tests it.",
                        "%s", fault->message);
    }
    char *trace = misdeal_session_trace(game->session);
    mcp_fail(call,
             fault->law == MISDEAL_LAW_DETERMINISTIC
                 ? misdeal_determinism_cures
                 : "Keep `trace`, which is the bug report, and open a new game.",
             "the game has ended with a fault of its plugin: %s: %s", misdeal_law_name(fault->law),
             fault->message);
    mcp_put(call, "law", json_string(misdeal_law_name(fault->law)));
    mcp_put(call, "trace", front_json_text(trace));
    free(trace);
    return false;
}
