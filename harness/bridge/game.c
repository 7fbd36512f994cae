/* An engine's callbacks, as a plugin's. A move is its text, with zeros after it. */
#include "bridge/private.h"
#include "trace/decoder.h"

#include <inttypes.h>
#include <stdlib.h>

static const misdeal_field common_fields[] = {
    {"to_move", MISDEAL_SEAT, MISDEAL_ONE, MISDEAL_SCALAR(bridge_state, to_move)},
    {"over", MISDEAL_FLAG, MISDEAL_ONE, MISDEAL_SCALAR(bridge_state, over)},
    {"winners", MISDEAL_SEAT, MISDEAL_UNORDERED, MISDEAL_BITS(bridge_state, winners)},
    {"pN.score", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(bridge_state, scores[0]),
     .seat_stride = sizeof(int64_t)},
    {0}};

/* ---- What a state already holds ---- */

static uint32_t count_seats(const void *state) {
    return ((const bridge_state *)state)->seat_count;
}

static void store_move(void *move, const char *text) {
    memset(move, 0, MISDEAL_MOVE_SIZE_MAX);
    memcpy(move, text, strlen(text) + 1);
}

static void list_moves(const void *state, misdeal_page *page) {
    const bridge_state *own = state;
    const char *listed = bridge_text_at(own, own->listed);
    page->total = own->listed_count;
    for (uint64_t index = 0; index < page->total && index < page->first + page->capacity; index++) {
        if (index >= page->first) {
            store_move((char *)page->moves + (index - page->first) * MISDEAL_MOVE_SIZE_MAX, listed);
        }
        listed += strlen(listed) + 1;
    }
}

static bool parse_move(const char *text, void *move, misdeal_text *reason) {
    if (strlen(text) >= MISDEAL_MOVE_SIZE_MAX) {
        return misdeal_refuse(reason, "an engine's move has at most %d bytes",
                              MISDEAL_MOVE_SIZE_MAX - 1);
    }
    json_t *string = json_string(text);
    json_decref(string);
    store_move(move, text);
    return (string != NULL && !misdeal_at_end(text)) ||
           misdeal_refuse(reason, "a move is a text in UTF-8");
}

static void format_move(const void *move, misdeal_text *text) {
    misdeal_text_add(text, move);
}

static void write_prompt(const void *state, misdeal_text *text) {
    const bridge_state *own = state;
    misdeal_text_add(text, bridge_text_at(own, own->prompt));
    if (*bridge_text_at(own, own->prompt) == '\0') {
        misdeal_text_format(text, "p%u to move", (unsigned)own->to_move);
    }
}

static uint64_t bound_moves(const void *state) {
    const json_t *hello = ((const bridge_state *)state)->engine->hello;
    return (uint64_t)json_integer_value(json_object_get(hello, "max_moves"));
}

static bool holds(const void *state, const char *invariant, misdeal_text *reason) {
    const char *name = bridge_text_at(state, ((const bridge_state *)state)->broken);
    while (*name != '\0') {
        const char *why = name + strlen(name) + 1;
        if (strcmp(name, invariant) == 0) {
            return misdeal_refuse(reason, "%s", why);
        }
        name = why + strlen(why) + 1;
    }
    return true;
}

/* Returns whether a listed move reads as `typed` once it has been in a trace, in any letter case.
 */
static bool reads_alike(const char *listed, const char *typed) {
    misdeal_input_error ignored;
    char *normal = misdeal_text_normalise(listed, strlen(listed), &ignored);
    const char *one = normal != NULL ? normal : listed;
    for (one = misdeal_skip_spaces(one), typed = misdeal_skip_spaces(typed);
         *one != '\0' && misdeal_lower(*one) == misdeal_lower(*typed);) {
        const bool is_space = *one == ' ';
        one = is_space ? misdeal_skip_spaces(one) : one + 1;
        typed = is_space ? misdeal_skip_spaces(typed) : typed + 1;
    }
    const bool is_alike = misdeal_at_end(one) && misdeal_at_end(typed);
    free(normal);
    return is_alike;
}

static bool find_listed(const void *state, misdeal_seat seat, void *move) {
    const bridge_state *own = state;
    if (bridge_is_listed(own, seat, move)) {
        return true;
    }
    const char *listed = bridge_text_at(own, own->listed);
    for (uint32_t index = 0; seat == own->to_move && index < own->listed_count; index++) {
        if (reads_alike(listed, move)) {
            store_move(move, listed);
            return true;
        }
        listed += strlen(listed) + 1;
    }
    return false;
}

/* ---- What the engine is asked ---- */

/* A trace has an option's name in lower case, and its value on one line. */
static json_t *options_of(const bridge_engine *engine, const misdeal_assignment *options,
                          size_t count) {
    json_t *object = json_object();
    for (size_t index = 0; index < count; index++) {
        char *name = misdeal_copy_string(options[index].name);
        for (char *letter = name; *letter != '\0'; letter++) {
            *letter = misdeal_lower(*letter);
        }
        const char *spelling = name;
        const char *declared = NULL;
        const json_t *option = NULL;
        json_object_foreach(json_object_get(engine->hello, "options"), declared, option) {
            spelling = strcasecmp(declared, name) == 0 ? declared : spelling;
        }
        char *value = misdeal_copy_string(options[index].value);
        for (char *end = strchr(value, '\n'); end != NULL; end = strchr(end, '\n')) {
            *end = ';';
        }
        json_object_set_new(object, spelling, json_string(value));
        free(value);
        free(name);
    }
    return object;
}

