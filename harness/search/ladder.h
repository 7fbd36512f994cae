/* A ladder: the few games that have come nearest to one aim, for a search to press on from.
 *
 * What is new spreads a search out; this takes it far in one direction. The aim is the goal of
 * `find`, or else the capacity of a list, where C code overruns, or a seat's last few cards, where
 * effects come up short. Each rung is of another deal, since the deal often decides how far one can
 * get, and one that leads nowhere wears out. */
#ifndef MISDEAL_SEARCH_LADDER_H
#define MISDEAL_SEARCH_LADDER_H

#include "search/kept.h"

enum { MISDEAL_LADDER_MAX = 16, MISDEAL_RUNG_COUNT = 8 };

/* The nearest that one game came to an aim. */
typedef struct misdeal_height {
    uint32_t distance;
    uint32_t move_count;
} misdeal_height;

/* One flat block, to free(), in which the game follows. */
typedef struct misdeal_rung {
    uint32_t ladder;
    misdeal_height height;
    misdeal_feature wear; /* counted each time that the rung is picked */
    misdeal_policy policies[MISDEAL_SEAT_MAX + 1];
} misdeal_rung;

/* All zero is the empty ladder. */
typedef struct misdeal_ladder {
    misdeal_rung *rungs[MISDEAL_RUNG_COUNT];
} misdeal_ladder;

/* Returns a rung with a copy of `game`, which ends at that height, and of each seat's policy. */
misdeal_rung *misdeal_rung_new(uint32_t ladder, misdeal_height height, const misdeal_kept *game,
                               const misdeal_policy *policies);

/* Return a rung's game, and its size with that game. */
const misdeal_kept *misdeal_rung_game(const misdeal_rung *rung);
size_t misdeal_rung_size(const misdeal_rung *rung);

/* Returns whether a game of this seed and height would get a place. */
bool misdeal_ladder_wants(const misdeal_ladder *ladder, const misdeal_levels *levels, uint64_t seed,
                          misdeal_height height);

/* Takes the rung over, and frees it or the one that it replaces. */
void misdeal_ladder_offer(misdeal_ladder *ladder, const misdeal_levels *levels, misdeal_rung *rung);

/* Picks a rung that is not worn out, favouring the high ones. May return null. */
const misdeal_rung *misdeal_ladder_pick(const misdeal_ladder *ladder, const misdeal_levels *levels,
                                        misdeal_stream *random);

/* Frees the rungs. */
void misdeal_ladder_clear(misdeal_ladder *ladder);

#endif
