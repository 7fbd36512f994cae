/* Making a state of its route and of a reply that gives a position. */
#include "bridge/private.h"
#include "position/present.h"
#include "process/process.h"

#include <math.h>

/* ---- The route ---- */

static char *claim(bridge_state *state, size_t size) {
    if (size > BRIDGE_STATE_SIZE - state->head.size) {
        bridge_refuse_excess(&state->engine->connection, "flood",
                             "a position that takes over 32 MiB with the moves before it");
    }
    state->head.size += (uint32_t)size;
    return (char *)state + state->head.size - size;
}

void bridge_route_begin(bridge_engine *engine, bridge_state *state, const bridge_state *from) {
    if (from == NULL) {
        *state = (bridge_state){.engine = engine};
    } else if (state != from) {
        memcpy(state, from, sizeof *from + from->route_size);
    }
    state->head = (misdeal_engine_state){.size = (uint32_t)sizeof *state + state->route_size};
}

static uint64_t hash_after(uint64_t hash, const char *text, size_t length) {
    return misdeal_mix(hash + misdeal_hash_bytes(text, length)) | 1U;
}

void bridge_route_add_line(bridge_state *state, const char *line, size_t length) {
    memcpy(claim(state, length), line, length);
    state->opening_size = state->route_size += (uint32_t)length;
    state->route_hash = hash_after(state->route_hash, line, length);
}

uint64_t bridge_route_hash_after(const bridge_state *state, misdeal_seat seat, const char *move) {
    return hash_after(state->route_hash + seat, move, strlen(move));
}

void bridge_route_add_move(bridge_state *state, misdeal_seat seat, const char *move) {
    const size_t size = strlen(move) + 1;
    char *end = claim(state, 1 + size);
    end[0] = (char)seat;
    memcpy(end + 1, move, size);
    state->route_hash = bridge_route_hash_after(state, seat, move);
    state->route_size += (uint32_t)(1 + size);
    state->move_count++;
}

/* ---- Changes ---- */

static json_t *part_of(const json_t *container, const json_t *step) {
    return json_is_string(step) ? json_object_get(container, json_string_value(step))
                                : json_array_get(container, (size_t)json_integer_value(step));
}

/* For a change that is [STEPS, ITEMS, FIRST, COUNT]. */
static bool splice_list(json_t *list, const json_t *change) {
    const json_t *items = json_array_get(change, 1);
    const size_t first = (size_t)json_integer_value(json_array_get(change, 2));
    const size_t count = (size_t)json_integer_value(json_array_get(change, 3));
    bool fits = json_is_array(list) && json_is_array(items) &&
                json_is_integer(json_array_get(change, 2)) &&
                json_is_integer(json_array_get(change, 3)) && first <= json_array_size(list) &&
                count <= json_array_size(list) - first;
    for (size_t left = count; fits && left > 0; left--) {
        json_array_remove(list, first + left - 1);
    }
    for (size_t index = 0; fits && index < json_array_size(items); index++) {
        fits = json_array_insert(list, first + index, json_array_get(items, index)) == 0;
    }
    return fits;
}

/* A change is [STEPS, VALUE], and the steps are the keys and indices that lead to its place. */
static bool apply_change(bridge_writer *writer, json_t *reply, const json_t *change) {
    const json_t *steps = json_array_get(change, 0);
    json_t *value = json_array_get(change, 1);
    const size_t count = json_array_size(steps);
    if (!json_is_array(steps) || value == NULL) {
        return false;
    }
    if (count == 0) {
        return json_object_set(reply, "state", value) == 0;
    }
    json_t *container = json_object_get(reply, "state");
    for (size_t index = 0; index + 1 < count; index++) {
        container = part_of(container, json_array_get(steps, index));
        bridge_writer_forget(writer, container);
    }
    const json_t *last = json_array_get(steps, count - 1);
    if (json_array_size(change) > 2) {
        json_t *list = part_of(container, last);
        bridge_writer_forget(writer, list);
        return splice_list(list, change);
    }
    return json_is_string(last)
               ? json_object_set(container, json_string_value(last), value) == 0
               : json_is_integer(last) &&
                     json_array_set(container, (size_t)json_integer_value(last), value) == 0;
}

