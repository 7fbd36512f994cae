/* Shrinking a failure, as the files of this folder share it.
 *
 * The passes propose traces. A server plays each one quickly, leaving out the moves that have
 * become illegal and stopping at the fault. What fails there is replayed in a fresh process, as a
 * user would, and only then becomes the best so far.
 *
 * The traces here hold plain moves and nothing else. The final `try`, or the line that checks, is
 * added when one is written. */
#ifndef MISDEAL_SHRINK_PRIVATE_H
#define MISDEAL_SHRINK_PRIVATE_H

#include "run/cost.h"
#include "shrink/guided.h"
#include "shrink/shrink.h"

/* What things cost, where a move under the cheap laws costs 1: about a microsecond. */
enum {
    WORK_OPENING = 20,
    WORK_REQUEST = 100,
    WORK_PROCESS = 1000,
    WORK_HANG = 20000,
    WORK_MOVE_UNDER_ONE_LAW = 10,
    WORK_MOVE_UNDER_ALL_LAWS = 40
};

/* The failure to keep. */
typedef struct shrink_target {
    char signature[MISDEAL_SIGNATURE_MAX];
    misdeal_fault fault;
    /* The line that fails, if the failure is the trace's own check and no law; otherwise null. Its
     * message, which holds the value observed, is kept along with the signature. */
    const misdeal_line *check;
    bool comes_first; /* no other law is broken before it */
} shrink_target;

/* Memory that the server shares with its parent, and that outlives a crash. */
typedef struct shrink_shared {
    uint64_t work;         /* the shrinker's, for the length of a request */
    uint64_t guided_games; /* so far; the number of each seeds it */
    uint64_t effect;       /* a digest of what the move before the target's `check` last did */
} shrink_shared;

typedef struct shrink_player shrink_player;

/* One call of misdeal_shrink. */
typedef struct shrink_job {
    const misdeal_shrink_settings *settings;
    misdeal_trace input; /* as it was read; it owns the target's `check` */
    shrink_target target;
    bool waits_for_hangs; /* for the whole timeout, each time */
    double timeout;       /* of a replay; short for a hang, until the results are confirmed */

    misdeal_shrinker shrinker; /* its context is this job */
    misdeal_trace best;        /* always fails as the target does */
    misdeal_fault best_fault;
    bool best_passes_good;

    /* What a better trace must keep, beside the target. */
    bool any_seed;     /* it fails whatever its seed */
    bool keeps_effect; /* its last move has this effect */
    uint64_t effect;

    /* The server has its own copy of the job, so a change here or to the target takes a new one. */
    misdeal_child *server; /* started when one is needed */
    bool spells_out_options;
    misdeal_law_set unchecked; /* the laws that the server skips */
    uint64_t move_cost;
    misdeal_history *history;
    shrink_shared *shared;
    shrink_player *player; /* only in the server */
} shrink_job;

/* Returns what work of the harness's own costs in this game's moves. It takes no longer for a slow
 * game, and so counts as fewer of them. */
static inline uint64_t shrink_cost(const shrink_job *job, uint64_t work) {
    return misdeal_budget(job->settings->plugin, work);
}

/* ---- target.c ---- */

/* Replays the first trace of `text`, and sets the target and the best trace from how it fails. */
bool shrink_find_target(shrink_job *job, const char *text, size_t length,
                        misdeal_input_error *error);

/* Returns whether `fault` has the target's signature and symptoms. */
bool shrink_is_target(const shrink_target *target, const misdeal_fault *fault);

/* Returns a trace as text, to free(). It ends with `check`; or, if that is null, its last move is
 * written as `try`. */
char *shrink_write(const misdeal_trace *trace, const misdeal_line *check);

/* Replaces `trace` with the opening and moves of `text`, as far as it can be read. */
void shrink_read(misdeal_trace *trace, const char *text);

/* ---- player.c: inside the server. All of it calls the plugin. ---- */

/* Plays games under as few laws as it takes to show the target. It lasts as long as the server. */
struct shrink_player {
    const shrink_job *job;
    misdeal_runner *runner;
    misdeal_referee *referee;
    void *spare; /* a copy of the position, so that an impure `validate` leaves the game alone */
    /* Once a game has ended badly: why. MISDEAL_NO_LAW if it was never set up. */
    misdeal_fault fault;
};

/* Returns a player with no game yet. */
shrink_player *shrink_player_new(const shrink_job *job);

/* Plays the first `move_count` moves of a trace, leaving out those that are illegal. Returns false
 * if the game cannot be set up, or a law is broken. */
bool shrink_play_moves(shrink_player *player, const misdeal_trace *trace, size_t move_count);

/* Plays a whole trace. Returns whether it fails as the target does; or for a target with a `check`,
 * whether its last move was made. */
bool shrink_play_trace(shrink_player *player, const misdeal_trace *trace);

/* Plays random games of up to `move_limit` moves, guided by the trace's, until one fails as the
 * target does, or the work has reached `work_limit`. */
bool shrink_play_guided(shrink_player *player, const misdeal_trace *trace, uint64_t move_limit,
                        uint64_t work_limit);

/* ---- server.c ---- */

typedef enum shrink_task {
    TASK_PLAY,       /* as shrink_play_trace */
    TASK_GUIDED,     /* as shrink_play_guided */
    TASK_JUMP_TYPED, /* write the position after `move_count` moves as a person would */
    TASK_JUMP_EXACT  /* write it as `exact` set lines */
} shrink_task;

/* What the server is to do with a trace. */
typedef struct shrink_request {
    shrink_task task;
    uint64_t move_count; /* to jump over; or the most that a guided game may have */
    uint64_t work_limit; /* of guided games */
} shrink_request;

/* Has the server do a task. Returns false if the game did not fail as the target does, or the jump
 * could not be made. Otherwise the empty `result` becomes the game as it was played, or the trace
 * after the jump. A target's `check` is left to a replay. */
bool shrink_ask(shrink_job *job, shrink_request request, const misdeal_trace *trace,
                misdeal_trace *result);

/* Ends the server, if there is one. */
void shrink_stop_server(shrink_job *job);

/* ---- predicate.c ---- */

/* Returns a shrinker of the job's best trace, which keeps the target and all else that it must. */
misdeal_shrinker shrink_shrinker(shrink_job *job);

/* Returns whether the trace fails in the server as the target does. */
bool shrink_fails(shrink_job *job, const misdeal_trace *trace);

/* Returns whether the trace also fails when it is dealt from some other seeds. */
bool shrink_fails_with_any_seed(shrink_job *job, const misdeal_trace *trace);

/* Returns whether a replay of the trace fails as the target does, and stores how. */
bool shrink_replay(shrink_job *job, const misdeal_trace *trace, misdeal_fault *fault);

/* Returns whether there is no fixed build, or the trace passes on it. */
bool shrink_passes_good(shrink_job *job, const misdeal_trace *trace);

#endif
