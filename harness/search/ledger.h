/* The ledger: the faults that a search has met, and what it does so that they hide no others. */
#ifndef MISDEAL_SEARCH_LEDGER_H
#define MISDEAL_SEARCH_LEDGER_H

#include "base/fault.h"

enum { MISDEAL_LEDGER_ENTRY_MAX = 1024, MISDEAL_HAZARD_COUNT = 512 };

/* One meeting with a fault, in brief. */
typedef struct misdeal_sighting {
    uint64_t signature; /* a hash of it, and of the symptoms */
    uint64_t check;     /* a hash of the law and the check alone */
    uint64_t kind;      /* of the last move before it */
    uint64_t move_bit;  /* of that move, or 0 if it is not known */
    uint64_t move_count;
    misdeal_law law;
    bool ended_game;
    bool is_behind; /* the game may have gone past another fault, so any other trace is better */
} misdeal_sighting;

/* A kind of move that has ended games. */
typedef struct misdeal_hazard {
    uint64_t kind;
    uint64_t failures;
    uint64_t plays; /* since the first failure */
    uint64_t waste; /* what the failures cost, in the time of moves */
    bool fatal;     /* it has killed a worker */
    /* The very moves that failed, and the fewest moves that it took a game to. */
    uint64_t move_bits;
    uint64_t earliest;
} misdeal_hazard;

/* All zero is the empty ledger. */
typedef struct misdeal_ledger {
    struct misdeal_ledger_entry {
        misdeal_sighting shortest;
        uint64_t count;
    } entries[MISDEAL_LEDGER_ENTRY_MAX];
    size_t entry_count;
    misdeal_law_set broken;
    misdeal_hazard hazards[MISDEAL_HAZARD_COUNT];
    uint64_t games, moves; /* of the whole search */
} misdeal_ledger;

typedef enum misdeal_news { MISDEAL_OLD_NEWS, MISDEAL_SHORTER, MISDEAL_FIRST_SIGHT } misdeal_news;

/* Returns how much work the search has done, in the time of moves. */
uint64_t misdeal_ledger_effort(const misdeal_ledger *ledger);

/* Describes a fault in brief. */
misdeal_sighting misdeal_sighting_of(const misdeal_fault *fault, uint64_t kind, bool ended_game);

/* Enters a sighting, and returns whether its trace is worth having. */
misdeal_news misdeal_ledger_enter(misdeal_ledger *ledger, const misdeal_sighting *sighting);

/* Returns whether a sighting of the same fault has been entered. */
bool misdeal_ledger_has(const misdeal_ledger *ledger, const misdeal_sighting *sighting);

/* Returns whether a game should go on past `fault`: if the other laws can still be checked, or if
 * it ends so many games that little behind it would be seen. */
bool misdeal_ledger_tolerates(const misdeal_ledger *ledger, const misdeal_fault *fault);

/* Returns the hazard that a kind of move is, or null. */
const misdeal_hazard *misdeal_ledger_hazard(const misdeal_ledger *ledger, uint64_t kind);

/* Returns whether a hazard has had its share of the run for now. */
bool misdeal_ledger_shuns(const misdeal_ledger *ledger, const misdeal_hazard *hazard);

/* Returns one of a few bits, which tells most moves of a kind from one another. */
uint64_t misdeal_move_bit(const void *move, size_t move_size);

/* Returns whether such a move has failed, as the game's `move_number`-th or sooner. */
bool misdeal_hazard_has_met(const misdeal_hazard *hazard, uint64_t move_bit, uint64_t move_number);

#endif
