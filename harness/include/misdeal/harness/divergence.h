/* Working out how a position differs from one of which only the hash was kept.
 * docs/divergence.md says which differences can be found. */
#ifndef MISDEAL_HARNESS_DIVERGENCE_H
#define MISDEAL_HARNESS_DIVERGENCE_H

#include <misdeal/core.h>

/* A position whose hash is not the recorded one. */
typedef struct misdeal_divergence {
    const misdeal_plugin *plugin;
    uint32_t rules;
    const void *before; /* the state before the last move, or null if there was none */
    const void *now;
    uint64_t hash_now, hash_recorded;
} misdeal_divergence;

/* Is told what a path held in the recorded position. Since the hash does not tell them apart, a
 * number's `none` is given as 0. The arguments last until it returns. */
typedef void misdeal_recorded_visitor(const misdeal_path *path, const misdeal_value *recorded,
                                      void *context);

/* Solves the difference of the hashes, and visits every hashed path that differs. Returns false,
 * having visited none, if it cannot tell. It tries fewer than 2^44 combinations, so a wrong answer
 * has a chance below one in a million. Calls the plugin. */
bool misdeal_divergence_solve(const misdeal_divergence *divergence, misdeal_recorded_visitor *visit,
                              void *context);

#endif
