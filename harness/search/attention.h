/* Where the time for the dear laws goes. The referee checks them at a fixed period, which would
 * leave a rare position all but unchecked. So a search adds looks of its own, and spreads them over
 * features and not over moves: the rarer what a position shows, the likelier it is looked at. */
#ifndef MISDEAL_SEARCH_ATTENTION_H
#define MISDEAL_SEARCH_ATTENTION_H

#include "search/features.h"

/* Main features are few: a kind of decision, move or event. Minor ones are their combinations. */
typedef enum misdeal_rank { MISDEAL_MAIN_FEATURE, MISDEAL_MINOR_FEATURE } misdeal_rank;

/* How much one position, with the moves before and after it, deserves a look. */
typedef struct misdeal_interest {
    uint64_t rarity;
    bool is_new;
} misdeal_interest;

/* Takes in a feature that had `level` when it was seen. */
static inline void misdeal_interest_add(misdeal_interest *interest, misdeal_rank rank,
                                        unsigned level) {
    const uint64_t unseen = UINT64_C(1) << (rank == MISDEAL_MAIN_FEATURE ? 32U : 27U);
    interest->rarity += unseen >> (level / MISDEAL_LEVELS_PER_DOUBLING);
    interest->is_new |= rank == MISDEAL_MAIN_FEATURE && level == 0;
}

/* What a worker has seen and spent. All zero is the start. */
typedef struct misdeal_attention {
    uint64_t positions;
    uint64_t rarity; /* of them all */
    uint64_t close_looks;
} misdeal_attention;

typedef enum misdeal_look { MISDEAL_NO_LOOK, MISDEAL_GLANCE, MISDEAL_LOOK_CLOSELY } misdeal_look;

/* Decides, given some random bits, what the next position gets. */
misdeal_look misdeal_attend(misdeal_attention *attention, misdeal_interest interest, uint64_t lot);

#endif
