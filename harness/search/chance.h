/* Small words for the choices that a search makes at random. */
#ifndef MISDEAL_SEARCH_CHANCE_H
#define MISDEAL_SEARCH_CHANCE_H

#include <misdeal/plugin/random.h>
#include <stdbool.h>

/* Returns true once in `times`. */
static inline bool misdeal_one_in(misdeal_stream *random, uint64_t times) {
    return misdeal_random_below(random, times) == 0;
}

/* Returns a number from `low` to under `low << doublings`, as likely in one doubling as another. */
static inline uint64_t misdeal_any_scale(misdeal_stream *random, uint64_t low, unsigned doublings) {
    const uint64_t scale = low << misdeal_random_below(random, doublings);
    return scale + misdeal_random_below(random, scale);
}

#endif
