/* Watching bytes. Each part is cut into `cells`, whose shares of the hash are independent: a
 * scalar, an element of a tally, a byte of a bit set. The state is compared with a copy, a chunk at
 * a time, and each byte that differs leads to its cell, which looks its new share up by its value.
 */
#include "hash/watcher.h"

#include <stdlib.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    WORD_SIZE = sizeof(uint64_t),
    CHUNK_SIZE = 8 * WORD_SIZE,
    /* How many values a cell has a table for, and how many all cells have. */
    KNOWN_COPY_COUNT = 16,
    KNOWN_NUMBER_COUNT = 64,
    KNOWN_SET_COUNT = 1 << CHAR_BIT,
    KNOWN_COUNT_MAX = 1 << 16
};

typedef struct cell {
    uint64_t share;
    uint64_t *known; /* by value, one more than its share, or 0; null until first needed */
    const core_part *part;
    uint64_t mask;        /* its value is a word of the state, shifted down and masked */
    uint32_t word_offset; /* of that word */
    uint32_t index;       /* of its element, or of its byte from the least significant */
    uint16_t known_count;
    uint8_t shift;
} cell;

/* Some bytes of the chunk of the state that starts at `offset`. */
typedef struct byte_set {
    uint64_t bits; /* the first byte's is the lowest */
    uint32_t offset;
    uint32_t owner; /* in whose sum they count */
} byte_set;

typedef struct chunk {
    unsigned char seen[CHUNK_SIZE];
    byte_set watched;
} chunk;

struct core_watcher {
    core_memo *memo;
    size_t state_size;
    cell *cells;
    uint32_t cell_count;
    uint32_t *cell_numbers; /* for each byte of the state, its cell's from 1, or 0 */
    chunk *chunks;          /* a game of N seats needs the first chunk_counts[N] */
    uint32_t chunk_counts[CORE_OWNER_COUNT];
    uint64_t sums[CORE_OWNER_COUNT]; /* of what has been seen, which at first is all zeros */
    byte_set *changes;               /* scratch */
    uint64_t *known;                 /* the cells' tables, in the order of their first use */
    uint32_t known_count;
};

/* ---- Following changes ---- */

static uint64_t work_out_share(core_memo *memo, const cell *source, uint64_t value) {
    const core_part *part = source->part;
    const misdeal_place *place = &part->field->place;
    const core_fact_name whole_field = {0};
    if (place->storage == MISDEAL_STORED_BITS) {
        const int64_t first_item = (int64_t)source->index * CHAR_BIT + 1;
        uint64_t share = 0;
        for (; value != 0; value &= value - 1) {
            share +=
                core_memo_fact(memo, part, whole_field, 0, first_item + __builtin_ctzll(value));
        }
        return share;
    }
    const int64_t number = core_number_of(value, place->width, place->is_signed);
    if (place->storage == MISDEAL_STORED_TALLY) {
        return core_memo_tally(memo, part, source->index, number);
    }
    return number == 0 ? 0 : core_memo_fact(memo, part, whole_field, 0, number);
}

/* Gives a cell its table, while there is room for one. */
static void give_table(core_watcher *watcher, cell *source) {
    const misdeal_field *field = source->part->field;
    uint16_t count = field->shape == MISDEAL_UNORDERED ? KNOWN_COPY_COUNT : KNOWN_NUMBER_COUNT;
    count = field->place.storage == MISDEAL_STORED_BITS ? KNOWN_SET_COUNT : count;
    if (watcher->known_count + count <= KNOWN_COUNT_MAX) {
        source->known = watcher->known + watcher->known_count;
        source->known_count = count;
        watcher->known_count += count;
        memset(source->known, 0, count * sizeof *source->known);
    }
}

__attribute__((noinline)) static uint64_t learn_share(core_watcher *watcher, cell *source,
                                                      uint64_t value) {
    const uint64_t share = work_out_share(watcher->memo, source, value);
    if (source->known == NULL) {
        give_table(watcher, source);
    }
    if (source->known != NULL && value < source->known_count) {
        source->known[value] = share + 1;
    }
    return share;
}

