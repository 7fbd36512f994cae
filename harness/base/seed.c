/* Seeds for games that were given none. */
#include "base/base.h"

#include <sys/random.h>
#include <time.h>

uint64_t misdeal_draw_seed(void) {
    /* 32 bits are plenty, and short enough to read out to someone. */
    uint32_t seed = 0;
    if (getrandom(&seed, sizeof seed, 0) != (ssize_t)sizeof seed) {
        seed = (uint32_t)time(NULL);
    }
    return seed;
}