static bool deal(misdeal_engine *calls, void *state, uint64_t seed,
                 const misdeal_assignment *options, size_t count, misdeal_text *error) {
    bridge_engine *engine = (bridge_engine *)calls;
    char digits[sizeof "18446744073709551615"];
    snprintf(digits, sizeof digits, "%" PRIu64, seed);
    return bridge_open(engine, state,
                       json_pack("{s:s,s:s,s:o}", "op", "new", "seed", digits, "options",
                                 options_of(engine, options, count)),
                       error);
}

static bool validate(const void *state, misdeal_seat seat, const void *move, misdeal_text *reason) {
    return bridge_attempt(state, seat, move, reason, NULL);
}

/* A bot makes a listed move without having it validated. */
static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    (void)events;
    bridge_engine *engine = ((bridge_state *)state)->engine;
    char bytes[MISDEAL_MESSAGE_MAX / 2];
    misdeal_text reason = MISDEAL_TEXT(bytes);
    if (!validate(state, seat, move, &reason)) {
        misdeal_fault fault;
        misdeal_fault_set(&fault, MISDEAL_LAW_LISTED_IS_VALID, "refused", "",
                          "'p%d %s' is listed, but the engine refuses it: %s", seat,
                          (const char *)move, bytes);
        misdeal_text subject = MISDEAL_TEXT(fault.subject);
        misdeal_text_add_bytes(&subject, move, strcspn(move, " "));
        bridge_die_of(&engine->connection, &fault);
    }
    misdeal_state_copy(engine->plugin, state, engine->next);
}

static void add_move(void *state, misdeal_seat seat, const void *move) {
    bridge_state *own = state;
    bridge_route_begin(own->engine, own, own);
    bridge_route_add_move(own, seat, move);
}

static void restore(void *state, bool again) {
    bridge_state *own = state;
    if (own->head.document == 0) {
        bridge_complete(own);
    } else {
        bridge_restore(own, again);
    }
}

static bool starts_with_words(const char *text, const char *start) {
    const size_t length = strlen(start);
    return strncmp(text, start, length) == 0 && !misdeal_is_word_character(text[length]);
}

static const char separators[] = " ,";

static bool has_word(const char *text, const char *word, size_t length) {
    for (; *(text += strspn(text, separators)) != '\0'; text += strcspn(text, separators)) {
        if (strcspn(text, separators) == length && strncasecmp(text, word, length) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns whether `text` has every word of `part`, in any order and letter case. */
static bool has_words_of(const char *text, const char *part) {
    for (; *(part += strspn(part, separators)) != '\0'; part += strcspn(part, separators)) {
        if (!has_word(text, part, strcspn(part, separators))) {
            return false;
        }
    }
    return true;
}

/* An engine has no `parse` to bring a move to its listed spelling, as a plugin has. */
static bool may_spell_alike(const char *one, const char *other) {
    return starts_with_words(one, other) || starts_with_words(other, one) ||
           (has_words_of(one, other) && has_words_of(other, one));
}

static bool is_synonym(const void *state, misdeal_seat seat, const void *move) {
    const bridge_state *own = state;
    bridge_engine *engine = own->engine;
    if (!validate(state, seat, move, NULL)) {
        return false;
    }
    misdeal_state_copy(engine->plugin, engine->other, engine->next);
    const char *listed = bridge_text_at(own, own->listed);
    for (uint32_t index = 0; index < own->listed_count; index++, listed += strlen(listed) + 1) {
        misdeal_fault ignored;
        bool in_moves = false;
        if (may_spell_alike(move, listed) && bridge_attempt(state, seat, listed, NULL, &ignored) &&
            !bridge_positions_differ(engine->next, engine->other, &in_moves, NULL)) {
            return true;
        }
    }
    return false;
}

/* The plugin's own `deal` is never called, but a table must have one. */
static bool refuse_deal(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    (void)state, (void)setup;
    return misdeal_refuse(reason, "an engine deals through misdeal_deal");
}

void bridge_fill_in_game(misdeal_game *game, misdeal_engine *calls) {
    game->state_size = sizeof(bridge_state);
    game->move_size = MISDEAL_MOVE_SIZE_MAX;
    game->fields = common_fields;
    game->seat_count = count_seats;
    game->deal = refuse_deal;
    game->list = list_moves;
    game->validate = validate;
    game->reduce = reduce;
    game->parse = parse_move;
    game->format = format_move;
    game->prompt = write_prompt;
    game->move_bound = bound_moves;
    calls->deal = deal;
    calls->set = bridge_set;
    calls->holds = holds;
    calls->lists = bridge_is_listed;
    calls->find_listed = find_listed;
    calls->attempt = bridge_attempt;
    calls->refusals_are_pure = bridge_refusals_are_pure;
    calls->is_synonym = is_synonym;
    calls->add_move = add_move;
    calls->restore = restore;
    calls->view = bridge_view;
    calls->way_agrees = bridge_way_agrees;
    calls->declared_path = bridge_declared_path;
    calls->match_declared = bridge_match_declared;
}
