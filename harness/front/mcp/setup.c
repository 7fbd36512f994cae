/* Reading the arguments of a new game: a deal with its options, or a trace to go on from. */
#include "front/mcp/setup.h"
#include "front/common/verdict.h"
#include "run/options.h"

#include <stdlib.h>

/* ---- Options ---- */

static bool write_scalar(const json_t *value, FILE *stream) {
    if (json_is_integer(value)) {
        fprintf(stream, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_boolean(value)) {
        fputs(json_is_true(value) ? "yes" : "no", stream);
    } else if (mcp_is_text(value)) {
        fputs(json_string_value(value), stream);
    } else {
        return false;
    }
    return true;
}

/* Returns an option's value as a trace would have it, to free(); or null. */
static char *option_text(const char *name, const json_t *value, misdeal_text *error) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&bytes, &length);
    bool plain = json_is_array(value) || write_scalar(value, stream);
    for (size_t index = 0; plain && index < json_array_size(value); index++) {
        fputs(index > 0 ? ", " : "", stream);
        plain = write_scalar(json_array_get(value, index), stream);
    }
    fclose(stream);
    misdeal_input_error problem = {.message = "it must be a string, a number or a list of those"};
    char *text = plain ? misdeal_typed_text(bytes, length, &problem) : NULL;
    free(bytes);
    if (text == NULL) {
        misdeal_refuse(error, "`%.80s`: %s", name, problem.message);
    }
    return text;
}

static bool add_options(misdeal_opening *opening, json_t *options, misdeal_text *error) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(options, name, value) {
        char *text = option_text(name, value, error);
        if (text == NULL) {
            return false;
        }
        misdeal_assignments_add(&opening->options, name, text, 0);
        free(text);
    }
    return true;
}

/* ---- Arguments that a plugin declares ---- */

enum { TRANSLATED, UNTRANSLATABLE };

typedef struct translation {
    const misdeal_alias *alias;
    misdeal_setup setup;
    char *text; /* the argument; afterwards the option's value, or the reason */
    bool translated;
} translation;

static void translate_in_child(void *context) {
    const translation *job = context;
    char value_buffer[MISDEAL_VALUE_TEXT_MAX];
    char reason_buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text value = MISDEAL_TEXT(value_buffer);
    misdeal_text reason = MISDEAL_TEXT(reason_buffer);
    if (misdeal_call_translate_alias(job->alias, job->text, &job->setup, &value, &reason)) {
        misdeal_send_to_parent(TRANSLATED, value.bytes, value.length);
    } else {
        misdeal_send_to_parent(UNTRANSLATABLE, reason.bytes, reason.length);
    }
}

static void receive_translation(const misdeal_message *message, void *context) {
    translation *job = context;
    free(job->text);
    job->text = misdeal_copy_string(message->bytes);
    job->translated = message->kind == TRANSLATED;
}

static bool is_given(const misdeal_opening *opening, const char *option) {
    for (size_t index = 0; index < opening->options.count; index++) {
        if (strcasecmp(opening->options.items[index].name, option) == 0) {
            return true;
        }
    }
    return false;
}

static bool add_alias(mcp_setup *setup, const misdeal_alias *alias, const json_t *argument,
                      misdeal_text *error) {
    misdeal_opening *opening = &setup->start.opening;
    translation job = {.alias = alias,
                       .setup = misdeal_opening_setup(opening, setup->settings.plugin),
                       .text = option_text(alias->name, argument, error),
                       .translated = alias->translate == NULL};
    if (job.text == NULL) {
        return false;
    }
    const misdeal_child_settings child = {.timeout = setup->settings.timeout};
    misdeal_fault fault;
    const bool survived =
        job.translated || misdeal_isolate(translate_in_child, receive_translation, &job, &child,
                                          &fault) == MISDEAL_ISOLATION_FINISHED;
    if (!survived || !job.translated) {
        misdeal_refuse(error, "`%s`: %s", alias->name, survived ? job.text : fault.message);
    } else if (job.text[0] != '\0' && !is_given(opening, alias->path)) {
        misdeal_assignments_add(&opening->options, alias->path, job.text, 0);
    }
    free(job.text);
    return survived && job.translated;
}

static bool add_aliases(mcp_setup *setup, const mcp_call *call, misdeal_text *error) {
    const misdeal_alias *alias = setup->settings.plugin->game.aliases;
    for (; alias->name != NULL; alias++) {
        const json_t *argument = json_object_get(call->arguments, alias->name);
        if (alias->places == MISDEAL_IN_SETUP && argument != NULL &&
            !add_alias(setup, alias, argument, error)) {
            return false;
        }
    }
    return true;
}

/* ---- The two ways to start ---- */

static bool seat_players(mcp_setup *setup, const mcp_call *call, misdeal_text *error) {
    const char *bots = mcp_string(call, "bots");
    return bots == NULL ||
           misdeal_seating_parse(setup->settings.plugin, bots, &setup->settings.seating,
                                 &setup->start.opening.wishes, error);
}

/* Whoever plays every seat or none, or chose the seed, has nothing to learn from it. */
static bool plays_against_bot(const misdeal_seating *seating) {
    return seating->humans != 0 &&
           (uint32_t)__builtin_popcount(seating->humans) < seating->lineup.count;
}

