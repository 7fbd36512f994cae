/* Mutating an input by whole moves. input.h has the layout. */
#ifndef MISDEAL_FUZZ_MUTATE_H
#define MISDEAL_FUZZ_MUTATE_H

#include "input.h"

/* Changes some moves of an input, or its deal or options. It may take moves from `other`, unless
 * that is null. Returns the new size, up to `capacity`. */
size_t misdeal_mutate(uint8_t *bytes, size_t size, size_t capacity, const uint8_t *other,
                      size_t other_size, misdeal_stream *random);

#endif
