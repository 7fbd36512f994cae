/* One shrinking, as the files of this folder share it.
 *
 * Passes propose scripts. A worker process rehearses each one quickly, leaving out the moves that
 * have become illegal and stopping at the fault. What fails there is replayed in a fresh process,
 * as a user would, and only then becomes the best so far.
 *
 * Work is counted, not timed, so that the same input gives the same result on any machine. */
#ifndef MISDEAL_SHRINK_SHRINKER_H
#define MISDEAL_SHRINK_SHRINKER_H

#include "shrink/script.h"
#include "shrink/shrink.h"

/* Prices, where a move under the cheap laws costs 1: about a microsecond. */
enum {
    WORK_OPENING = 20,
    WORK_REQUEST = 100,
    WORK_PROCESS = 1000,
    WORK_HANG = 20000,
    WORK_MOVE_UNDER_ONE_LAW = 10,
    WORK_MOVE_UNDER_ALL_LAWS = 40
};

/* Improvised games are dealt from seeds up to this. */
enum { SHRINK_SEED_MAX = 999 };

/* The failure to keep. */
typedef struct shrink_target {
    char signature[MISDEAL_SIGNATURE_MAX];
    misdeal_fault fault;
    /* The line that fails, if the failure is the trace's own check and no law; otherwise null. Its
     * message, which holds the value observed, is kept along with the signature. */
    misdeal_line *check;
    bool comes_first; /* no other law is broken before it */
} shrink_target;

typedef enum shrink_task {
    TASK_REHEARSE,   /* play the script */
    TASK_IMPROVISE,  /* play other games from its moves, until one fails */
    TASK_JUMP_TYPED, /* write the position after `move_count` moves as a person would */
    TASK_JUMP_EXACT  /* write it as `exact` set lines */
} shrink_task;

/* What a worker is to do with a script. */
typedef struct shrink_request {
    shrink_task task;
    uint64_t move_count; /* to jump over; or the most that an improvised game may have */
    uint64_t work_limit; /* to improvise until */
} shrink_request;

/* Memory that the worker shares, and that outlives it. */
typedef struct shrink_tally {
    uint64_t work;
    uint64_t improvised; /* games so far; the number of each seeds it */
    uint64_t effect;     /* a digest of what the last rehearsal's last move did */
} shrink_tally;

typedef struct shrinker {
    const misdeal_shrink_settings *settings;
    shrink_target target;
    bool waits_for_hangs; /* for the whole timeout, each time */
    double timeout;       /* of a replay; short for a hang, until the results are confirmed */

    /* How the worker plays. It has its own copy, so a change takes a new worker. */
    misdeal_law_set unrehearsed;
    uint64_t move_price;
    misdeal_child *worker; /* started when one is needed */
    misdeal_history *history;
    shrink_tally *tally;

    shrink_script best; /* always fails as the target does */
    misdeal_fault best_fault;
    bool best_passes_good;

    /* What a better script must keep, beside the target. */
    bool spells_out_options;
    bool any_seed;     /* it fails whatever its seed */
    bool keeps_effect; /* its last move has this effect */
    uint64_t effect;
    uint64_t work_limit; /* of the stage in progress */
} shrinker;

/* Returns whether the stage in progress may go on. */
static inline bool shrink_goes_on(const shrinker *shrinking) {
    return shrinking->tally->work < shrinking->work_limit && misdeal_stop_signal() == 0;
}

/* ---- target.c ---- */

/* Replays the first trace of `text`, and sets the target and the best script from how it fails. */
bool shrink_find_target(shrinker *shrinking, const char *text, size_t length,
                        misdeal_input_error *error);

/* Frees what the target holds. */
void shrink_target_clear(shrink_target *target);

/* Returns whether `fault` has the target's signature and symptoms. */
bool shrink_is_target(const shrink_target *target, const misdeal_fault *fault);

/* ---- worker.c ---- */

/* Has the worker do a task. Returns false if the game did not fail as the target does, or the jump
 * could not be made. Otherwise `result` is the game as it was played, or the script after the jump.
 * A target's `check` is left for a replay to judge. */
bool shrink_ask(shrinker *shrinking, const shrink_request *request, const shrink_script *script,
                shrink_script *result);

/* Ends the worker, if there is one. */
void shrink_dismiss_worker(shrinker *shrinking);

/* ---- judge.c ---- */

/* Returns whether a replay of `script` fails as the target does, and stores how. */
bool shrink_replay(shrinker *shrinking, const shrink_script *script, misdeal_fault *fault);

/* Returns whether there is no fixed build, or the script passes on it. */
bool shrink_passes_good(shrinker *shrinking, const shrink_script *script);

/* Returns whether the script also fails when it is dealt from some other seeds. */
bool shrink_fails_with_any_seed(shrinker *shrinking, const shrink_script *script);

/* Makes a game that the worker played the best, if it keeps all that must be kept. Takes it over.
 */
bool shrink_adopt(shrinker *shrinking, shrink_script *played);

/* Rehearses `candidate`, and adopts the game if it is simpler than the best. Takes it over. */
bool shrink_propose(shrinker *shrinking, shrink_script *candidate);

/* ---- passes.c: each returns whether it found a better script ---- */

/* Takes away moves, and items from the lists in moves. */
bool shrink_moves(shrinker *shrinking);

/* Plays other games from the best one's moves and from other seeds, looking for shorter ones. */
bool shrink_by_improvising(shrinker *shrinking);

/* Takes away options and their items, and lowers their numbers. */
bool shrink_options(shrinker *shrinking);

/* Takes away `set` lines and their items, and lowers their numbers. */
bool shrink_sets(shrinker *shrinking);

/* Tries the smallest seeds. */
bool shrink_seed(shrinker *shrinking);

/* Has p1 change places with the seat that moves first. */
bool shrink_seats(shrinker *shrinking);

/* ---- cards.c ---- */

/* Finds the next card's name in a text, from the start of a word on. Stores where the name starts,
 * and moves the cursor past it. Returns 0 if there is none. */
misdeal_card_id shrink_next_card(const misdeal_plugin *plugin, const char **cursor,
                                 const char **name);

/* A pass that puts one card in the place of another, throughout. */
bool shrink_cards(shrinker *shrinking);

#endif