static bool read_deal(mcp_setup *setup, mcp_call *call, misdeal_text *error) {
    misdeal_opening *opening = &setup->start.opening;
    const char *game = mcp_string(call, "game");
    const misdeal_plugin *plugin = mcp_games_plugin(
        call->games, game != NULL ? game : call->games->settings.default_game, error);
    setup->settings.plugin = plugin;
    if (plugin == NULL || !mcp_refuse_unknown_arguments(call, plugin) ||
        !seat_players(setup, call, error)) {
        return false;
    }
    if (json_object_get(call->arguments, "at") != NULL) {
        return misdeal_refuse(error, "`at` is a move of `trace`, which is missing");
    }
    snprintf(opening->game, sizeof opening->game, "%s", plugin->game.name);
    opening->rules = (uint32_t)mcp_number(call, "rules", 0);
    opening->wishes.seats = (uint32_t)mcp_number(call, "numPlayers", opening->wishes.seats);
    const char *seed = mcp_string(call, "seed");
    setup->has_secret_seed = seed == NULL && plays_against_bot(&setup->settings.seating) &&
                             !call->games->settings.allows_traces;
    opening->seed = misdeal_draw_seed();
    if (setup->has_secret_seed) {
        /* The usual 32 bits are few enough to be tried, one by one, against the caller's own hand.
         */
        opening->seed |= misdeal_draw_seed() << 32U;
    }
    return (seed == NULL || misdeal_seed_parse(seed, &opening->seed, error)) &&
           add_options(opening, json_object_get(call->arguments, "options"), error) &&
           add_aliases(setup, call, error);
}

static void add_warnings(mcp_call *call, front_held_verdicts *held,
                         const misdeal_seating *seating) {
    enum { WARNING_MAX = 20 };
    json_t *warnings = held->count > 0 ? json_array() : NULL;
    for (size_t index = 0; index < held->count; index++) {
        char buffer[MISDEAL_MESSAGE_MAX];
        misdeal_text text = MISDEAL_TEXT(buffer);
        misdeal_seating_hide(seating, &held->items[index]);
        front_describe_verdict("trace", &held->items[index], &text);
        /* The last warning says where the moves stopped, so it always has a place. */
        json_array_remove(warnings, WARNING_MAX - 1);
        json_array_append_new(warnings, front_json_text(buffer));
    }
    if (warnings != NULL) {
        mcp_put(call, "warnings", warnings);
    }
}

static bool goes_with_trace(const mcp_call *call, misdeal_text *error) {
    static const char *const allowed[] = {"command", "gameId", "game",  "trace",
                                          "at",      "bots",   "model", NULL};
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(call->arguments, name, value) {
        const char *const *known = allowed;
        while (*known != NULL && strcmp(*known, name) != 0) {
            known++;
        }
        if (*known == NULL) {
            return misdeal_refuse(error, "`%.80s` does not go with `trace`, which has its own deal",
                                  name);
        }
    }
    return true;
}

static bool read_trace(mcp_setup *setup, mcp_call *call, front_held_verdicts *held,
                       misdeal_text *error) {
    if (!goes_with_trace(call, error)) {
        return false;
    }
    const char *trace = mcp_string(call, "trace");
    const misdeal_excerpt excerpt = {.text = trace,
                                     .length = strlen(trace),
                                     .at = mcp_number(call, "at", MISDEAL_AT_END),
                                     .warn = front_hold_verdict,
                                     .context = held};
    const misdeal_replay_settings settings = {.child = {.timeout = setup->settings.timeout}};
    misdeal_verdict problem;
    if (!misdeal_excerpt_read(&setup->start, &excerpt, &settings, &problem)) {
        /* Without a game there is no telling which seats are the caller's. */
        if (mcp_string(call, "bots") != NULL) {
            misdeal_verdict_hide(&problem, 0);
        }
        front_describe_verdict("trace", &problem, error);
        return false;
    }
    const char *game = mcp_string(call, "game");
    const char *traced = setup->start.opening.game;
    if (game != NULL && strcasecmp(game, traced) != 0) {
        return misdeal_refuse(error, "the trace is of %s, not of '%.80s'", traced, game);
    }
    setup->settings.plugin = mcp_games_plugin(call->games, traced, error);
    const bool seated = setup->settings.plugin != NULL && seat_players(setup, call, error);
    /* What the bots would like must not change the trace's deal. */
    setup->start.opening.wishes = (misdeal_wishes){0};
    if (seated) {
        add_warnings(call, held, &setup->settings.seating);
    }
    return seated;
}

bool mcp_setup_read(mcp_setup *setup, mcp_call *call) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    setup->settings.timeout = call->games->settings.timeout;
    const char *model = mcp_string(call, "model");
    if (model != NULL) {
        setup->start.comment = misdeal_format_string("Played by %.200s", model);
    }
    bool read = false;
    if (mcp_string(call, "trace") != NULL) {
        front_held_verdicts *held = misdeal_allocate(1, sizeof *held);
        read = read_trace(setup, call, held, &error);
        free(held);
    } else {
        read = read_deal(setup, call, &error);
    }
    if (!read && !call->failed) {
        mcp_fail(call, MCP_SEE_GAMES, "%s", buffer);
    }
    return read;
}
