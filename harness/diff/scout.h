/* A scout: the fuzzer's guided search, run on the old build with no laws. The games that it keeps
 * lead to rare positions, which makes them worth playing on both builds. */
#ifndef MISDEAL_DIFF_SCOUT_H
#define MISDEAL_DIFF_SCOUT_H

#include "search/search.h"

typedef struct diff_scout diff_scout;

/* Returns a scout for the revision, options and seed of `opening`; or null if those cannot be
 * dealt. Isolated. */
diff_scout *diff_scout_new(const misdeal_plugin *plugin, const misdeal_opening *opening,
                           double timeout, misdeal_text *error);

void diff_scout_free(diff_scout *scout);

/* Searches on for so many games, or for so many seconds if that is not 0. Isolated. */
void diff_scout_search(diff_scout *scout, uint64_t games, double seconds);

/* Returns how many games the last search kept. */
size_t diff_scout_news_count(const diff_scout *scout);

/* Returns one of them, which lasts until the next search. */
const misdeal_kept *diff_scout_news(const diff_scout *scout, size_t index);

/* Returns any kept game, and how many of its moves lead to a rare position; or null. */
const misdeal_kept *diff_scout_pick(const diff_scout *scout, misdeal_stream *random,
                                    uint32_t *move_count);

#endif
