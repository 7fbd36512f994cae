/* Explaining why a position's hash is not the recorded one. */
#ifndef MISDEAL_REPLAY_DIVERGENCE_H
#define MISDEAL_REPLAY_DIVERGENCE_H

#include <misdeal/harness/replay.h>

typedef struct misdeal_divergence {
    misdeal_table *table; /* in the position that differs */
    const void *before;   /* the last position that agreed, or null if `start` differs */
    uint64_t recorded_hash;
    /* Stands just after the line that differs, and may be read on. Null if the replay still needs
     * it, in which case the `saw` lines are out of reach. */
    misdeal_reader *reader;
} misdeal_divergence;

/* Writes what differs, one finding a line, with no line feed at the end. Calls the plugin. */
void misdeal_divergence_explain(const misdeal_divergence *divergence, misdeal_text *explanation);

#endif
