/* JSON-RPC, and the two eras of MCP: the one that opens with `initialize`, and the stateless one in
 * which each request names its revision. */
#include "base/files.h"
#include "front/mcp/tools.h"

#include <math.h>
#include <stdlib.h>

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    UNSUPPORTED_VERSION = -32022
};

/* The tools are the same for as long as the server runs. */
enum { CACHE_MILLISECONDS = 60 * 60 * 1000 };

#define VERSION_KEY "io.modelcontextprotocol/protocolVersion"
#define CAPABILITIES_KEY "io.modelcontextprotocol/clientCapabilities"
#define SERVER_KEY "io.modelcontextprotocol/serverInfo"

static const char stateless_version[] = "2026-07-28";
static const char batching_version[] = "2025-03-26"; /* the only one that has batches */
/* Newest first. */
static const char *const handshake_versions[] = {"2025-11-25", "2025-06-18", batching_version,
                                                 "2024-11-05", NULL};
static const char first_structured_version[] = "2025-06-18";

static const char instructions[] =
    "Plays and tests card games. Open one with game_session. Each answer has the view of the seat "
    "to move and its numbered options; pass a number or a command to game_execute. game_trace "
    "gives the game as a text that reproduces it, and game_replay checks such a text.";

struct mcp_server {
    mcp_games games;
    const char *handshake_version; /* null until `initialize` */
};

typedef struct request {
    json_t *id;     /* null if it could not be read */
    json_t *params; /* may be null */
    const char *version;
} request;

mcp_server *mcp_server_new(const mcp_settings *settings) {
    mcp_server *server = misdeal_allocate(1, sizeof *server);
    server->games.settings = *settings;
    return server;
}

void mcp_server_free(mcp_server *server) {
    mcp_games_clear(&server->games);
    free(server);
}

/* ---- Replies ---- */

static char *fail_with_data(json_t *id, int code, const char *message, json_t *data) {
    return mcp_dump(json_pack("{s:s, s:O*, s:{s:i, s:o, s:o*}}", "jsonrpc", "2.0", "id", id,
                              "error", "code", code, "message", front_json_text(message), "data",
                              data));
}

