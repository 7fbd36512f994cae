/* The input is lines for a new MCP server. Each reply must be one line of JSON-RPC. */
#include "common.h"

#include "front/mcp/server.h"

#include <jansson.h>
#include <stdlib.h>

static void check_message(const json_t *message, const char *reply) {
    const json_t *result = json_object_get(message, "result");
    require((result == NULL) != (json_object_get(message, "error") == NULL),
            "a reply needs either a result or an error: %s", reply);
    /* Games run in children, whose deaths show only here. */
    const char *law =
        json_string_value(json_object_get(json_object_get(result, "structuredContent"), "law"));
    require(law == NULL || (strcmp(law, "crash") != 0 && strcmp(law, "hang") != 0),
            "a game died: %s", reply);
}

static void check_reply(const char *reply) {
    json_error_t error;
    json_t *message = json_loads(reply, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
    require(message != NULL && strchr(reply, '\n') == NULL, "a reply is no line of JSON (%s): %s",
            error.text, reply);
    /* The reply to a batch is an array, and never an empty one. */
    if (json_array_size(message) == 0) {
        check_message(message, reply);
    }
    for (size_t index = 0; index < json_array_size(message); index++) {
        check_message(json_array_get(message, index), reply);
    }
    json_decref(message);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    mcp_server *server =
        mcp_server_new(&(mcp_settings){.default_game = tables[0]->plugin->game.name});
    for (size_t start = 0, length = 0; start < size; start += length + 1) {
        const uint8_t *end = memchr(bytes + start, '\n', size - start);
        length = end != NULL ? (size_t)(end - bytes) - start : size - start;
        /* A copy of the exact size, so that reading past the line is noticed. */
        char *line = memcpy(misdeal_allocate(length, 1), bytes + start, length);
        char *reply = mcp_server_answer(server, line, length);
        if (reply != NULL) {
            check_reply(reply);
        }
        free(reply);
        free(line);
    }
    mcp_server_free(server);
    return 0;
}
