/* Parsed moves, by their text: one slot for each hash, and the newest text wins it. */
#include "replay/replayer.h"

#include <stdlib.h>

enum { SLOT_COUNT = 1024, CACHED_TEXT_MAX = 64 };

struct misdeal_move_cache {
    const misdeal_table *table;
    size_t slot_size; /* a text of CACHED_TEXT_MAX bytes, then its move */
    char *slots;
    misdeal_move parsed;
};

misdeal_move_cache *misdeal_move_cache_new(const misdeal_table *table) {
    misdeal_move_cache *cache = misdeal_allocate(1, sizeof *cache);
    cache->table = table;
    cache->slot_size = CACHED_TEXT_MAX + ((size_t)table->plugin->game.move_size + 7) / 8 * 8;
    cache->slots = misdeal_allocate(SLOT_COUNT, cache->slot_size);
    return cache;
}

const void *misdeal_move_cache_parse(misdeal_move_cache *cache, const char *text,
                                     misdeal_text *error) {
    const size_t length = strlen(text);
    const bool fits = length > 0 && length < CACHED_TEXT_MAX;
    char *slot = cache->slots + misdeal_hash_bytes(text, length) % SLOT_COUNT * cache->slot_size;
    if (fits && memcmp(slot, text, length + 1) == 0) {
        return slot + CACHED_TEXT_MAX;
    }
    if (!misdeal_table_parse(cache->table, text, &cache->parsed, error)) {
        return NULL;
    }
    if (fits) {
        memcpy(slot, text, length + 1);
        memcpy(slot + CACHED_TEXT_MAX, cache->parsed.bytes, cache->table->plugin->game.move_size);
    }
    return cache->parsed.bytes;
}

void misdeal_move_cache_free(misdeal_move_cache *cache) {
    free(cache->slots);
    free(cache);
}
