/* What each contract consists of. The rules ask this table, and never for a contract by name. */
#ifndef MARIASH_CONTRACTS_H
#define MARIASH_CONTRACTS_H

#include "state.h"

/* A part is won by one side, and settled on its own. */
enum {
    PART_GAME = 1U << 0U,
    PART_SEVEN = 1U << 1U,
    PART_HUNDRED = 1U << 2U,
    PART_MISERE = 1U << 3U,
    PART_SLAM = 1U << 4U
};

typedef struct contract_terms {
    const char *title;
    const char *aim; /* what the owner's side undertakes, for labels */
    uint8_t game_type;
    uint8_t parts;          /* the contract counts as won if all of these are */
    uint8_t declarer_parts; /* what is settled beside them if the declarer owns it */
    uint8_t announced_event;
    uint8_t won_event[SIDE_END]; /* by the owner's side */
    uint8_t lost_event[SIDE_END];
} contract_terms;

/* Indexed by the contract. */
extern const contract_terms mariash_contracts[CONTRACT_END];

/* Returns every part of a commitment. */
static inline unsigned parts_of(const commitment *bound) {
    const contract_terms *terms = &mariash_contracts[bound->contract];
    return terms->parts | (bound->owner == ROLE_DECLARER ? terms->declarer_parts : 0U);
}

/* Returns whether any commitment of `side` has `part`. */
static inline bool side_owns_part(const deal_state *deal, uint8_t side, unsigned part) {
    for (int index = 0; index < deal->commitment_count; index++) {
        const commitment *bound = &deal->commitments[index];
        if (side_of_owner(bound) == side && (parts_of(bound) & part) != 0) {
            return true;
        }
    }
    return false;
}

#endif
