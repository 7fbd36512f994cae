/* The faults that one game has gone past, which tell what its next one may be owed to. */
#ifndef MISDEAL_SEARCH_GAME_FAULTS_H
#define MISDEAL_SEARCH_GAME_FAULTS_H

#include "findings/findings.h"

enum { MISDEAL_GAME_FAULT_MAX = 64, MISDEAL_RECENT_FAULT_MAX = 8 };

/* Flat, so that it can outlive a worker. */
typedef struct misdeal_game_faults {
    bool has_any; /* or may have had, before the position that the game was taken up in */
    bool has_damage;
    bool is_damaged;        /* by a fault that is not common */
    bool has_common_damage; /* in any game so far */
    uint32_t slot_count;
    uint16_t slots[MISDEAL_GAME_FAULT_MAX]; /* of the tally, one for each signature */
    uint64_t recent_count;
    struct misdeal_recent_fault {
        misdeal_fault_brief brief;
        bool is_common;
    } recent[MISDEAL_RECENT_FAULT_MAX]; /* a ring */
} misdeal_game_faults;

/* Starts a game. */
static inline void misdeal_game_faults_begin(misdeal_game_faults *game) {
    game->has_any = game->has_damage = game->is_damaged = false;
    game->slot_count = 0;
    game->recent_count = 0;
}

/* Returns the circumstances of the game's next fault. */
misdeal_circumstances misdeal_game_faults_judge(const misdeal_game_faults *game,
                                                const misdeal_plugin *plugin,
                                                const misdeal_fault *fault);

/* Returns whether this very occurrence is the last that was added. */
bool misdeal_game_faults_end_with(const misdeal_game_faults *game, const misdeal_fault *fault);

/* Adds a fault, and counts it in `tally` unless that is null. What is common is read from `known`.
 */
void misdeal_game_faults_add(misdeal_game_faults *game, const misdeal_fault *fault,
                             const misdeal_tally *known, misdeal_tally *tally);

/* Counts a game that was played from its deal, and has ended. */
void misdeal_game_faults_count(const misdeal_game_faults *game, uint64_t move_count,
                               misdeal_tally *tally);

#endif