void bridge_take_position(bridge_engine *engine, json_t *reply) {
    bridge_connection *connection = &engine->connection;
    const json_t *changes = json_object_get(reply, "changes");
    if (engine->sends_changes && changes != NULL && bridge_optional(reply, "state") == NULL) {
        if (!json_is_array(changes) || engine->progress.position == NULL) {
            bridge_refuse_reply(connection,
                                "needs `state`: `changes` is a list, for later replies");
        }
        json_object_set(reply, "state", json_object_get(engine->progress.position, "state"));
        for (size_t index = 0; index < json_array_size(changes); index++) {
            if (!apply_change(engine->writer, reply, json_array_get(changes, index))) {
                bridge_refuse_reply(connection,
                                    "has a change, number %zu, that is not [STEPS, "
                                    "VALUE] for a place in the last state",
                                    index + 1);
            }
        }
    }
    json_decref(engine->progress.position);
    engine->progress.position = reply;
}

/* ---- The position ---- */

static bool is_within(const json_t *value, double least, double most) {
    const double number = json_number_value(value);
    return json_is_number(value) && number == trunc(number) && number >= least && number <= most;
}

bridge_source bridge_source_of(bridge_engine *engine, const json_t *reply) {
    const uint32_t seats_max = engine->plugin->game.seats_max;
    const json_t *seats = bridge_optional(reply, "seats");
    if (seats != NULL && !is_within(seats, 1, seats_max)) {
        bridge_refuse_reply(&engine->connection, "needs `seats` to be 1 to the %u of `hello`",
                            (unsigned)seats_max);
    }
    json_t *state = json_object_get(reply, "state");
    if (!json_is_object(state)) {
        bridge_refuse_reply(&engine->connection,
                            state == NULL ? "has no `state`, and no `refused` or `error` either"
                                          : "needs `state` to be an object");
    }
    return (bridge_source){.traits = &engine->traits,
                           .state = state,
                           .reply = reply,
                           .seat_count =
                               seats != NULL ? (uint32_t)json_number_value(seats) : seats_max};
}

static void store_to_move(bridge_engine *engine, bridge_state *state, const json_t *to_move) {
    if (to_move == NULL) {
        bridge_refuse_reply(&engine->connection,
                            "has no `to_move`: a seat, or null once the game is over");
    }
    if (!json_is_null(to_move) && !is_within(to_move, 1, INFINITY)) {
        bridge_refuse_reply(&engine->connection, "needs `to_move` to be a number, with seats "
                                                 "counted from 1, or null once the game is over");
    }
    state->over = json_is_null(to_move);
    /* A seat past the last is the engine's own mistake, which `no-deadlock` reports. */
    state->to_move = (misdeal_seat)fmin(json_number_value(to_move), UINT8_MAX);
}

static void store_result(bridge_engine *engine, bridge_state *state, const bridge_source *source) {
    const json_t *winners = bridge_optional(source->reply, "winners");
    bool fits = winners == NULL || json_is_array(winners);
    state->winners = 0;
    for (size_t index = 0; fits && index < json_array_size(winners); index++) {
        const json_t *seat = json_array_get(winners, index);
        fits = is_within(seat, 1, source->seat_count);
        state->winners |= misdeal_only(fits ? (misdeal_seat)json_number_value(seat) : 0);
    }
    if (!fits) {
        bridge_refuse_reply(&engine->connection,
                            "needs `winners` to be a list of seats, from 1 to %u",
                            (unsigned)source->seat_count);
    }
    const json_t *scores = bridge_optional(source->reply, "scores");
    fits = scores == NULL || (json_is_array(scores) && json_array_size(scores) <= MISDEAL_SEAT_MAX);
    const json_t *players = bridge_players_of(source->state, source->seat_count);
    for (size_t index = 0; index < MISDEAL_SEAT_MAX; index++) {
        const json_t *given = json_array_get(scores, index);
        fits &= given == NULL || json_is_number(given) || json_is_null(given);
        const json_t *score =
            given != NULL ? given : json_object_get(json_array_get(players, index), "score");
        const double limit = (double)MISDEAL_NAME_MIN;
        state->scores[index] = json_is_integer(score)
                                   ? json_integer_value(score)
                                   : llround(fmax(fmin(json_number_value(score), limit), -limit));
    }
    if (!fits) {
        bridge_refuse_reply(&engine->connection,
                            "needs `scores` to be a list with a number for each seat");
    }
}

static void add_text(bridge_state *state, const char *text) {
    const size_t size = strlen(text) + 1;
    memcpy(claim(state, size), text, size);
}

