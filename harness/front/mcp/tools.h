/* Tools: how one is declared, and what it works with during a call. */
#ifndef MISDEAL_MCP_TOOLS_H
#define MISDEAL_MCP_TOOLS_H

#include "front/mcp/games.h"
#include "front/mcp/view.h"
#include "front/output/json.h"

typedef enum mcp_type {
    MCP_STRING,
    MCP_WORD,    /* a string, for which a whole number will do */
    MCP_NATURAL, /* a whole number from `minimum` */
    MCP_BOOLEAN,
    MCP_OBJECT
} mcp_type;

/* The schema and the checks both come from this. A table of them ends with {0}. */
typedef struct mcp_parameter {
    const char *name;
    mcp_type type;
    const char *description;
    const char *const *choices; /* optional; ends with a null pointer */
    bool required;
    bool required_if_stateless;
    json_int_t minimum, maximum; /* a maximum of 0 is no limit */
} mcp_parameter;

typedef struct mcp_call {
    const struct mcp_tool *tool;
    mcp_games *games;
    json_t *arguments; /* those that are declared have their types, and none is null */
    json_t *answer;    /* starts with `success` */
    char *view;        /* further members of the answer, as the text of an object; or null */
    bool stateless;    /* its revision lets nothing but an argument name a game */
    bool failed;
} mcp_call;

typedef struct mcp_tool {
    const char *name;
    const char *description;
    const mcp_parameter *parameters;
    bool read_only;
    /* It also takes the arguments that a plugin declares, so it must refuse unknown ones itself. */
    bool takes_aliases;
    bool plain_errors; /* `error` is a string, and `suggestion` stands beside it */
    void (*run)(mcp_call *call);
} mcp_tool;

extern const mcp_tool mcp_session_tool, mcp_observe_tool, mcp_execute_tool;
extern const mcp_tool mcp_trace_tool, mcp_replay_tool;

/* The parameter that names an open game. */
#define MCP_GAME_ID_PARAMETER                                                                      \
    {                                                                                              \
        "gameId", MCP_STRING, .description = "the game, as game_session named it",                 \
                              .required_if_stateless = true                                        \
    }

/* ---- For the server ---- */

/* Returns the array of `tools/list`, for a revision that is stateless or is not. */
json_t *mcp_tools_list(mcp_games *games, bool stateless);

/* Returns the tool that a JSON string names, or null. */
const mcp_tool *mcp_tool_find(const json_t *name, misdeal_text *error);

/* Runs a tool on `arguments`, which may be null, and returns its answer's text, to free(). */
char *mcp_tool_call(const mcp_tool *tool, mcp_games *games, json_t *arguments, bool stateless,
                    bool *failed);

/* ---- For tools ---- */

/* What to suggest when an argument is wrong. */
#define MCP_SEE_SCHEMA "tools/list gives each tool's arguments."

/* Returns a string argument, or null if it was left out. */
const char *mcp_string(const mcp_call *call, const char *name);

/* Returns a number argument, or `fallback` if it was left out. */
uint64_t mcp_number(const mcp_call *call, const char *name, uint64_t fallback);

/* Adds a member to the answer, and releases `value`. */
void mcp_put(mcp_call *call, const char *name, json_t *value);

/* Makes the answer a failure. Returns false, for use in `return`. */
MISDEAL_PRINTF(3, 4) bool mcp_fail(mcp_call *call, const char *suggestion, const char *format, ...);

/* Fails if an argument is neither the tool's nor an alias of `plugin`, which may be null. */
bool mcp_refuse_unknown_arguments(mcp_call *call, const misdeal_plugin *plugin);

/* Returns the game that the call is about, and names it in the answer; or fails. */
mcp_game *mcp_game_of(mcp_call *call);

/* Adds the game's view to the answer. If its plugin is dead or dies now, fails with the trace. */
bool mcp_put_view(mcp_call *call, const mcp_game *game, const mcp_view_request *request);

/* ---- JSON ---- */

/* Returns a value's text, to free(), and releases the value. */
char *mcp_dump(json_t *value);

/* Returns whether `value`, which may be null, is exactly the string `text`. */
bool mcp_string_is(const json_t *value, const char *text);

/* Returns whether `value` is a string with no NUL in it. */
bool mcp_is_text(const json_t *value);

#endif
