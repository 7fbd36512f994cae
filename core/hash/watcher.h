/* A watcher follows scalars, tallies and bit sets by the bytes of the state that change. */
#ifndef MISDEAL_CORE_HASH_WATCHER_H
#define MISDEAL_CORE_HASH_WATCHER_H

#include "hash/part.h"

typedef struct core_watcher core_watcher;

/* Returns a watcher of those parts that can be watched, and marks them; or null if memory is short.
 * The memo and the parts must outlive it. */
core_watcher *core_watcher_new(core_memo *memo, core_part *parts, uint32_t part_count);

/* Accepts null. */
void core_watcher_free(core_watcher *watcher);

/* Returns what the watched parts of the game and of its `seat_count` seats add to the hash. */
uint64_t core_watcher_sum(core_watcher *watcher, const unsigned char *state, uint32_t seat_count);

#endif
