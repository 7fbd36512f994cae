/* Directed search. New features spread a search out; this takes it far in one direction.
 *
 * An objective is the goal of `find`; or else the capacity of a list, where C code overruns, or a
 * seat's last few cards, where effects come up short. Each has a best-so-far queue of the few games
 * that have come nearest to it. They are of different deals, since the deal often decides how far
 * one can get, and a game that is picked often without leading further gives up its place. */
#ifndef MISDEAL_SEARCH_DIRECTED_H
#define MISDEAL_SEARCH_DIRECTED_H

#include "search/policy.h"

enum { MISDEAL_OBJECTIVE_MAX = 16, MISDEAL_QUEUE_LENGTH = 8 };

/* The nearest that one game came to an objective, and after how many moves. */
typedef struct misdeal_approach {
    uint32_t distance;
    uint32_t move_count;
} misdeal_approach;

/* A game in a queue: one flat block, to free(), in which its history follows this head. */
typedef struct misdeal_best_game {
    uint32_t objective; /* the number of its queue */
    misdeal_approach approach;
    misdeal_feature picks; /* counted each time that the game is picked */
    misdeal_policy policies[MISDEAL_SEAT_MAX + 1];
} misdeal_best_game;

/* All zero is the empty queue. */
typedef struct misdeal_best_queue {
    misdeal_best_game *games[MISDEAL_QUEUE_LENGTH];
} misdeal_best_queue;

/* Returns a copy of `history` up to the approach, and of each seat's policy. */
misdeal_best_game *misdeal_best_game_new(uint32_t objective, misdeal_approach approach,
                                         const misdeal_history *history,
                                         const misdeal_policy *policies);

/* Return the game's history, and the size of the whole block. */
const misdeal_history *misdeal_best_game_history(const misdeal_best_game *best);
size_t misdeal_best_game_size(const misdeal_best_game *best);

/* Returns whether a game of this seed and approach would get a place. */
bool misdeal_queue_wants(const misdeal_best_queue *queue, const misdeal_levels *levels,
                         uint64_t seed, misdeal_approach approach);

/* Takes the game over, and frees it or the one that it replaces. */
void misdeal_queue_insert(misdeal_best_queue *queue, const misdeal_levels *levels,
                          misdeal_best_game *best);

/* Picks a game that is not exhausted, favouring the nearest. May return null. */
const misdeal_best_game *misdeal_queue_pick(const misdeal_best_queue *queue,
                                            const misdeal_levels *levels, misdeal_stream *random);

/* Frees the games. */
void misdeal_queue_clear(misdeal_best_queue *queue);

#endif
