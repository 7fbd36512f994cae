/* Making a plugin of what an engine says in `hello`. */
#include "bridge/bridge.h"
#include "bridge/private.h"
#include "process/process.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { PROTOCOL_VERSION = 1 };

/* ---- Reading the reply ---- */

/* Returns the list of texts under a key, or null if there is none. */
static const json_t *texts_at(bridge_engine *engine, const json_t *object, const char *key) {
    const json_t *list = json_object_get(object, key);
    bool fits = list == NULL || json_is_null(list) || json_is_array(list);
    for (size_t index = 0; index < json_array_size(list); index++) {
        fits &= json_is_string(json_array_get(list, index));
    }
    if (!fits) {
        bridge_refuse_reply(&engine->connection, "needs `%s` to be a list of texts", key);
    }
    return json_is_array(list) ? list : NULL;
}

/* Returns those texts as a table that ends with a null pointer, to free(). */
static const char **table_at(bridge_engine *engine, const char *key) {
    const json_t *list = texts_at(engine, engine->hello, key);
    const char **table = (const char **)misdeal_allocate(json_array_size(list) + 1, sizeof *table);
    for (size_t index = 0; index < json_array_size(list); index++) {
        table[index] = json_string_value(json_array_get(list, index));
    }
    return table;
}

static bool offers(bridge_engine *engine, const char *op) {
    const json_t *list = texts_at(engine, engine->hello, "requests");
    for (size_t index = 0; index < json_array_size(list); index++) {
        if (strcmp(json_string_value(json_array_get(list, index)), op) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns a copy that lasts as long as the engine, with `fold` applied to each character. */
static const char *keep_folded(const bridge_engine *engine, const char *text,
                               char (*fold)(char character)) {
    char *copy = misdeal_copy_string(text);
    for (char *at = copy; *at != '\0'; at++) {
        *at = fold(*at);
    }
    json_t *kept = json_string_nocheck(copy);
    json_array_append_new(json_object_get(engine->hello, ""), kept);
    free(copy);
    return json_string_value(kept);
}

static char fold_path(char character) {
    return (char)(character == ' ' ? '_' : misdeal_lower(character));
}

static char fold_card_name(char character) {
    return (char)(strchr(",;.:#@?=", character) != NULL ? '_' : character);
}

/* Returns the rules of the pattern that it adds, which are empty. */
static misdeal_path_rules *add_pattern(bridge_engine *engine, bridge_trait trait,
                                       const char *given) {
    bridge_patterns *patterns = &engine->traits.patterns[trait];
    const size_t count = ++patterns->count;
    patterns->items = (char **)misdeal_reallocate((void *)patterns->items, count, sizeof(char *));
    patterns->rules = misdeal_reallocate(patterns->rules, count, sizeof *patterns->rules);
    char *pattern = patterns->items[count - 1] =
        misdeal_copy_string(keep_folded(engine, given, fold_path));
    if (misdeal_take_seat(&(const char *){pattern}) != 0) {
        bridge_refuse_reply(&engine->connection, "has '%s' in `%s`: write `pN` for every seat",
                            given, bridge_trait_keys[trait]);
    }
    if (strncmp(pattern, "pn.", strlen("pn.")) == 0) {
        pattern[1] = 'N';
    }
    const char *star = strchr(pattern, '*');
    engine->traits.ignores_members |= trait == BRIDGE_IGNORED && star != NULL && star[1] != '\0';
    patterns->rules[count - 1] = (misdeal_path_rules){0};
    return &patterns->rules[count - 1];
}

/* Returns the object under a trait's key, or null if there is none. */
static json_t *object_of(bridge_engine *engine, bridge_trait trait, const char *example) {
    json_t *object = json_object_get(engine->hello, bridge_trait_keys[trait]);
    bool fits = object == NULL || json_is_null(object) || json_is_object(object);
    const char *key = NULL;
    const json_t *list = NULL;
    json_object_foreach(object, key, list) {
        fits &= json_is_array(list);
    }
    if (!fits) {
        bridge_refuse_reply(&engine->connection, "needs `%s` to be as in %s",
                            bridge_trait_keys[trait], example);
    }
    return object;
}

static void read_conserved(bridge_engine *engine) {
    json_t *groups =
        object_of(engine, BRIDGE_CONSERVED,
                  "{\"cards\": [\"deck\", \"pN.hand\"], \"chips\": [\"pot\", \"pN.stack\"]}");
    const bridge_patterns *patterns = &engine->traits.patterns[BRIDGE_CONSERVED];
    const char *name = NULL;
    const json_t *paths = NULL;
    json_object_foreach(groups, name, paths) {
        const size_t first = patterns->count;
        const bool of_cards = strcmp(name, "cards") == 0;
        texts_at(engine, groups, name);
        for (size_t index = 0; index < json_array_size(paths); index++) {
            const char *given = json_string_value(json_array_get(paths, index));
            misdeal_path_rules *rules = add_pattern(engine, BRIDGE_CONSERVED, given);
            const char *dot = strrchr(given, '.');
            rules->conserved = of_cards ? name : patterns->items[first];
            rules->holds_cards = of_cards;
            rules->counts_copies = of_cards && dot != NULL && strcmp(dot, ".*") == 0;
        }
    }
}

static void read_ranges(bridge_engine *engine) {
    json_t *ranges = object_of(engine, BRIDGE_RANGED, "{\"pN.coins\": [0, 99]}");
    const char *path = NULL;
    const json_t *ends = NULL;
    json_object_foreach(ranges, path, ends) {
        const json_t *least = json_array_get(ends, 0);
        const json_t *most = json_array_get(ends, 1);
        misdeal_path_rules *rules = add_pattern(engine, BRIDGE_RANGED, path);
        rules->has_range = engine->calls.declares_ranges = true;
        rules->minimum = json_is_null(least) ? INT64_MIN : json_integer_value(least);
        rules->maximum = json_is_null(most) ? INT64_MAX : json_integer_value(most);
        if (json_array_size(ends) != 2 || !(json_is_null(least) || json_is_integer(least)) ||
            !(json_is_null(most) || json_is_integer(most)) || rules->minimum > rules->maximum) {
            bridge_refuse_reply(&engine->connection,
                                "needs the range of '%s' to be [LEAST, MOST], each a whole number "
                                "or null",
                                path);
        }
    }
}

static void read_traits(bridge_engine *engine) {
    for (bridge_trait trait = 0; trait <= BRIDGE_PRIVATE; trait++) {
        const json_t *list = texts_at(engine, engine->hello, bridge_trait_keys[trait]);
        for (size_t index = 0; index < json_array_size(list); index++) {
            add_pattern(engine, trait, json_string_value(json_array_get(list, index)));
        }
        engine->traits.declares_secrets |= trait >= BRIDGE_SECRET && list != NULL;
    }
    engine->calls.declares_secrets = engine->traits.declares_secrets;
    read_conserved(engine);
    read_ranges(engine);
}

/* Returns the table of cards, in one block to free(). */
static const misdeal_card **read_cards(bridge_engine *engine) {
    const json_t *list = json_object_get(engine->hello, "cards");
    const size_t count = json_array_size(list);
    const misdeal_card **table =
        (const misdeal_card **)misdeal_allocate(count + 1, sizeof(void *) + sizeof(misdeal_card));
    misdeal_card *cards = (misdeal_card *)(table + count + 1);
    bool fits = list == NULL || json_is_null(list) || json_is_array(list);
    for (size_t index = 0; fits && index < count; index++) {
        const json_t *card = json_array_get(list, index);
        const char *name =
            json_string_value(json_is_object(card) ? json_object_get(card, "name") : card);
        fits = name != NULL;
        cards[index] = (misdeal_card){.name = keep_folded(engine, fits ? name : "", fold_card_name),
                                      .summary = json_string_value(json_object_get(card, "text")),
                                      .is_token = json_is_true(json_object_get(card, "token"))};
        cards[index].printed_name = fits && strcmp(name, cards[index].name) != 0 ? name : NULL;
        table[index] = &cards[index];
    }
    if (!fits) {
        bridge_refuse_reply(&engine->connection,
                            "needs `cards` to be a list of names, or of objects "
                            "with a `name` and a `text`");
    }
    return table;
}

/* The seam in calls.h turns to the engine in place of these callbacks, but a table must have them.
 */
static bool read_nothing(void *state, const char *value, const misdeal_setup *setup,
                         misdeal_text *reason) {
    (void)state, (void)value, (void)setup, (void)reason;
    return false;
}

static void draw_nothing(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value) {
    (void)random, (void)setup, (void)value;
}

static bool hold_nothing(const void *state, misdeal_text *reason) {
    (void)state, (void)reason;
    return false;
}

static misdeal_option *read_options(bridge_engine *engine) {
    json_t *declared = json_object_get(engine->hello, "options");
    misdeal_option *options = misdeal_allocate(json_object_size(declared) + 1, sizeof *options);
    misdeal_option *next = options;
    bool fits = declared == NULL || json_is_null(declared) || json_is_object(declared);
    const char *name = NULL;
    const json_t *option = NULL;
    json_object_foreach(declared, name, option) {
        fits &= json_is_object(option);
        const char *help = json_string_value(json_object_get(option, "help"));
        const bool has_values = json_array_size(texts_at(engine, option, "values")) > 0;
        *next++ =
            (misdeal_option){keep_folded(engine, name, misdeal_lower), help != NULL ? help : "",
                             read_nothing, .draw = has_values ? draw_nothing : NULL};
    }
    if (!fits) {
        bridge_refuse_reply(&engine->connection,
                            "needs `options` to be as in {\"players\": {\"help\": "
                            "\"2 or 3\", \"values\": [\"2\", \"3\"]}}");
    }
    return options;
}

static misdeal_invariant *read_invariants(bridge_engine *engine) {
    const json_t *names = texts_at(engine, engine->hello, "invariants");
    misdeal_invariant *invariants =
        misdeal_allocate(json_array_size(names) + 1, sizeof *invariants);
    for (size_t index = 0; index < json_array_size(names); index++) {
        invariants[index] =
            (misdeal_invariant){json_string_value(json_array_get(names, index)), hold_nothing};
    }
    return invariants;
}

static void read_required(bridge_engine *engine, misdeal_game *game) {
    bridge_connection *connection = &engine->connection;
    const json_t *hello = engine->hello;
    const char *error = json_string_value(json_object_get(hello, "error"));
    if (error != NULL) {
        bridge_refuse_reply(connection, "is an exception: %.1000s", error);
    }
    const json_int_t protocol = json_integer_value(json_object_get(hello, "protocol"));
    if (protocol != PROTOCOL_VERSION) {
        bridge_refuse_reply(connection, protocol > PROTOCOL_VERSION
                                            ? "has a later `protocol` than 1: upgrade misdeal"
                                            : "needs `protocol` to be the number 1");
    }
    game->name = json_string_value(json_object_get(hello, "name"));
    if (game->name == NULL || !misdeal_is_game_name(game->name)) {
        bridge_refuse_reply(connection, "needs `name`: the game's, in a-z 0-9 _ -");
    }
    const json_int_t seats = json_integer_value(json_object_get(hello, "seats"));
    if (seats < 1 || seats > MISDEAL_SEAT_MAX) {
        bridge_refuse_reply(connection,
                            "needs `seats`: the most that a game has, as a number from 1 to %d",
                            MISDEAL_SEAT_MAX);
    }
    game->seats_max = (uint32_t)seats;
    const json_t *bound = json_object_get(hello, "max_moves");
    if (bound != NULL && !json_is_null(bound) && json_integer_value(bound) < 1) {
        bridge_refuse_reply(connection, "needs `max_moves` to be a whole number above 0");
    }
}

/* ---- The engine's own table ---- */

static misdeal_shape shape_of(const misdeal_engine *calls, const char *name) {
    return bridge_shape_of(&((const bridge_engine *)calls)->traits, name);
}

static misdeal_path_rules rules_of(const misdeal_engine *calls, const char *name) {
    return bridge_rules_of(&((const bridge_engine *)calls)->traits, name);
}

static const json_t *values_of(const misdeal_engine *calls, size_t index) {
    json_t *options = json_object_get(((const bridge_engine *)calls)->hello, "options");
    void *option = json_object_iter(options);
    for (; index > 0; index--) {
        option = json_object_iter_next(options, option);
    }
    return json_object_get(json_object_iter_value(option), "values");
}

static const char *option_value(const misdeal_engine *calls, size_t option, size_t index) {
    return json_string_value(json_array_get(values_of(calls, option), index));
}

static void draw(const misdeal_engine *calls, size_t index, misdeal_stream *random,
                 misdeal_text *value) {
    const uint64_t picked = misdeal_random_below(random, json_array_size(values_of(calls, index)));
    misdeal_text_add(value, option_value(calls, index, (size_t)picked));
}

static void release(misdeal_engine *calls, bool is_tainted) {
    bridge_disconnect(&((bridge_engine *)calls)->connection, is_tainted);
}

static double seconds_lost(const misdeal_engine *calls) {
    return ((const bridge_engine *)calls)->connection.times->lost;
}

static bridge_state *map_state(void) {
    void *state = mmap(NULL, BRIDGE_STATE_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (state == MAP_FAILED) {
        misdeal_fatal("cannot get memory for a state");
    }
    return state;
}

static void close_engine(misdeal_engine *calls) {
    bridge_engine *engine = (bridge_engine *)calls;
    bridge_state *const states[] = {engine->dealt, engine->next, engine->scratch, engine->other};
    for (size_t index = 0; index < sizeof states / sizeof(void *); index++) {
        munmap(states[index], BRIDGE_STATE_SIZE);
    }
    for (size_t trait = 0; trait < BRIDGE_TRAIT_COUNT; trait++) {
        const bridge_patterns *patterns = &engine->traits.patterns[trait];
        for (size_t index = 0; index < patterns->count; index++) {
            free(patterns->items[index]);
        }
        free((void *)patterns->items);
        free(patterns->rules);
    }
    bridge_writer_free(engine->writer);
    bridge_connection_close(&engine->connection);
    json_decref(engine->progress.position);
    json_decref(engine->progress.refused);
    json_decref(engine->hello);
    free(engine);
}

static misdeal_plugin *adopt(bridge_engine *engine) {
    misdeal_game game = {MISDEAL_ABI, .revision = 1};
    read_required(engine, &game);
    bridge_fill_in_game(&game, &engine->calls);
    game.move_bound =
        json_is_integer(json_object_get(engine->hello, "max_moves")) ? game.move_bound : NULL;
    if (json_is_true(json_object_get(engine->hello, "candidates"))) {
        game.candidates = game.list;
        game.list = NULL;
    }
    game.title = json_string_value(json_object_get(engine->hello, "title"));
    game.without_chance = json_is_true(json_object_get(engine->hello, "without_chance"));
    game.cards = read_cards(engine);
    game.options = read_options(engine);
    game.invariants = read_invariants(engine);
    game.public_verbs = table_at(engine, "public_verbs");
    game.waived_laws = table_at(engine, "waived_laws");
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    misdeal_law_set waived = 0;
    bool is_valid = true;
    for (const char *const *law = game.waived_laws; is_valid && *law != NULL; law++) {
        is_valid = misdeal_law_set_add(&waived, *law, &error);
    }
    engine->waives_determinism = (waived & misdeal_law_bit(MISDEAL_LAW_DETERMINISTIC)) != 0;
    misdeal_plugin *plugin = is_valid ? misdeal_plugin_adopt(&game, &error) : NULL;
    if (plugin == NULL) {
        const char *cause = strstr(error.bytes, "table: ");
        bridge_refuse_reply(&engine->connection, "cannot be used: %s",
                            cause != NULL ? cause + strlen("table: ") : error.bytes);
    }
    free((void *)game.cards);
    free((void *)game.options);
    free((void *)game.invariants);
    free((void *)game.public_verbs);
    free((void *)game.waived_laws);
    return plugin;
}

misdeal_plugin *bridge_load(const char *file) {
    bridge_engine *engine = misdeal_allocate(1, sizeof *engine);
    bridge_connection_open(&engine->connection, file);
    bridge_recall_hello(&engine->connection);
    engine->hello = bridge_parse_reply(&engine->connection);
    json_object_set_new(engine->hello, "", json_array()); /* for keep_folded */
    engine->calls = (misdeal_engine){.can_set = offers(engine, "set"),
                                     .has_views = offers(engine, "view"),
                                     .shape_of = shape_of,
                                     .rules_of = rules_of,
                                     .draw = draw,
                                     .option_value = option_value,
                                     .release = release,
                                     .seconds_lost = seconds_lost,
                                     .cpu_seconds = bridge_supervisor_cpu_seconds,
                                     .close = close_engine};
    engine->calls.takes_batches = offers(engine, "apply_all");
    engine->sends_changes = json_is_true(json_object_get(engine->hello, "changes"));
    read_traits(engine);
    misdeal_plugin *plugin = adopt(engine);
    bridge_disconnect(&engine->connection, false);

    engine->writer = bridge_writer_new();
    engine->dealt = map_state();
    engine->next = map_state();
    engine->scratch = map_state();
    engine->other = map_state();
    engine->plugin = plugin;
    plugin->engine = &engine->calls;
    plugin->conserves = engine->traits.patterns[BRIDGE_CONSERVED].count > 0;
    plugin->file = engine->connection.file;
    plugin->game.state_size = BRIDGE_STATE_SIZE;
    return plugin;
}

void misdeal_bridge_open(void) {
    bridge_supervisor_prepare();
    misdeal_open_engines_with(bridge_load);
}

void misdeal_bridge_close(void) {
    bridge_supervisor_stop();
}
