/* A scout: the fuzzer's guided search, run with no laws. The games that it keeps lead to rare
 * positions, which makes them worth playing elsewhere, such as on two builds. */
#ifndef MISDEAL_SEARCH_SCOUT_H
#define MISDEAL_SEARCH_SCOUT_H

#include "search/kept.h"

typedef struct misdeal_scout misdeal_scout;

/* Returns a scout for the revision, options and seed of `opening`; or null if those cannot be
 * dealt. Isolated. */
misdeal_scout *misdeal_scout_new(const misdeal_plugin *plugin, const misdeal_opening *opening,
                                 double timeout, misdeal_text *error);

/* Frees the scout and its games. */
void misdeal_scout_free(misdeal_scout *scout);

/* Searches on for so many games, or for so many seconds if that is not 0. Isolated. */
void misdeal_scout_search(misdeal_scout *scout, uint64_t games, double seconds);

/* Returns how many games the last search kept. */
size_t misdeal_scout_news_count(const misdeal_scout *scout);

/* Returns one of them, which lasts until the next search. */
const misdeal_kept *misdeal_scout_news(const misdeal_scout *scout, size_t index);

/* Returns any kept game, and how many of its moves lead to a rare position; or null. */
const misdeal_kept *misdeal_scout_pick(const misdeal_scout *scout, misdeal_stream *random,
                                       uint32_t *move_count);

#endif