MISDEAL_PRINTF(3, 4) static char *fail(json_t *id, int code, const char *format, ...) {
    char message[MISDEAL_MESSAGE_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return fail_with_data(id, code, message, NULL);
}

static json_t *server_info(void) {
    return json_pack("{s:s, s:s}", "name", "misdeal", "version", misdeal_version());
}

/* Returns a result's reply, to free(), but for its last two braces. Releases `result`. */
static char *begin_success(const request *asked, json_t *result) {
    if (asked->version == stateless_version) {
        json_object_update_new(result, json_pack("{s:s, s:{s:o}}", "resultType", "complete",
                                                 "_meta", SERVER_KEY, server_info()));
    }
    char *reply =
        mcp_dump(json_pack("{s:s, s:O, s:o}", "jsonrpc", "2.0", "id", asked->id, "result", result));
    reply[strlen(reply) - strlen("}}")] = '\0';
    return reply;
}

static char *succeed(const request *asked, json_t *result) {
    char *beginning = begin_success(asked, result);
    char *reply = misdeal_format_string("%s}}", beginning);
    free(beginning);
    return reply;
}

/* Returns the reply that holds a tool's answer, as a text and, where the revision has that, as an
 * object. The answer is long and is JSON already, so it is copied in rather than parsed and written
 * again; and as it has no control code, only two characters need escaping. If Jansson
 * escapes it, the response to a move with 32 options takes 11% more CPU time. */
static char *succeed_with_answer(const request *asked, const char *answer, bool failed) {
    static const char before_text[] = ",\"content\":[{\"type\":\"text\",\"text\":\"";
    static const char before_object[] = ",\"structuredContent\":";
    char *reply = begin_success(asked, json_pack("{s:b}", "isError", failed));
    const size_t begun = strlen(reply);
    reply = misdeal_reallocate(reply,
                               begun + sizeof before_text + sizeof before_object +
                                   3 * strlen(answer) + sizeof "\"}]}}",
                               1);
    char *end = stpcpy(reply + begun, before_text);
    for (const char *cursor = answer; *cursor != '\0'; cursor++) {
        if (*cursor == '"' || *cursor == '\\') {
            *end++ = '\\';
        }
        *end++ = *cursor;
    }
    end = stpcpy(end, "\"}]");
    if (strcmp(asked->version, first_structured_version) >= 0) {
        end = stpcpy(stpcpy(end, before_object), answer);
    }
    stpcpy(end, "}}");
    return reply;
}

static char *succeed_cacheably(const request *asked, json_t *result) {
    if (asked->version == stateless_version) {
        json_object_update_new(
            result, json_pack("{s:i, s:s}", "ttlMs", CACHE_MILLISECONDS, "cacheScope", "private"));
    }
    return succeed(asked, result);
}

/* ---- Methods ---- */

static char *initialize(mcp_server *server, const request *asked) {
    const json_t *wanted = json_object_get(asked->params, "protocolVersion");
    if (!json_is_string(wanted)) {
        return fail(asked->id, INVALID_PARAMS, "initialize needs `protocolVersion`, a string");
    }
    server->handshake_version = handshake_versions[0];
    for (const char *const *version = handshake_versions; *version != NULL; version++) {
        if (mcp_string_is(wanted, *version)) {
            server->handshake_version = *version;
        }
    }
    return succeed(asked, json_pack("{s:s, s:{s:{}}, s:o, s:s}", "protocolVersion",
                                    server->handshake_version, "capabilities", "tools",
                                    "serverInfo", server_info(), "instructions", instructions));
}

static char *discover(mcp_server *server, const request *asked) {
    (void)server;
    return succeed_cacheably(asked, json_pack("{s:[s], s:{s:{}}, s:s}", "supportedVersions",
                                              stateless_version, "capabilities", "tools",
                                              "instructions", instructions));
}

static char *list_tools(mcp_server *server, const request *asked) {
    json_t *tools = mcp_tools_list(&server->games, asked->version == stateless_version);
    return succeed_cacheably(asked, json_pack("{s:o}", "tools", tools));
}

static char *call_tool(mcp_server *server, const request *asked) {
    const json_t *name = json_object_get(asked->params, "name");
    json_t *arguments = json_object_get(asked->params, "arguments");
    if (!json_is_string(name) ||
        !(arguments == NULL || json_is_null(arguments) || json_is_object(arguments))) {
        return fail(asked->id, INVALID_PARAMS,
                    "tools/call needs `name`, a string, and takes `arguments`, an object");
    }
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    const mcp_tool *tool = mcp_tool_find(name, &error);
    if (tool == NULL) {
        return fail(asked->id, INVALID_PARAMS, "%s", error.bytes);
    }
    bool failed = false;
    char *answer = mcp_tool_call(tool, &server->games, arguments,
                                 asked->version == stateless_version, &failed);
    char *reply = succeed_with_answer(asked, answer, failed);
    free(answer);
    return reply;
}

/* ---- Requests ---- */

/* Settles which revision the request is in. Returns null, or else the reply that refuses it. */
static char *settle_version(const mcp_server *server, request *asked, bool needs_meta) {
    const json_t *meta = json_object_get(asked->params, "_meta");
    json_t *version = json_object_get(meta, VERSION_KEY);
    const json_t *capabilities = json_object_get(meta, CAPABILITIES_KEY);
    if (version == NULL && capabilities == NULL && !needs_meta) {
        asked->version = server->handshake_version;
        return NULL;
    }
    if (json_is_string(version) && !mcp_string_is(version, stateless_version)) {
        return fail_with_data(
            asked->id, UNSUPPORTED_VERSION, "Unsupported protocol version",
            json_pack("{s:[s], s:O}", "supported", stateless_version, "requested", version));
    }
    if (!json_is_string(version) || !json_is_object(capabilities)) {
        return fail(asked->id, INVALID_PARAMS,
                    "`params._meta` needs " VERSION_KEY " and " CAPABILITIES_KEY
                    "; or, for an older revision, send `initialize` first");
    }
    asked->version = stateless_version;
    return NULL;
}

static char *ping(mcp_server *server, const request *asked) {
    (void)server;
    return asked->version == stateless_version
               ? fail(asked->id, METHOD_NOT_FOUND, "%s has no ping", stateless_version)
               : succeed(asked, json_object());
}

static char *dispatch(mcp_server *server, const json_t *name, request *asked) {
    const bool greeted = server->handshake_version != NULL;
    const struct {
        const char *name;
        char *(*serve)(mcp_server *server, const request *asked);
        bool needs_meta;
    } methods[] = {{"ping", ping, false},
                   {"server/discover", discover, true},
                   {"tools/list", list_tools, !greeted},
                   {"tools/call", call_tool, !greeted}};
    if (mcp_string_is(name, "initialize")) {
        return initialize(server, asked);
    }
    for (size_t index = 0; index < sizeof methods / sizeof *methods; index++) {
        if (mcp_string_is(name, methods[index].name)) {
            char *refusal = settle_version(server, asked, methods[index].needs_meta);
            return refusal != NULL ? refusal : methods[index].serve(server, asked);
        }
    }
    return fail(asked->id, METHOD_NOT_FOUND, "unknown method '%.100s'", json_string_value(name));
}

static bool nests_within(json_t *value, int levels) {
    if (!json_is_object(value) && !json_is_array(value)) {
        return true;
    }
    bool within = levels > 0;
    for (size_t index = 0; within && index < json_array_size(value); index++) {
        within = nests_within(json_array_get(value, index), levels - 1);
    }
    for (void *member = json_object_iter(value); within && member != NULL;
         member = json_object_iter_next(value, member)) {
        within = nests_within(json_object_iter_value(member), levels - 1);
    }
    return within;
}

/* To JSON Schema 3.0 is the integer 3, and some clients write every number so. Returns `value` with
 * each such number made an integer, unless it is too large to be exact, and releases `value`. */
static json_t *with_whole_numbers(json_t *value) {
    static const double exact_max = 0x1p53;
    const double number = json_real_value(value);
    if (json_is_real(value) && fabs(number) < exact_max && number == trunc(number)) {
        json_decref(value);
        return json_integer((json_int_t)number);
    }
    for (size_t index = 0; index < json_array_size(value); index++) {
        json_array_set_new(value, index,
                           with_whole_numbers(json_incref(json_array_get(value, index))));
    }
    for (void *member = json_object_iter(value); member != NULL;
         member = json_object_iter_next(value, member)) {
        json_object_iter_set_new(value, member,
                                 with_whole_numbers(json_incref(json_object_iter_value(member))));
    }
    return value;
}

static char *answer_message(mcp_server *server, json_t *message, bool is_in_batch) {
    if (!json_is_object(message)) {
        return fail(NULL, INVALID_REQUEST, "a message must be an object");
    }
    json_t *id = json_object_get(message, "id");
    const json_t *method = json_object_get(message, "method");
    const bool is_reply = method == NULL && (json_object_get(message, "result") != NULL ||
                                             json_object_get(message, "error") != NULL);
    /* Each request is finished before the next is read, so not even a cancellation needs action. */
    if (is_reply || (id == NULL && json_is_string(method))) {
        return NULL;
    }
    request asked = {.id = json_is_string(id) || json_is_integer(id) ? id : NULL,
                     .params = json_object_get(message, "params")};
    if (asked.id == NULL || !json_is_string(method) ||
        !mcp_string_is(json_object_get(message, "jsonrpc"), "2.0")) {
        return fail(asked.id, INVALID_REQUEST,
                    "a request needs `jsonrpc` \"2.0\", a string or integer `id`, and `method`");
    }
    if (!nests_within(message, MCP_DEPTH_MAX)) {
        return fail(id, INVALID_REQUEST, "the message is nested deeper than the limit of %d levels",
                    MCP_DEPTH_MAX);
    }
    if (asked.params != NULL && !json_is_object(asked.params)) {
        return fail(id, INVALID_PARAMS, "`params` must be an object");
    }
    if (is_in_batch && mcp_string_is(method, "initialize")) {
        return fail(id, INVALID_REQUEST, "`initialize` must not be part of a batch");
    }
    return dispatch(server, method, &asked);
}

/* Returns the array of the replies that `answer` gives, to free(); or null if none is due. */
static char *answer_batch(mcp_server *server, json_t *batch,
                          char *(*answer)(mcp_server *server, json_t *message, bool is_in_batch)) {
    if (server->handshake_version != batching_version) {
        return fail(NULL, INVALID_REQUEST, "only revision %s has batches", batching_version);
    }
    if (json_array_size(batch) == 0 || json_array_size(batch) > MCP_BATCH_MAX) {
        return fail(NULL, INVALID_REQUEST, "a batch has from 1 to the limit of %d messages",
                    MCP_BATCH_MAX);
    }
    char *replies = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&replies, &length);
    bool is_due = false;
    for (size_t index = 0; index < json_array_size(batch); index++) {
        char *reply = answer(server, json_array_get(batch, index), true);
        if (reply != NULL) {
            fprintf(stream, "%c%s", is_due ? ',' : '[', reply);
            is_due = true;
        }
        free(reply);
    }
    fputc(']', stream);
    fclose(stream);
    if (!is_due) {
        free(replies);
        return NULL;
    }
    return replies;
}

