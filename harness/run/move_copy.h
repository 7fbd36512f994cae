/* Copying moves, which is done several times for each that is made. */
#ifndef MISDEAL_RUN_MOVE_COPY_H
#define MISDEAL_RUN_MOVE_COPY_H

#include <stdint.h>
#include <string.h>

/* As memcpy, without the call for the sizes that most games' moves have. */
static inline void misdeal_move_copy(void *copy, const void *move, size_t size) {
    unsigned char *to = copy;
    const unsigned char *from = move;
    const size_t word = sizeof(uint64_t);
    if (size < word || size > 8 * word) {
        memcpy(to, from, size);
    } else if (size <= 2 * word) {
        memcpy(to, from, word);
        memcpy(to + size - word, from + size - word, word);
    } else if (size <= 4 * word) {
        memcpy(to, from, 2 * word);
        memcpy(to + size - 2 * word, from + size - 2 * word, 2 * word);
    } else {
        memcpy(to, from, 4 * word);
        memcpy(to + size - 4 * word, from + size - 4 * word, 4 * word);
    }
}

#endif
