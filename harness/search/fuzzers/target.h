/* What the two halves of a fuzz target share: target.c plays inputs, and target_start.c does all
 * else. */
#ifndef MISDEAL_SEARCH_FUZZERS_TARGET_H
#define MISDEAL_SEARCH_FUZZERS_TARGET_H

#include "search/fuzzers/player.h"
#include "search/ledger.h"

#include "fuzz/target.h"

struct misdeal_target {
    misdeal_plugin *plugin;
    FILE *log;
    misdeal_terms *terms;
    misdeal_player *player;
    misdeal_coverage *coverage;

    /* These are of use only if `misdeal fuzz` started the target. */
    misdeal_board *board;
    misdeal_slot *slot;
    misdeal_ledger ledger;
    double cpu_seconds; /* of this process, when it last told the board */

    /* Of the input being played. */
    uint8_t *feedback;
    misdeal_card_id last_card; /* that a move was about */
    uint64_t tolerated;        /* a bit for each check that has failed and been gone past */
};

/* Gives the target its player. */
void misdeal_target_prepare(misdeal_target *target);

/* Writes a fault as a comment, and then its trace. */
void misdeal_target_write_fault(const misdeal_fault *fault, const char *trace, FILE *stream);

#endif