static bool is_blank(const char *bytes, size_t length) {
    while (length > 0 && (*bytes == ' ' || *bytes == '\t' || *bytes == '\r')) {
        bytes++;
        length--;
    }
    return length == 0;
}

/* A 64-bit seed that is sent as a number is sound JSON, and its sender waits for an `id`. */
static char *refuse_large_number(mcp_server *server, json_t *message, bool is_in_batch) {
    (void)server;
    json_t *id = json_object_get(message, "id");
    const bool has_id = json_is_string(id) || json_is_integer(id);
    if (!has_id && is_in_batch) {
        return NULL;
    }
    return fail(has_id ? id : NULL, INVALID_PARAMS, "a number%s is too large; send it as a string",
                is_in_batch ? " in the batch" : "");
}

/* Returns whether `text` starts with the escape of a surrogate whose second digit is in `digits`.
 */
static bool is_surrogate(const char *text, const char *digits) {
    return strncmp(text, "\\u", 2) == 0 && misdeal_lower(text[2]) == 'd' && text[3] != '\0' &&
           strchr(digits, misdeal_lower(text[3])) != NULL &&
           strspn(text + 4, "0123456789abcdefABCDEF") >= 2;
}

/* JavaScript escapes half a surrogate pair, as is left where a text was cut short. That is sound
 * JSON, whose sender waits for an `id`, but Jansson refuses it. Here it reads as U+FFFD. */
