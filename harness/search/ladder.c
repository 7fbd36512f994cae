/* Keeping the best few games toward an aim. */
#include "search/ladder.h"

#include <stdlib.h>

enum {
    WORN_LEVEL = 24, /* about 56 picks */
    CONTESTANT_COUNT = 3
};

_Static_assert(sizeof(misdeal_rung) % _Alignof(misdeal_kept) == 0, "the game must be aligned");

misdeal_rung *misdeal_rung_new(uint32_t ladder, misdeal_height height, const misdeal_kept *game,
                               const misdeal_policy *policies) {
    misdeal_rung *rung = misdeal_allocate(1, sizeof *rung + game->size);
    rung->ladder = ladder;
    rung->height = height;
    rung->wear =
        misdeal_feature_of(MISDEAL_FEATURE_WEAR, misdeal_history_seed(misdeal_kept_history(game)),
                           (uint64_t)height.distance * MISDEAL_LADDER_MAX + ladder);
    memcpy(rung->policies, policies, sizeof rung->policies);
    memcpy(rung + 1, game, game->size);
    return rung;
}

const misdeal_kept *misdeal_rung_game(const misdeal_rung *rung) {
    return (const misdeal_kept *)(rung + 1);
}

size_t misdeal_rung_size(const misdeal_rung *rung) {
    return sizeof *rung + misdeal_rung_game(rung)->size;
}

static uint64_t lowness(misdeal_height height) {
    return (uint64_t)height.distance << 32U | height.move_count;
}

/* An empty place and a worn rung are the lowest of all. */
static uint64_t rung_lowness(const misdeal_rung *rung, const misdeal_levels *levels) {
    return rung == NULL || levels->of[rung->wear] >= WORN_LEVEL ? UINT64_MAX
                                                                : lowness(rung->height);
}

/* Returns the place that a game would take, or MISDEAL_RUNG_COUNT for none. */
static size_t place_for(const misdeal_ladder *ladder, const misdeal_levels *levels, uint64_t seed,
                        misdeal_height height) {
    size_t lowest = 0;
    for (size_t place = 0; place < MISDEAL_RUNG_COUNT; place++) {
        const misdeal_rung *rung = ladder->rungs[place];
        if (rung != NULL &&
            misdeal_history_seed(misdeal_kept_history(misdeal_rung_game(rung))) == seed) {
            return lowness(height) < lowness(rung->height) ? place : MISDEAL_RUNG_COUNT;
        }
        if (rung_lowness(rung, levels) > rung_lowness(ladder->rungs[lowest], levels)) {
            lowest = place;
        }
    }
    return lowness(height) < rung_lowness(ladder->rungs[lowest], levels) ? lowest
                                                                         : MISDEAL_RUNG_COUNT;
}

bool misdeal_ladder_wants(const misdeal_ladder *ladder, const misdeal_levels *levels, uint64_t seed,
                          misdeal_height height) {
    return place_for(ladder, levels, seed, height) < MISDEAL_RUNG_COUNT;
}

void misdeal_ladder_offer(misdeal_ladder *ladder, const misdeal_levels *levels,
                          misdeal_rung *rung) {
    const size_t place = place_for(
        ladder, levels, misdeal_history_seed(misdeal_kept_history(misdeal_rung_game(rung))),
        rung->height);
    if (place == MISDEAL_RUNG_COUNT) {
        free(rung);
        return;
    }
    free(ladder->rungs[place]);
    ladder->rungs[place] = rung;
}

const misdeal_rung *misdeal_ladder_pick(const misdeal_ladder *ladder, const misdeal_levels *levels,
                                        misdeal_stream *random) {
    const misdeal_rung *winner = NULL;
    for (unsigned round = 0; round < CONTESTANT_COUNT; round++) {
        const misdeal_rung *rung = ladder->rungs[misdeal_random_below(random, MISDEAL_RUNG_COUNT)];
        winner = rung_lowness(rung, levels) < rung_lowness(winner, levels) ? rung : winner;
    }
    return winner;
}

void misdeal_ladder_clear(misdeal_ladder *ladder) {
    for (size_t place = 0; place < MISDEAL_RUNG_COUNT; place++) {
        free(ladder->rungs[place]);
        ladder->rungs[place] = NULL;
    }
}