static void store_moves(bridge_engine *engine, bridge_state *state, const json_t *moves) {
    bridge_connection *connection = &engine->connection;
    if (!json_is_array(moves)) {
        bridge_refuse_reply(connection,
                            "needs `moves`: a list of texts, empty once the game is over");
    }
    state->listed = state->head.size;
    state->listed_count = (uint32_t)json_array_size(moves);
    for (size_t index = 0; index < state->listed_count; index++) {
        const json_t *move = json_array_get(moves, index);
        if (!json_is_string(move) || strlen(json_string_value(move)) != json_string_length(move)) {
            bridge_refuse_reply(connection,
                                "needs each of `moves` to be a text, such as \"play King\"");
        }
        if (json_string_length(move) >= MISDEAL_MOVE_SIZE_MAX) {
            bridge_refuse_reply(connection,
                                "has a move of over %d bytes in `moves`, which is the limit",
                                MISDEAL_MOVE_SIZE_MAX - 1);
        }
        add_text(state, json_string_value(move));
    }
}

static bool is_invariant(const misdeal_plugin *plugin, const char *name) {
    const misdeal_invariant *invariant = plugin->game.invariants;
    while (invariant->name != NULL && strcmp(invariant->name, name) != 0) {
        invariant++;
    }
    return invariant->name != NULL;
}

static void store_broken(bridge_engine *engine, bridge_state *state, const json_t *broken) {
    if (broken != NULL && !json_is_object(broken)) {
        bridge_refuse_reply(&engine->connection, "needs `broken` to be an object");
    }
    state->broken = state->head.size;
    const char *name = NULL;
    const json_t *reason = NULL;
    json_object_foreach((json_t *)broken, name, reason) {
        if (!is_invariant(engine->plugin, name) || !json_is_string(reason)) {
            bridge_refuse_reply(&engine->connection,
                                "needs `broken` to have a text for each key, and "
                                "no key but the `invariants` of `hello`");
        }
        add_text(state, name);
        add_text(state, json_string_value(reason));
    }
    add_text(state, "");
}

void bridge_store_position(bridge_engine *engine, bridge_state *state, const json_t *reply) {
    const bridge_source source = bridge_source_of(engine, reply);
    misdeal_pause_watchdog();
    if (!bridge_writer_read(engine->writer, &source)) {
        bridge_refuse_excess(&engine->connection, "too-deep", "a reply of over 64 levels");
    }
    const size_t gap = (8 - state->head.size % 8) % 8;
    memset(claim(state, gap), 0, gap);
    state->head.document = state->head.size;
    bridge_writer_write(engine->writer, claim(state, bridge_writer_size(engine->writer)));
    state->seat_count = (uint8_t)source.seat_count;
    store_to_move(engine, state, json_object_get(reply, "to_move"));
    store_result(engine, state, &source);
    store_moves(engine, state, json_object_get(reply, "moves"));
    store_broken(engine, state, bridge_optional(reply, "broken"));
    const char *prompt = json_string_value(json_object_get(reply, "prompt"));
    state->prompt = state->head.size;
    add_text(state, prompt != NULL ? prompt : "");
}

/* ---- Comparing ---- */

bool bridge_positions_differ(const bridge_state *left, const bridge_state *right, bool *in_moves,
                             misdeal_text *difference) {
    const misdeal_plugin *plugin = left->engine->plugin;
    misdeal_path path;
    *in_moves = false;
    if (misdeal_state_equal(plugin, left, right)) {
        return false;
    }
    if (misdeal_first_difference(plugin, left, right, MISDEAL_JUDGE, &path)) {
        misdeal_value values[2];
        misdeal_value_read(plugin, left, &path, MISDEAL_JUDGE, &values[0]);
        misdeal_value_read(plugin, right, &path, MISDEAL_JUDGE, &values[1]);
        misdeal_present_contrast(plugin, &path, &values[0], &values[1], difference);
        return true;
    }
    *in_moves = true;
    const char *one = bridge_text_at(left, left->listed);
    const char *other = bridge_text_at(right, right->listed);
    for (uint32_t index = 0; index < left->listed_count || index < right->listed_count; index++) {
        if (index == left->listed_count || index == right->listed_count ||
            strcmp(one, other) != 0) {
            misdeal_text_format(difference, "moves.%u is '%s', but '%s'", (unsigned)index + 1,
                                index < left->listed_count ? one : "none",
                                index < right->listed_count ? other : "none");
            return true;
        }
        one += strlen(one) + 1;
        other += strlen(other) + 1;
    }
    return false;
}