/* Returns by how much the cell's share has changed. */
static uint64_t follow_cell(core_watcher *watcher, cell *source, const unsigned char *state) {
    const uint64_t word = core_load_bits(state + source->word_offset, WORD_SIZE);
    const uint64_t value = word >> source->shift & source->mask;
    const uint64_t known = value < source->known_count ? source->known[value] : 0;
    const uint64_t old_share = source->share;
    source->share = known != 0 ? known - 1 : learn_share(watcher, source, value);
    return source->share - old_share;
}

/* Makes `seen` a copy of a chunk, and returns a bit for each byte that this has changed. */
static uint64_t look_at(const unsigned char *bytes, unsigned char *seen) {
    uint64_t same = 0;
#ifdef __SSE2__
    for (size_t offset = 0; offset < CHUNK_SIZE; offset += sizeof(__m128i)) {
        const __m128i now = _mm_loadu_si128((const void *)(bytes + offset));
        const __m128i old = _mm_loadu_si128((const void *)(seen + offset));
        _mm_storeu_si128((void *)(seen + offset), now);
        same |= (uint64_t)(uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(now, old)) << offset;
    }
#else
    const uint64_t low_bits = UINT64_C(0x7f7f7f7f7f7f7f7f);
    for (size_t offset = 0; offset < CHUNK_SIZE; offset += WORD_SIZE) {
        uint64_t bits =
            core_load_bits(bytes + offset, WORD_SIZE) ^ core_load_bits(seen + offset, WORD_SIZE);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        bits = __builtin_bswap64(bits);
#endif
        /* Set the top bit of each byte that is 0, and gather those eight bits in one byte. */
        bits = ~(((bits & low_bits) + low_bits) | bits | low_bits);
        same |= bits * UINT64_C(0x0002040810204081) >> 56U << offset;
    }
    memcpy(seen, bytes, CHUNK_SIZE);
#endif
    return ~same;
}

/* Lists the watched bytes that have changed, and returns the end of the list. No branch depends on
 * the state, since none could be predicted. */
static byte_set *find_changes(chunk *chunks, uint32_t chunk_count, const unsigned char *state,
                              byte_set *changes) {
    for (uint32_t index = 0; index < chunk_count; index++) {
        byte_set changed = chunks[index].watched;
        changed.bits &= look_at(state + changed.offset, chunks[index].seen);
        *changes = changed;
        changes += changed.bits != 0;
    }
    return changes;
}

uint64_t core_watcher_sum(core_watcher *watcher, const unsigned char *state, uint32_t seat_count) {
    const byte_set *end =
        find_changes(watcher->chunks, watcher->chunk_counts[seat_count], state, watcher->changes);
    for (const byte_set *changed = watcher->changes; changed < end; changed++) {
        const uint32_t *numbers = watcher->cell_numbers + changed->offset;
        uint64_t change = 0;
        for (uint64_t bits = changed->bits; bits != 0; bits &= bits - 1) {
            change +=
                follow_cell(watcher, &watcher->cells[numbers[__builtin_ctzll(bits)] - 1], state);
        }
        watcher->sums[changed->owner] += change;
    }
    uint64_t sum = 0;
    for (uint32_t owner = 0; owner <= seat_count; owner++) {
        sum += watcher->sums[owner];
    }
    return sum;
}

/* ---- Setting up ---- */

/* Returns how many cells a part has, or 0 if it is not of a kind to watch: its cells must lie side
 * by side, and zeros in them add nothing. */
static uint32_t cell_count_of(const core_part *part) {
    const misdeal_place *place = &part->field->place;
    switch (place->storage) {
    case MISDEAL_STORED_SCALAR:
        return part->field->bias == 0;
    case MISDEAL_STORED_TALLY:
        return place->stride == place->width ? place->capacity : 0;
    case MISDEAL_STORED_BITS:
        return place->width;
    default:
        return 0;
    }
}

/* Returns the significance, from 0, of the `width` bytes at `offset` in an integer of `size`. */
static size_t significance(size_t offset, size_t width, size_t size) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? size - width - offset : offset;
}

static void add_cell(core_watcher *watcher, const core_part *part, size_t index, size_t offset,
                     size_t width) {
    const size_t last_word = watcher->state_size - WORD_SIZE;
    const size_t word = offset < last_word ? offset : last_word;
    watcher->cells[watcher->cell_count++] =
        (cell){.part = part,
               .mask = UINT64_MAX >> (WORD_SIZE - width) * CHAR_BIT,
               .word_offset = (uint32_t)word,
               .index = (uint32_t)index,
               .shift = (uint8_t)(significance(offset - word, width, WORD_SIZE) * CHAR_BIT)};
    for (size_t byte = 0; byte < width; byte++) {
        watcher->cell_numbers[offset + byte] = watcher->cell_count;
    }
}

