/* A pile is stored from the bottom up, and written from the top down. */
#ifndef MISDEAL_VALUES_PILES_H
#define MISDEAL_VALUES_PILES_H

#include <stdint.h>

/* Turns either order into the other. */
static inline void reverse_items(int64_t *items, uint32_t count) {
    for (uint32_t index = 0; index < count / 2; index++) {
        const int64_t kept = items[index];
        items[index] = items[count - 1 - index];
        items[count - 1 - index] = kept;
    }
}

#endif
