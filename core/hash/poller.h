/* A poller follows arrays, derived fields and whatever else is not watched, by reading each anew
 * and comparing what it holds with what it held. */
#ifndef MISDEAL_CORE_HASH_POLLER_H
#define MISDEAL_CORE_HASH_POLLER_H

#include "hash/part.h"

typedef struct core_poller core_poller;

/* Returns a poller of the parts that are not watched, or null if memory is short. The memo and the
 * parts must outlive it. */
core_poller *core_poller_new(core_memo *memo, const core_part *parts, uint32_t part_count);

/* Accepts null. */
void core_poller_free(core_poller *poller);

/* Returns what the polled parts of the game and of its `seat_count` seats add to the hash. */
uint64_t core_poller_sum(core_poller *poller, const unsigned char *state, uint32_t seat_count);

#endif
