/* What `misdeal check` asks of the protocol itself: whether the other ways to a position agree with
 * the plain one, and whether the paths that `hello` names are there. */
#include "bridge/private.h"

#include <fnmatch.h>
#include <stdlib.h>

/* ---- Other ways to a position ---- */

/* Sends a request that should be accepted, and takes its position. Takes over `request`. */
static bool is_accepted(bridge_engine *engine, const char *op, json_t *request,
                        misdeal_text *difference) {
    bridge_request sent = {
        .op = op, .move_count = (uint32_t)json_array_size(json_object_get(request, "moves"))};
    char *line = bridge_line_of(request, &sent.length);
    sent.line = line;
    engine->progress.route_hash = 0;
    engine->progress.has_played_since = true;
    bridge_ask(&engine->connection, &sent);
    free(line);
    json_t *reply = bridge_parse_reply(&engine->connection);
    const char *error = json_string_value(json_object_get(reply, "error"));
    const char *refusal = json_string_value(json_object_get(reply, "refused"));
    if (error == NULL && refusal == NULL) {
        bridge_take_position(engine, reply);
        return true;
    }
    misdeal_text_format(difference, "`%s` %s: %.500s", op, error != NULL ? "throws" : "is refused",
                        error != NULL ? error : refusal);
    json_decref(reply);
    return false;
}

static bool is_at(const bridge_state *state, misdeal_text *difference) {
    bridge_engine *engine = state->engine;
    bridge_route_begin(engine, engine->scratch, state);
    bridge_store_position(engine, engine->scratch, engine->progress.position);
    return !bridge_positions_differ(engine->scratch, state, &(bool){false}, difference);
}

static json_t *deal_of(const bridge_state *state) {
    return json_loadb(state->route, strcspn(state->route, "\n"), 0, NULL);
}

/* Returns the moves of the route, as `apply_all` has them. */
static json_t *moves_of(const bridge_state *state) {
    json_t *moves = json_array();
    for (const char *move = state->route + state->opening_size;
         move < state->route + state->route_size; move += strlen(move) + 1) {
        json_array_append_new(moves, json_pack("[i,s]", (int)*move, move + 1));
    }
    return moves;
}

static json_t *with_unknown_key(json_t *request) {
    json_object_set_new(request, "unknown_key", json_pack("{s:[i]}", "to_ignore", 1));
    return request;
}

static bool ignores_unknown_keys(const bridge_state *state, misdeal_text *difference) {
    bridge_engine *engine = state->engine;
    json_t *moves = moves_of(state);
    bool accepts = is_accepted(engine, "new", with_unknown_key(deal_of(state)), difference);
    for (size_t index = 0; accepts && index < json_array_size(moves); index++) {
        const json_t *move = json_array_get(moves, index);
        json_t *request = json_pack("{s:s,s:O,s:O}", "op", "apply", "seat", json_array_get(move, 0),
                                    "move", json_array_get(move, 1));
        accepts = is_accepted(engine, "apply", with_unknown_key(request), difference);
    }
    json_decref(moves);
    return accepts && is_at(state, difference);
}

static bool batch_agrees(const bridge_state *state, misdeal_text *difference) {
    bridge_engine *engine = state->engine;
    return is_accepted(engine, "new", deal_of(state), difference) &&
           is_accepted(engine, "apply_all",
                       json_pack("{s:s,s:o}", "op", "apply_all", "moves", moves_of(state)),
                       difference) &&
           is_at(state, difference);
}

/* An engine may be able to load only some positions, but its own deal must be among them. */
static bool set_agrees(const bridge_state *state, misdeal_text *difference) {
    bridge_engine *engine = state->engine;
    bridge_restore(state, false);
    json_t *request =
        json_pack("{s:s,s:o}", "op", "set", "state",
                  json_deep_copy(json_object_get(engine->progress.position, "state")));
    if (!is_accepted(engine, "new", deal_of(state), difference)) {
        json_decref(request);
        return false;
    }
    return is_accepted(engine, "set", request, difference) ? is_at(state, difference)
                                                           : state->move_count > 0;
}

/* A view that is made by striking out cards of the game itself shows in the next move. */
static bool views_change_nothing(const bridge_state *state, misdeal_text *difference) {
    bridge_engine *engine = state->engine;
    const char *move = bridge_text_at(state, state->listed);
    misdeal_fault fault;
    if (state->listed_count == 0 || !bridge_attempt(state, state->to_move, move, NULL, &fault)) {
        return true;
    }
    for (uint32_t seat = 1; seat <= state->seat_count; seat++) {
        bridge_view(state, (misdeal_seat)seat, engine->other);
    }
    return is_accepted(
               engine, "apply",
               json_pack("{s:s,s:i,s:s}", "op", "apply", "seat", (int)state->to_move, "move", move),
               difference) &&
           is_at(engine->next, difference);
}