static json_t *load_with_whole_characters(const char *bytes, size_t length, json_error_t *error) {
    static const char replacement[] = {'\\', 'u', 'F', 'F', 'F', 'D'};
    char *copy = memcpy(misdeal_allocate(length + 1, 1), bytes, length);
    for (char *escape = strchr(copy, '\\'); escape != NULL && escape[1] != '\0';
         escape = strchr(escape + 2, '\\')) {
        if (is_surrogate(escape, "89ab") && is_surrogate(escape + sizeof replacement, "cdef")) {
            escape += sizeof replacement;
        } else if (is_surrogate(escape, "89abcdef")) {
            memcpy(escape, replacement, sizeof replacement);
        }
    }
    /* A NUL in a string is for the tool to refuse: a parse error has no id to wake its caller. */
    json_t *message = json_loadb(copy, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, error);
    free(copy);
    return message;
}

char *mcp_server_answer(mcp_server *server, const char *bytes, size_t length) {
    if (length > MCP_LINE_MAX) {
        return fail(NULL, INVALID_REQUEST, "the line is longer than the limit of 4 MiB");
    }
    const size_t start = front_json_start(bytes, length);
    bytes += start;
    length -= start;
    if (is_blank(bytes, length)) {
        return NULL;
    }
    if (front_json_has_too_many_values(bytes, length)) {
        return fail(NULL, INVALID_REQUEST, "the message has more values than the limit of %d",
                    FRONT_JSON_VALUE_MAX);
    }
    json_error_t error;
    json_t *message = load_with_whole_characters(bytes, length, &error);
    const bool overflows =
        message == NULL && json_error_code(&error) == json_error_numeric_overflow;
    if (message == NULL && !overflows) {
        return fail(NULL, PARSE_ERROR, "malformed JSON at byte %d: %s", error.position, error.text);
    }
    if (overflows) {
        message = json_loadb(bytes, length, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
    }
    message = with_whole_numbers(message);
    char *(*answer)(mcp_server *, json_t *, bool) =
        overflows ? refuse_large_number : answer_message;
    char *reply = json_is_array(message) ? answer_batch(server, message, answer)
                                         : answer(server, message, false);
    json_decref(message);
    return reply;
}

void mcp_server_run(mcp_server *server, FILE *input, FILE *output) {
    char *line = misdeal_allocate(MCP_LINE_MAX + 1, 1);
    for (size_t length = 0;
         !ferror(output) && misdeal_read_line(input, line, MCP_LINE_MAX, &length);) {
        char *reply = mcp_server_answer(server, line, length);
        if (reply != NULL) {
            fputs(reply, output);
            fputc('\n', output);
            fflush(output);
            free(reply);
        }
    }
    free(line);
}
