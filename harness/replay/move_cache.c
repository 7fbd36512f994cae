/* Parsed moves, by their text: one slot for each hash, and the newest text wins it. */
#include "replay/replayer.h"

#include <stdlib.h>

enum { SLOT_COUNT = 4096, CACHED_TEXT_MAX = 64 };

struct misdeal_move_cache {
    const misdeal_runner *runner;
    size_t entry_size; /* a text of CACHED_TEXT_MAX bytes, then its move */
    char *entries;     /* in the order of first use, so that a short trace touches few pages */
    uint16_t entry_count;
    uint16_t slots[SLOT_COUNT]; /* each has its entry's number from 1, or 0 */
    misdeal_move parsed;
};

misdeal_move_cache *misdeal_move_cache_new(const misdeal_runner *runner) {
    misdeal_move_cache *cache = misdeal_allocate(1, sizeof *cache);
    cache->runner = runner;
    cache->entry_size = CACHED_TEXT_MAX + ((size_t)runner->plugin->game.move_size + 7) / 8 * 8;
    cache->entries = misdeal_reallocate(NULL, SLOT_COUNT, cache->entry_size);
    return cache;
}

static char *entry_at(const misdeal_move_cache *cache, size_t number) {
    return cache->entries + (number - 1) * cache->entry_size;
}

const void *misdeal_move_cache_parse(misdeal_move_cache *cache, const char *text,
                                     misdeal_text *error) {
    const size_t length = strlen(text);
    uint16_t *slot = &cache->slots[misdeal_hash_bytes(text, length) % SLOT_COUNT];
    if (*slot != 0 && strcmp(entry_at(cache, *slot), text) == 0) {
        return entry_at(cache, *slot) + CACHED_TEXT_MAX;
    }
    if (!misdeal_runner_parse(cache->runner, text, &cache->parsed, error)) {
        return NULL;
    }
    /* What an engine's move is read as depends on the position. */
    if (length < CACHED_TEXT_MAX && cache->runner->plugin->engine == NULL) {
        *slot = *slot != 0 ? *slot : ++cache->entry_count;
        char *entry = entry_at(cache, *slot);
        memcpy(entry, text, length + 1);
        memcpy(entry + CACHED_TEXT_MAX, cache->parsed.bytes, cache->runner->plugin->game.move_size);
    }
    return cache->parsed.bytes;
}

void misdeal_move_cache_free(misdeal_move_cache *cache) {
    free(cache->entries);
    free(cache);
}
