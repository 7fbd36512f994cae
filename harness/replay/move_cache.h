/* Parsed moves, by their text. A game has few different ones, and parsing each every time would add
 * 9% to 18% to the instructions of `replay --hashes-only`. */
#ifndef MISDEAL_REPLAY_MOVE_CACHE_H
#define MISDEAL_REPLAY_MOVE_CACHE_H

#include "run/runner.h"

typedef struct misdeal_move_cache misdeal_move_cache;

/* Returns an empty cache for `runner`, which must outlive it. */
misdeal_move_cache *misdeal_move_cache_new(const misdeal_runner *runner);

/* Returns the move that `text` spells, which lasts until the next call; or null. */
const void *misdeal_move_cache_parse(misdeal_move_cache *cache, const char *text,
                                     misdeal_text *error);

/* Frees the cache and its moves. */
void misdeal_move_cache_free(misdeal_move_cache *cache);

#endif
