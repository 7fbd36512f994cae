/* An engine and its states, as the files of this folder share them.
 *
 * The engine's process holds one game. A state holds the route to its position, and a copy of all
 * that the engine said there. So only `validate` and `reduce` ask the engine, and if its process is
 * elsewhere, they first bring it back along the route.
 *
 * Each file below uses only those above it. */
#ifndef MISDEAL_BRIDGE_PRIVATE_H
#define MISDEAL_BRIDGE_PRIVATE_H

#include "bridge/connection.h"
#include "bridge/fields.h"

/* Room for a state. Pages that are never touched cost nothing. */
enum { BRIDGE_STATE_SIZE = 32 << 20 };

typedef struct bridge_engine bridge_engine;

/* A state is this head, the route, the document and the texts, with no gap that is not zero. */
typedef struct bridge_state {
    misdeal_engine_state head;
    bridge_engine *engine;
    uint64_t route_hash;
    uint32_t route_size, opening_size, move_count;
    /* The offsets of the texts, each of which ends in a NUL: the legal moves; the name and reason
     * of each broken invariant, up to an empty name; and the prompt. */
    uint32_t listed, broken, prompt;
    uint32_t listed_count;
    /* The fields that every game has. */
    misdeal_seat to_move;
    uint8_t over;
    misdeal_seat_set winners;
    uint8_t seat_count;
    int64_t scores[MISDEAL_SEAT_MAX];
    /* The lines of the opening, `new` and perhaps `set`. Then for each move its seat and text. */
    char route[];
} bridge_state;

/* What is known of the process that is borrowed. It is all forgotten with the lease. */
typedef struct bridge_progress {
    uint64_t lease_number;
    uint64_t route_hash; /* of the position that the process is in, or 0 */
    json_t *refused;     /* each [SEAT, MOVE] that it has since refused without its position */
    json_t *position;    /* its last reply that had one, with the whole `state` */
    bool has_dealt, has_played_since, knows_next_game;
} bridge_progress;

struct bridge_engine {
    misdeal_engine calls; /* first, so that either stands for the other */
    const misdeal_plugin *plugin;
    bridge_connection connection;
    json_t *hello; /* which the strings of the plugin's table lie in */
    bridge_traits traits;
    bool sends_changes, waives_determinism;

    bridge_progress progress;
    bridge_writer *writer;
    bridge_state *dealt; /* the process's last deal */
    bridge_state *next;  /* after the last move that it accepted; its size is 0 if there is none */
    bridge_state *scratch, *other;
};

/* Returns a text of a state. */
static inline const char *bridge_text_at(const bridge_state *state, uint32_t offset) {
    return (const char *)state + offset;
}

/* Returns the value of an optional key, or null if it is missing or null: a typed language writes
 * every key of its one class of reply. */
static inline const json_t *bridge_optional(const json_t *reply, const char *key) {
    const json_t *value = json_object_get(reply, key);
    return json_is_null(value) ? NULL : value;
}

/* ---- exception.c ---- */

/* Makes a `crash` of a reply that has an `error`. `move` is null unless `op` tried one. The message
 * names it, since a check may try a move that the trace does not have. */
void bridge_exception_fault(const json_t *reply, const char *op, misdeal_seat seat,
                            const char *move, misdeal_fault *fault);

/* ---- reply.c: reading a position ---- */

/* Starts `state` with the route of `from`, which may be `state` itself. For null, it is empty. */
void bridge_route_begin(bridge_engine *engine, bridge_state *state, const bridge_state *from);

/* Appends a line of the opening, or a move. Either leaves the state without a position. */
void bridge_route_add_line(bridge_state *state, const char *line, size_t length);
void bridge_route_add_move(bridge_state *state, misdeal_seat seat, const char *move);

/* Returns the `route_hash` that a move would give. */
uint64_t bridge_route_hash_after(const bridge_state *state, misdeal_seat seat, const char *move);

/* Makes a reply the process's `position`, with its `changes` applied. Takes over the reply. */
void bridge_take_position(bridge_engine *engine, json_t *reply);

/* Returns where the fields of a reply with a whole `state` come from. */
bridge_source bridge_source_of(bridge_engine *engine, const json_t *reply);

/* Gives a state that has its route the position of such a reply. */
void bridge_store_position(bridge_engine *engine, bridge_state *state, const json_t *reply);

/* Returns whether two states have other fields or moves. If so, writes "PATH is A, but B", and
 * stores whether that is just in their moves. */
bool bridge_positions_differ(const bridge_state *left, const bridge_state *right, bool *in_moves,
                             misdeal_text *difference);

/* ---- requests.c: moving the process ---- */

/* Returns a request's line, to free(), and stores its length. Takes over `request`. */
char *bridge_line_of(json_t *request, size_t *length);

/* Sends `new` or `set`, and adds it to the route of `state`, which gets the new position. Returns
 * false if the engine refuses. The process must be at `state` for `set`. Takes over `request`. */
bool bridge_open(bridge_engine *engine, bridge_state *state, json_t *request, misdeal_text *error);

/* As in misdeal_engine. With no `fault`, an exception is fatal. An accepted move leaves its
 * position in the engine's `next`. */
bool bridge_attempt(const void *state, misdeal_seat seat, const void *move, misdeal_text *reason,
                    misdeal_fault *fault);

/* Brings the process to a state's position, as misdeal_engine's `restore` does. */
void bridge_restore(const bridge_state *wanted, bool again);

/* Gives a state that has only its route the position at the end of that. */
void bridge_complete(bridge_state *state);

/* As in misdeal_engine. */
bool bridge_refusals_are_pure(const void *position, misdeal_fault *fault);
void bridge_view(const void *state, misdeal_seat seat, void *view);

/* Returns whether a text is among a state's moves, for that seat. */
bool bridge_is_listed(const void *position, misdeal_seat seat, const void *move);

/* ---- set.c ---- */

/* As in misdeal_engine. */
bool bridge_set(void *state, const misdeal_assignment *sets, size_t count, size_t *culprit,
                misdeal_text *error);

/* ---- conformance.c ---- */

/* As in misdeal_engine. */
bool bridge_way_agrees(const void *state, misdeal_engine_way way, misdeal_text *difference);
const char *bridge_declared_path(const misdeal_engine *calls, size_t index, const char **key);
void bridge_match_declared(const void *state, bool *matched);

/* ---- game.c ---- */

/* Fills in the callbacks of a plugin's table, and those of the engine's that play. */
void bridge_fill_in_game(misdeal_game *game, misdeal_engine *calls);

/* ---- hello.c ---- */

/* Greets the program at an absolute path, and returns it as a plugin. Dies of any error. */
misdeal_plugin *bridge_load(const char *file);

#endif