bool bridge_way_agrees(const void *state, misdeal_engine_way way, misdeal_text *difference) {
    const bridge_state *own = state;
    bridge_engine *engine = own->engine;
    const bool takes_batches = engine->calls.takes_batches;
    /* The way back must not be one of those that are in question. */
    engine->calls.takes_batches = false;
    bridge_restore(state, way == MISDEAL_WAY_PLAIN);
    bool agrees = true;
    if (way == MISDEAL_WAY_UNKNOWN_KEYS) {
        agrees = ignores_unknown_keys(own, difference);
    } else if (way == MISDEAL_WAY_APPLY_ALL && takes_batches && own->move_count > 0) {
        agrees = batch_agrees(own, difference);
    } else if (way == MISDEAL_WAY_SET && engine->calls.can_set && !own->over) {
        agrees = set_agrees(own, difference);
    } else if (way == MISDEAL_WAY_VIEW && engine->calls.has_views && !own->over) {
        agrees = views_change_nothing(own, difference);
    }
    engine->calls.takes_batches = takes_batches;
    return agrees;
}

/* ---- The paths that `hello` names ---- */

const char *bridge_declared_path(const misdeal_engine *calls, size_t index, const char **key) {
    const bridge_traits *traits = &((const bridge_engine *)calls)->traits;
    for (size_t trait = 0; trait < BRIDGE_TRAIT_COUNT; trait++) {
        if (index < traits->patterns[trait].count) {
            *key = bridge_trait_keys[trait];
            return traits->patterns[trait].items[index];
        }
        index -= traits->patterns[trait].count;
    }
    return NULL;
}

/* Returns whether a pattern is for this path, or for one that it is under. */
static bool covers(const char *pattern, const char *name) {
    char path[MISDEAL_PATH_TEXT_MAX];
    snprintf(path, sizeof path, "%s", name);
    for (char *dot = strchr(path, '\0'); dot != NULL; dot = strrchr(path, '.')) {
        *dot = '\0';
        if (strcmp(path, "pN") != 0 && fnmatch(pattern, path, 0) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns whether a pattern is for a key of a list's objects, which may have no path of its own. */
static bool covers_member(const char *pattern, const char *name, const json_t *list) {
    for (size_t index = 0; index < json_array_size(list); index++) {
        const char *key = NULL;
        const json_t *value = NULL;
        json_object_foreach(json_array_get(list, index), key, value) {
            char bytes[MISDEAL_PATH_TEXT_MAX];
            misdeal_text path = MISDEAL_TEXT(bytes);
            bridge_member_path(name, key, &path);
            if (fnmatch(pattern, bytes, 0) == 0) {
                return true;
            }
        }
    }
    return false;
}

typedef struct matching {
    const bridge_traits *traits;
    bool *matched;
} matching;

static void match_path(const char *name, misdeal_seat owner, bridge_place place, void *context) {
    (void)owner;
    const matching *work = context;
    const json_t *value = place.key != NULL ? json_object_get(place.container, place.key)
                                            : json_array_get(place.container, place.index);
    bool *matched = work->matched;
    for (size_t trait = 0; trait < BRIDGE_TRAIT_COUNT; trait++) {
        const bridge_patterns *patterns = &work->traits->patterns[trait];
        const bool is_of_lists = trait == BRIDGE_UNORDERED || trait == BRIDGE_PILE;
        const bool is_of_values = trait == BRIDGE_CONSERVED || trait == BRIDGE_RANGED;
        /* Every game has a score, which can be neither hidden nor ignored. */
        const bool has_effect = is_of_values || strcmp(name, "pN.score") != 0;
        for (size_t index = 0; index < patterns->count; index++, matched++) {
            const char *pattern = patterns->items[index];
            *matched |= trait == BRIDGE_IGNORED && covers_member(pattern, name, value);
            *matched |= has_effect &&
                        (is_of_lists || is_of_values ? (is_of_values || json_is_array(value)) &&
                                                           fnmatch(pattern, name, 0) == 0
                                                     : covers(pattern, name));
        }
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): match_path writes to it */
void bridge_match_declared(const void *state, bool *matched) {
    bridge_engine *engine = ((const bridge_state *)state)->engine;
    bridge_restore(state, false);
    /* With no traits, so that what is ignored is walked too. */
    bridge_source source = bridge_source_of(engine, engine->progress.position);
    source.traits = &(bridge_traits){0};
    source.found = match_path;
    source.context = &(matching){&engine->traits, matched};
    bridge_writer_read(engine->writer, &source);
    match_path("pN.score", 1, (bridge_place){0}, source.context);
}
