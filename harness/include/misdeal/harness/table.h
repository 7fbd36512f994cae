/* A table: one game in progress. It checks no law but that the plugin stays within its state.
 * Everything here but making and freeing calls the plugin, and beats the pulse. */
#ifndef MISDEAL_HARNESS_TABLE_H
#define MISDEAL_HARNESS_TABLE_H

#include <misdeal/harness/journal.h>
#include <misdeal/harness/trace.h>

/* ---- States ---- */

/* Returns room for a state, aligned for any type. A write of up to 1 MiB outside it faults on a
 * guard page, or else lands in a fence, where misdeal_state_intact sees it. The fences are under 16
 * bytes after the state, and the rest of its first page before it. */
void *misdeal_state_new(const misdeal_plugin *plugin) __attribute__((returns_nonnull));

/* Accepts null. */
void misdeal_state_free(const misdeal_plugin *plugin, void *state);

/* Returns whether the fences are untouched. If not, mends them and sets a `crash` fault. */
bool misdeal_state_intact(const misdeal_plugin *plugin, void *state, misdeal_fault *fault);

/* ---- Tables ---- */

enum { MISDEAL_EVENT_MAX = 1024 };

/* Its users read these members. Only `wants_events` and `defers_fences` are theirs to change. */
typedef struct misdeal_table {
    const misdeal_plugin *plugin;
    misdeal_journal *journal; /* may be null */
    const misdeal_opening *opening;
    void *state;
    void *dealt; /* the state as dealt, before any `set` line */
    uint32_t rules;
    uint64_t move_count;
    bool wants_events;
    /* Of the fences only the nearest bytes are looked at: the user calls misdeal_state_intact. */
    bool defers_fences;
    misdeal_events events; /* of the last move, if wanted */
    misdeal_hasher *hasher;
    const struct misdeal_fenced *fenced; /* where `state` lies */
} misdeal_table;

/* Returns a table with no game on it. `plugin` and `journal` must outlive it. */
misdeal_table *misdeal_table_new(const misdeal_plugin *plugin, misdeal_journal *journal);

/* Accepts null. */
void misdeal_table_free(misdeal_table *table);

/* Deals a new game and applies its `set` lines, after which the invariants must hold.
 * `opening` must stay as it is while the game is on the table. */
bool misdeal_table_open(misdeal_table *table, const misdeal_opening *opening,
                        misdeal_input_error *error);

/* Goes back, or ahead, to a copy of a state that this opening reached after `move_count` moves.
 * Cuts the journal to that length; to go ahead, add the moves to it first. */
void misdeal_table_restore(misdeal_table *table, const void *state, uint64_t move_count);

/* Reads a move's text, without its seat. */
bool misdeal_table_parse(const misdeal_table *table, const char *text, misdeal_move *move,
                         misdeal_text *error);

/* Returns whether `seat`, which may be any number, may make `move` now; if not, writes why. */
bool misdeal_table_validate(misdeal_table *table, misdeal_seat seat, const void *move,
                            misdeal_text *reason);

/* Makes a valid move. Fails only if the plugin wrote past its state. */
bool misdeal_table_play(misdeal_table *table, misdeal_seat seat, const void *move,
                        misdeal_fault *fault);

/* Returns the hash of the position. */
uint64_t misdeal_table_hash(misdeal_table *table);

/* ---- Shorthands ---- */

typedef struct misdeal_seated_move {
    misdeal_move move;
    misdeal_seat seat;
} misdeal_seated_move;

/* All zero is the empty list. Release `moves` with free(). */
typedef struct misdeal_seated_moves {
    misdeal_seated_move *moves;
    size_t count, capacity;
} misdeal_seated_moves;

/* Takes a shorthand's verb, leaving `*cursor` at its argument; or returns null. */
const misdeal_shorthand *misdeal_take_shorthand(const misdeal_plugin *plugin, const char **cursor);

/* Adds to `result` the moves that a shorthand of `seat` stands for. It plays them out on `scratch`,
 * a spare state, so the table stays as it is. */
misdeal_expansion misdeal_table_expand(const misdeal_table *table,
                                       const misdeal_shorthand *shorthand, misdeal_seat seat,
                                       const char *argument, void *scratch,
                                       misdeal_seated_moves *result, misdeal_text *reason);

/* ---- Bots ---- */

/* Finds a bot by name. `*bot` is null for `random`, which every game has. */
bool misdeal_bot_find(const misdeal_plugin *plugin, const char *name, const misdeal_bot **bot,
                      misdeal_text *error);

/* Has `bot` (null for `random`) choose for the seat to move, in a game that is not over.
 * Fails if there is no move (`no-deadlock`), or if a named bot's move is refused (`illegal-move`).
 */
bool misdeal_table_choose(misdeal_table *table, const misdeal_bot *bot, misdeal_stream *random,
                          misdeal_move *move, misdeal_fault *fault);

#endif
