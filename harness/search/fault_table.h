/* The faults that a search has met. The table deduplicates them, so that only a new fault or a
 * better trace is reported, and has the avoid list of the kinds of move that end games. */
#ifndef MISDEAL_SEARCH_FAULT_TABLE_H
#define MISDEAL_SEARCH_FAULT_TABLE_H

#include "findings/findings.h"

enum { MISDEAL_FAULT_ENTRY_MAX = 4096, MISDEAL_SUSPECT_COUNT = 512 };

/* One occurrence of a fault, in brief. */
typedef struct misdeal_occurrence {
    uint64_t signature; /* a hash of it, and of the symptoms */
    uint64_t kind;      /* of the last move before it */
    uint64_t move_bit;  /* of that move, or 0 if it is not known */
    uint64_t move_count;
    misdeal_law law;
    bool ended_game;
    bool is_aside; /* the plugin died of a law's question about another move than the game's */
    misdeal_standing standing;
} misdeal_occurrence;

/* An entry of the avoid list: a kind of move after which faults have ended games. */
typedef struct misdeal_suspect {
    uint64_t kind;
    uint64_t failures;
    uint64_t plays; /* since the first failure */
    uint64_t waste; /* what the failures cost, in the time of moves */
    bool fatal;     /* it has killed a worker */
    /* The very moves that failed, and the fewest moves that it took a game to. */
    uint64_t move_bits;
    uint64_t earliest;
} misdeal_suspect;

/* All zero is the empty table. */
typedef struct misdeal_fault_table {
    const misdeal_plugin *plugin; /* whose moves measure the waste; without one, none is avoided */
    misdeal_occurrence entries[MISDEAL_FAULT_ENTRY_MAX]; /* the best of each fault */
    size_t entry_count;
    misdeal_law_set broken;
    misdeal_suspect suspects[MISDEAL_SUSPECT_COUNT];
    uint64_t waste_after_damage; /* what deaths in damaged games cost, in the time of moves */
    uint64_t waste_aside;        /* and those over a law's question */
    uint64_t games, moves;       /* of the whole search */
} misdeal_fault_table;

typedef enum misdeal_novelty {
    MISDEAL_DUPLICATE,
    MISDEAL_SHORTER,
    MISDEAL_NEW_FAULT
} misdeal_novelty;

/* Returns how much work the search has done, in the time of moves. */
uint64_t misdeal_faults_effort(const misdeal_fault_table *faults);

/* Describes a fault in brief. */
misdeal_occurrence misdeal_occurrence_of(const misdeal_fault *fault, uint64_t kind,
                                         bool ended_game);

/* Makes an occurrence one of a game from a set position, where `origin` is not 0. That is no
 * duplicate of one from the deal, and puts no move on the avoid list. */
void misdeal_occurrence_set_apart(misdeal_occurrence *occurrence, unsigned origin);

/* Returns what it costs that such a fault ends a game, in the time of moves. */
uint64_t misdeal_fault_waste(const misdeal_fault_table *faults, misdeal_law law);

/* Adds an occurrence, and returns whether its trace is worth having. */
misdeal_novelty misdeal_faults_add(misdeal_fault_table *faults,
                                   const misdeal_occurrence *occurrence);

/* Returns whether a damaged game should go on, which it does unless deaths in such games have
 * wasted their share of the run. */
bool misdeal_faults_go_on(const misdeal_fault_table *faults);

/* Returns the laws to leave out of the batch that starts with this game. Once deaths over their
 * questions have wasted their share of the run, three batches in four go without. */
misdeal_law_set misdeal_faults_resting_laws(const misdeal_fault_table *faults, uint64_t game);

/* Returns the avoid list's entry for a kind of move, or null. */
const misdeal_suspect *misdeal_faults_suspect(const misdeal_fault_table *faults, uint64_t kind);

/* Returns whether a kind of move fails in enough of its plays to be the cause. */
bool misdeal_suspect_fails_often(const misdeal_suspect *suspect);

/* Returns whether a kind of move has wasted its share of the run, and is to be avoided for now. */
bool misdeal_faults_avoid(const misdeal_fault_table *faults, const misdeal_suspect *suspect);

/* Returns whether a move that is to be avoided comes so much sooner in its game than any that
 * failed that it is worth making. A hang that needs an empty pile then hides no other fault of its
 * card, and each further failure narrows the gap. */
static inline bool misdeal_suspect_is_early(const misdeal_suspect *suspect, uint64_t move_number) {
    return move_number * (suspect->plays >= suspect->failures ? 1 : 2) < suspect->earliest;
}

/* Returns one of a few bits, which tells most moves of a kind from one another. */
uint64_t misdeal_move_bit(const void *move, size_t move_size);

/* Returns whether such a move has failed, as the game's `move_number`-th or sooner. */
bool misdeal_suspect_has_failed(const misdeal_suspect *suspect, uint64_t move_bit,
                                uint64_t move_number);

#endif
