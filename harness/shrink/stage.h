/* Inside the worker: a table on which scripts are played. Everything here calls the plugin. */
#ifndef MISDEAL_SHRINK_STAGE_H
#define MISDEAL_SHRINK_STAGE_H

#include "shrink/shrinker.h"

typedef struct shrink_stage {
    const shrinker *shrinking;
    misdeal_runner *runner;
    misdeal_referee *referee;
    void *spare; /* a state for passing use */
    /* Once a function here has returned false: why. MISDEAL_NO_LAW if the game was never set up. */
    misdeal_fault fault;
} shrink_stage;

/* ---- stage.c ---- */

/* Sets up a stage, which lasts as long as the worker. */
void shrink_stage_build(shrink_stage *stage, const shrinker *shrinking);

/* Starts a game. `opening` must stay as it is until the next one. */
bool shrink_stage_open(shrink_stage *stage, const misdeal_opening *opening);

/* Returns whether `validate` accepts the move. It is asked on `spare`, which must be a copy of the
 * position, so that an impure plugin leaves the game alone. */
bool shrink_stage_allows(shrink_stage *stage, misdeal_seat seat, const void *move);

/* Makes a valid move. */
bool shrink_stage_play(shrink_stage *stage, misdeal_seat seat, const void *move);

/* Plays the first `move_count` moves of a script, leaving out those that are illegal. */
bool shrink_stage_run(shrink_stage *stage, const shrink_script *script, size_t move_count);

/* Plays a whole script. Returns whether it fails as the target does; or for a target with a
 * `check`, whether its last move was made. */
bool shrink_stage_rehearse(shrink_stage *stage, const shrink_script *script);

/* ---- improvise.c ---- */

/* Plays games until one fails as the target does, or the work is used up. */
bool shrink_stage_improvise(shrink_stage *stage, const shrink_script *script,
                            const shrink_request *request);

/* ---- jump.c ---- */

/* Replaces the script's first moves by `set` lines that give the position after them. */
bool shrink_stage_jump(shrink_stage *stage, shrink_script *script, const shrink_request *request);

/* ---- effect.c ---- */

/* Returns a digest of what a move did to the counters and flags of the game, and of what the path
 * of `check` held before it. */
uint64_t shrink_effect(const misdeal_plugin *plugin, const void *before, const void *after,
                       const misdeal_line *check);

#endif
