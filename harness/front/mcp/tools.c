/* The tools: listing them with their schemas, and calling one once its arguments are checked. */
#include "front/mcp/tools.h"

#include <stdlib.h>

static const mcp_tool *const tools[] = {&mcp_session_tool, &mcp_observe_tool, &mcp_execute_tool,
                                        &mcp_trace_tool,   &mcp_replay_tool,  NULL};

static const char *const type_names[] = {[MCP_STRING] = "string",
                                         [MCP_WORD] = "string",
                                         [MCP_NATURAL] = "integer",
                                         [MCP_BOOLEAN] = "boolean",
                                         [MCP_OBJECT] = "object"};

/* ---- Schemas ---- */

static json_t *parameter_schema(const mcp_parameter *parameter) {
    json_t *schema = json_pack("{s:s, s:s}", "type", type_names[parameter->type], "description",
                               parameter->description);
    if (parameter->choices != NULL) {
        json_t *choices = json_array();
        for (const char *const *choice = parameter->choices; *choice != NULL; choice++) {
            json_array_append_new(choices, json_string(*choice));
        }
        json_object_set_new(schema, "enum", choices);
    }
    if (parameter->type == MCP_NATURAL) {
        json_object_set_new(schema, "minimum", json_integer(parameter->minimum));
    }
    if (parameter->maximum != 0) {
        json_object_set_new(schema, "maximum", json_integer(parameter->maximum));
    }
    return schema;
}

/* Adds what depends on the default game, if that is installed. */
static void add_default_game(mcp_games *games, json_t *properties) {
    const misdeal_plugin *plugin = mcp_games_plugin(games, games->settings.default_game, NULL);
    if (plugin == NULL) {
        return;
    }
    json_object_set_new(json_object_get(properties, "game"), "default",
                        json_string(games->settings.default_game));
    for (const misdeal_alias *alias = plugin->game.aliases; alias->name != NULL; alias++) {
        if (alias->places != MISDEAL_IN_SETUP || json_object_get(properties, alias->name) != NULL) {
            continue;
        }
        json_t *schema = json_pack("{s:s}", "type", "string");
        if (alias->form == MISDEAL_AS_LIST) {
            schema = json_pack("{s:s, s:o}", "type", "array", "items", schema);
        }
        char *help = misdeal_format_string("new, for %s: %s", plugin->game.name,
                                           alias->help != NULL ? alias->help : alias->path);
        json_object_set_new(schema, "description", front_json_text(help));
        json_object_set_new(properties, alias->name, schema);
        free(help);
    }
}

static json_t *describe_tool(const mcp_tool *tool, mcp_games *games, bool stateless) {
    json_t *properties = json_object();
    json_t *required = json_array();
    for (const mcp_parameter *parameter = tool->parameters; parameter->name != NULL; parameter++) {
        json_object_set_new(properties, parameter->name, parameter_schema(parameter));
        if (parameter->required || (stateless && parameter->required_if_stateless)) {
            json_array_append_new(required, json_string(parameter->name));
        }
    }
    if (tool->takes_aliases) {
        add_default_game(games, properties);
    }
    return json_pack("{s:s, s:s, s:{s:s, s:o, s:o}, s:{s:b, s:b}}", "name", tool->name,
                     "description", tool->description, "inputSchema", "type", "object",
                     "properties", properties, "required", required, "annotations", "readOnlyHint",
                     tool->read_only, "openWorldHint", false);
}

json_t *mcp_tools_list(mcp_games *games, bool stateless) {
    json_t *list = json_array();
    for (const mcp_tool *const *tool = tools; *tool != NULL; tool++) {
        json_array_append_new(list, describe_tool(*tool, games, stateless));
    }
    return list;
}

const mcp_tool *mcp_tool_find(const json_t *name, misdeal_text *error) {
    misdeal_nearest nearest =
        misdeal_nearest_to(json_string_value(name), strlen(json_string_value(name)));
    for (const mcp_tool *const *tool = tools; *tool != NULL; tool++) {
        if (mcp_string_is(name, (*tool)->name)) {
            return *tool;
        }
        misdeal_nearest_offer(&nearest, (*tool)->name);
    }
    misdeal_refuse_unknown(error, "tool", &nearest);
    return NULL;
}

