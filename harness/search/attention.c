/* Sharing out looks within a fixed budget. */
#include "search/attention.h"

enum {
    POSITIONS_PER_GLANCE = 32,
    /* However much is new, close looks take no more than this share of a long batch. */
    POSITIONS_PER_CLOSE_LOOK = 64,
    FREE_CLOSE_LOOKS = 64
};

misdeal_look misdeal_attend(misdeal_attention *attention, misdeal_interest interest, uint64_t lot) {
    attention->positions++;
    attention->rarity += interest.rarity;
    if (interest.is_new && attention->close_looks <
                               FREE_CLOSE_LOOKS + attention->positions / POSITIONS_PER_CLOSE_LOOK) {
        attention->close_looks++;
        return MISDEAL_LOOK_CLOSELY;
    }
    /* The chance is the position's rarity against the mean so far. */
    const double chance = (double)(lot >> 32U) * 0x1p-32;
    return chance * (double)POSITIONS_PER_GLANCE * (double)attention->rarity <
                   (double)interest.rarity * (double)attention->positions
               ? MISDEAL_GLANCE
               : MISDEAL_NO_LOOK;
}
