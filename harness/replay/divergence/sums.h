/* Finding which few of many numbers add up to a given one, modulo 2^64. */
#ifndef MISDEAL_REPLAY_DIVERGENCE_SUMS_H
#define MISDEAL_REPLAY_DIVERGENCE_SUMS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MISDEAL_SUM_PART_MAX = 4 };

/* A sum has up to four parts. A light number counts as one of them, and a heavy one as two. */
typedef struct misdeal_summands {
    const uint64_t *numbers; /* the light ones first; their bits should look random */
    uint32_t light_count;
    uint32_t count;
} misdeal_summands;

/* Finds numbers that add up to `target`; one may be used several times. Stores their indices, and
 * returns how many there are, or 0 if there are none. Time grows with the square of `light_count`,
 * but memory does not. */
uint32_t misdeal_find_sum(const misdeal_summands *summands, uint64_t target,
                          uint32_t parts[MISDEAL_SUM_PART_MAX]);

#endif
