/* What the files that run in a worker share. attack.c follows the search's games and plays mutants
 * of them, mutate.c makes those, and watch.c holds both to the proposed rules. All calls the
 * plugin. */
#ifndef MISDEAL_TOOLS_LEARN_WATCH_H
#define MISDEAL_TOOLS_LEARN_WATCH_H

#include "tools/learn/private.h"

/* Keep apart the keys of counters that count different things. */
enum {
    LEARN_SALT_MOVE = 1,
    LEARN_SALT_CHANGE,
    LEARN_SALT_OFFER,
    LEARN_SALT_SOURCE,
    LEARN_SALT_END,
    LEARN_SALT_SENT,
    LEARN_SALT_TRACE,
    LEARN_SALT_MUTANT,
    LEARN_SALT_SIGHTING
};

/* ---- watch.c ---- */

enum { LEARN_BREACHES_MAX = 64 }; /* that one sample is noted for */

/* Watches the games of one runner. Others only read its members. */
typedef struct learn_watch {
    learn_state *state;
    misdeal_runner *runner;
    spec_judge *judge, *earlier_judge;
    const struct learn_watch *original; /* null, unless these are mutants of that one's games */
    const misdeal_step *step;           /* that is being judged, or null */
    bool is_sound;
    bool is_asking; /* some card is, or was before the last move that was judged */
    /* A hash of the last move's kind and of the rules that applied to it. It is 0 if the move was
     * not judged, or was an answer to a question. */
    uint64_t outcome_kind;
    uint64_t *last_games; /* in which each rule was broken */
    uint32_t broken[LEARN_BREACHES_MAX];
    size_t broken_count;
} learn_watch;

/* Returns the count that goes by a key, or null if there is no room for it. */
uint64_t *learn_counter(learn_shared *shared, uint64_t key);

/* Returns a watch, which lasts as long as the worker. */
learn_watch *learn_watch_new(learn_state *state, misdeal_runner *runner,
                             const learn_watch *original);

/* Takes up the runner's game. Only one that `is_sound` can be the trace of a surprise. */
void learn_watch_begin(learn_watch *watch, bool is_sound);

/* Judges the move that the runner has just made, and sends it if it is wanted as a sample. */
void learn_watch_move(learn_watch *watch, misdeal_step step);

/* Likewise for the runner's position, and the moves that it lists. */
void learn_watch_position(learn_watch *watch, spec_listing listing);

/* ---- mutate.c ---- */

typedef struct learn_mutator learn_mutator;

/* Returns a mutator that lasts as long as the worker, and draws from `random`. Returns null for an
 * engine, whose position cannot be set in mid-game, and for a game without settable fields or
 * invariants: those are all that tells a possible position from an impossible one. */
learn_mutator *learn_mutator_new(const learn_state *state, misdeal_stream *random);

/* Adds what one list has, in a position of play, to the sightings. */
void learn_mutator_observe(learn_mutator *mutator, const void *position);

/* Has the next mutations favour the paths that a move changed. */
void learn_mutator_aim(learn_mutator *mutator, const misdeal_step *step);

/* Changes one path of a position. Returns false if it does not, or the game refuses the result. The
 * position is then unusable. */
bool learn_mutate(const learn_mutator *mutator, void *position);

/* Likewise, but empties most zones at once. One copy of `card` stays where it could be played. */
bool learn_run_out(const learn_mutator *mutator, void *position, misdeal_card_id card);

/* Likewise, but takes a counter near its limit, settable or not. A move might overflow that, so the
 * position only shows what is offered. */
bool learn_stretch(const learn_mutator *mutator, void *position);

#endif