/* ---- Arguments ---- */

static bool check_choice(mcp_call *call, const mcp_parameter *parameter, const json_t *value) {
    misdeal_text choices = MISDEAL_EMPTY_MESSAGE;
    for (const char *const *choice = parameter->choices; *choice != NULL; choice++) {
        if (mcp_string_is(value, *choice)) {
            return true;
        }
        misdeal_text_format(&choices, "%s%s", choices.length > 0 ? ", " : "", *choice);
    }
    return mcp_fail(call, MCP_SEE_SCHEMA, "`%s` must be one of %s", parameter->name, choices.bytes);
}

static bool check_number(mcp_call *call, const mcp_parameter *parameter, const json_t *value) {
    const json_int_t number = json_integer_value(value);
    if (json_is_integer(value) && number >= parameter->minimum &&
        (parameter->maximum == 0 || number <= parameter->maximum)) {
        return true;
    }
    char buffer[MISDEAL_FAULT_NAME_MAX];
    misdeal_text range = MISDEAL_TEXT(buffer);
    misdeal_text_format(&range, "%" JSON_INTEGER_FORMAT, parameter->minimum);
    if (parameter->maximum != 0) {
        misdeal_text_format(&range, " to %" JSON_INTEGER_FORMAT, parameter->maximum);
    }
    return mcp_fail(call, MCP_SEE_SCHEMA, "`%s` must be a whole number from %s", parameter->name,
                    buffer);
}

static bool check_argument(mcp_call *call, const mcp_parameter *parameter) {
    const json_t *value = json_object_get(call->arguments, parameter->name);
    if (value == NULL) {
        return !parameter->required ||
               mcp_fail(call, MCP_SEE_SCHEMA, "%s needs `%s`", call->tool->name, parameter->name);
    }
    if (parameter->choices != NULL) {
        return check_choice(call, parameter, value);
    }
    if (parameter->type == MCP_NATURAL) {
        return check_number(call, parameter, value);
    }
    if (parameter->type == MCP_WORD && json_is_integer(value)) {
        json_object_set_new(call->arguments, parameter->name,
                            json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(value)));
        return true;
    }
    const bool fits = parameter->type == MCP_BOOLEAN  ? json_is_boolean(value)
                      : parameter->type == MCP_OBJECT ? json_is_object(value)
                                                      : mcp_is_text(value);
    return fits || mcp_fail(call, MCP_SEE_SCHEMA, "`%s` must be of type %s%s", parameter->name,
                            type_names[parameter->type],
                            json_is_string(value) && !mcp_is_text(value) ? ", without a NUL" : "");
}

static bool check_arguments(mcp_call *call) {
    const mcp_tool *tool = call->tool;
    bool sound = tool->takes_aliases || mcp_refuse_unknown_arguments(call, NULL);
    for (const mcp_parameter *parameter = tool->parameters; sound && parameter->name != NULL;
         parameter++) {
        sound = check_argument(call, parameter);
    }
    return sound;
}

/* Some clients send null for each argument that they leave out. */
static json_t *without_nulls(json_t *arguments) {
    json_t *given = json_object();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(arguments, name, value) {
        if (!json_is_null(value)) {
            json_object_set(given, name, value);
        }
    }
    return given;
}

char *mcp_tool_call(const mcp_tool *tool, mcp_games *games, json_t *arguments, bool stateless,
                    bool *failed) {
    mcp_call call = {.tool = tool,
                     .games = games,
                     .stateless = stateless,
                     .arguments = without_nulls(arguments),
                     .answer = json_pack("{s:b}", "success", true)};
    if (check_arguments(&call)) {
        tool->run(&call);
    }
    json_decref(call.arguments);
    *failed = call.failed;
    char *answer = mcp_dump(call.answer);
    if (call.view == NULL) {
        return answer;
    }
    /* Two objects, neither empty, become one. */
    const size_t length = strlen(answer);
    const size_t view_size = strlen(call.view) + 1;
    answer = misdeal_reallocate(answer, length - 1 + view_size, 1);
    memcpy(answer + length - 1, call.view, view_size);
    answer[length - 1] = ',';
    free(call.view);
    return answer;
}
