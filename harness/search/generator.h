/* The corpus generator: the swarm search, run with no laws. The games of its corpus lead to rare
 * positions, which makes them worth playing elsewhere, such as on two builds. */
#ifndef MISDEAL_SEARCH_GENERATOR_H
#define MISDEAL_SEARCH_GENERATOR_H

#include "run/history.h"

typedef struct misdeal_generator misdeal_generator;

/* Returns a generator for the revision, options and seed of `opening`; or null if those cannot be
 * dealt. Isolated. */
misdeal_generator *misdeal_generator_new(const misdeal_plugin *plugin,
                                         const misdeal_opening *opening, double timeout,
                                         misdeal_text *error);

/* Frees the generator and its games. */
void misdeal_generator_free(misdeal_generator *generator);

/* Searches on for so many games, or for so many seconds if that is not 0. Isolated. */
void misdeal_generator_search(misdeal_generator *generator, uint64_t games, double seconds);

/* Returns how many games the last search added to the corpus. */
size_t misdeal_generator_added_count(const misdeal_generator *generator);

/* Returns one of them, which lasts until the next search. */
const misdeal_history *misdeal_generator_added(const misdeal_generator *generator, size_t index);

/* Returns any game of the corpus, and how many of its moves lead to a rare position; or null. */
const misdeal_history *misdeal_generator_pick(const misdeal_generator *generator,
                                              misdeal_stream *random, uint32_t *move_count);

#endif
