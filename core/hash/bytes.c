/* The hash of some bytes, on which those of facts and of names are built. */
#include <misdeal/core/hash.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t misdeal_hash_bytes(const void *bytes, size_t length) {
    return XXH3_64bits(bytes, length);
}
