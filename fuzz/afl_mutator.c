/* The mutator as afl-fuzz loads it, through AFL_CUSTOM_MUTATOR_LIBRARY. */
#include "mutate.h"

#include <stdlib.h>

typedef struct mutator {
    misdeal_stream random;
    uint8_t bytes[MISDEAL_INPUT_SIZE_MAX];
} mutator;

void *afl_custom_init(void *afl, unsigned seed);
size_t afl_custom_fuzz(void *context, const uint8_t *bytes, size_t size, uint8_t **result,
                       const uint8_t *other, size_t other_size, size_t capacity);
void afl_custom_deinit(void *context);

void *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    mutator *made = calloc(1, sizeof *made);
    if (made != NULL) {
        made->random.key = misdeal_mix(seed);
    }
    return made;
}

size_t afl_custom_fuzz(void *context, const uint8_t *bytes, size_t size, uint8_t **result,
                       const uint8_t *other, size_t other_size, size_t capacity) {
    mutator *own = context;
    capacity = capacity < sizeof own->bytes ? capacity : sizeof own->bytes;
    size = size < capacity ? size : capacity;
    *result = memcpy(own->bytes, bytes, size);
    return misdeal_mutate(own->bytes, size, capacity, other, other_size, &own->random);
}

void afl_custom_deinit(void *context) {
    free(context);
}