/* Cuts a part into cells, unless another part has taken any of its bytes. */
static bool watch(core_watcher *watcher, const core_part *part) {
    const misdeal_place *place = &part->field->place;
    const bool is_set = place->storage == MISDEAL_STORED_BITS;
    const size_t count = cell_count_of(part);
    const size_t width = is_set ? 1 : place->width;
    const size_t start = part->base + place->offset;
    for (size_t offset = start; offset < start + count * width; offset++) {
        if (watcher->cell_numbers[offset] != 0) {
            return false;
        }
    }
    for (size_t index = 0; index < count; index++) {
        add_cell(watcher, part, is_set ? significance(index, 1, count) : index,
                 start + index * width, width);
    }
    return count > 0;
}

/* Where the number of seats is fixed, all counts in the game's own sum, which takes fewer chunks.
 */
static bool counts_for(const core_watcher *watcher, size_t offset, uint32_t owner) {
    const uint32_t number = watcher->cell_numbers[offset];
    const bool seats_vary = watcher->memo->plugin->game.seat_count != NULL;
    return number != 0 && owner == (seats_vary ? watcher->cells[number - 1].part->owner : 0);
}

/* Returns an owner's bytes in the chunk that starts at `offset`, or in the state's last. */
static byte_set bytes_from(const core_watcher *watcher, size_t offset, uint32_t owner) {
    const size_t last = watcher->state_size - CHUNK_SIZE;
    byte_set bytes = {.offset = (uint32_t)(offset < last ? offset : last), .owner = owner};
    for (size_t byte = offset - bytes.offset; byte < CHUNK_SIZE; byte++) {
        bytes.bits |= (uint64_t)counts_for(watcher, bytes.offset + byte, owner) << byte;
    }
    return bytes;
}

/* Covers the cells with chunks, owner by owner. */
static void add_chunks(core_watcher *watcher) {
    uint32_t count = 0;
    for (uint32_t owner = 0; owner <= watcher->memo->plugin->game.seats_max; owner++) {
        for (size_t offset = 0; offset < watcher->state_size; offset++) {
            if (counts_for(watcher, offset, owner)) {
                watcher->chunks[count++] = (chunk){.watched = bytes_from(watcher, offset, owner)};
                offset += CHUNK_SIZE - 1;
            }
        }
        watcher->chunk_counts[owner] = count;
    }
}

core_watcher *core_watcher_new(core_memo *memo, core_part *parts, uint32_t part_count) {
    const misdeal_game *game = &memo->plugin->game;
    core_watcher *watcher = calloc(1, sizeof *watcher);
    if (watcher == NULL) {
        return NULL;
    }
    size_t cell_count_max = 1;
    for (uint32_t index = 0; index < part_count; index++) {
        cell_count_max += cell_count_of(&parts[index]);
    }
    const size_t chunk_count_max = (size_t)(game->state_size / CHUNK_SIZE + 1) * CORE_OWNER_COUNT;
    *watcher = (core_watcher){.memo = memo,
                              .state_size = game->state_size,
                              .cells = malloc(cell_count_max * sizeof(cell)),
                              .cell_numbers = calloc(game->state_size, sizeof(uint32_t)),
                              .chunks = malloc(chunk_count_max * sizeof(chunk)),
                              .changes = malloc(chunk_count_max * sizeof(byte_set)),
                              .known = malloc(KNOWN_COUNT_MAX * sizeof(uint64_t))};
    if (!watcher->cells || !watcher->cell_numbers || !watcher->chunks || !watcher->changes ||
        !watcher->known) {
        core_watcher_free(watcher);
        return NULL;
    }
    for (uint32_t index = 0; index < part_count && game->state_size >= CHUNK_SIZE; index++) {
        parts[index].is_watched = watch(watcher, &parts[index]);
    }
    add_chunks(watcher);
    return watcher;
}

void core_watcher_free(core_watcher *watcher) {
    if (watcher != NULL) {
        free(watcher->cells);
        free(watcher->cell_numbers);
        free(watcher->chunks);
        free(watcher->changes);
        free(watcher->known);
        free(watcher);
    }
}
