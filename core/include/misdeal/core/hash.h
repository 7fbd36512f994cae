/* The hash of a position: the sum of the XXH3-64 of its facts. docs/hash.md gives the bytes. */
#ifndef MISDEAL_CORE_HASH_H
#define MISDEAL_CORE_HASH_H

#include <misdeal/core/values.h>

/* Hashes one position after another, redoing only the fields that changed in between. */
typedef struct misdeal_hasher misdeal_hasher;

/* Returns a hasher that leaves out the cards and fields added after revision `rules`, or null if
 * memory is short. `plugin` must outlive it. */
misdeal_hasher *misdeal_hasher_new(const misdeal_plugin *plugin, uint32_t rules);

/* Accepts null. */
void misdeal_hasher_free(misdeal_hasher *hasher);

/* Returns the hash of `state`, which may be any state of the plugin, at any address.
 * The result never depends on what was hashed before; only the time taken does. */
uint64_t misdeal_hash(misdeal_hasher *hasher, const void *state);

/* Returns whether the hash of revision `rules` covers `path`. */
bool misdeal_path_is_hashed(const misdeal_plugin *plugin, uint32_t rules, const misdeal_path *path);

/* Returns what one fact adds to the hash: that `path` is, or holds, `item`. `place` counts from 0
 * at the bottom of an ordered list, and is otherwise ignored. An empty scalar adds 0, and so does
 * whatever the hash does not cover. */
uint64_t misdeal_fact_hash(const misdeal_plugin *plugin, uint32_t rules, const misdeal_path *path,
                           uint32_t place, int64_t item);

/* Returns the XXH3-64 of some bytes. */
uint64_t misdeal_hash_bytes(const void *bytes, size_t length);

#endif
