/* Hashing one position after another. The hash is a sum, so a change to the state changes it by the
 * facts that came and went, and the work is in finding those quickly.
 *
 * Each hashed field of each seat is a `part`, which is followed in one of two ways:
 * - Scalars, tallies and bit sets are watched. The state is compared with a copy, a chunk at a
 * time, and a map leads from each byte that differs to its part.
 * - Arrays, derived fields and the rest are polled: each compares what it holds with what it held.
 * Facts come from misdeal_fact_hash, and are remembered: those of small items in a table of their
 * part's, which keeps them close together in memory, and the others in a cache of fixed size. */
#include "private.h"

#include <stdlib.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    WORD_SIZE = sizeof(uint64_t),
    CHUNK_SIZE = 4 * WORD_SIZE,
    CACHE_BITS = 12, /* the cache has two to this power of pairs of facts */
    SMALL_ROW_COUNT_MAX = 256,
    SMALL_ROW_SIZE = 64, /* places in a list, or amounts of a card */
    SEAT_SLOTS = MISDEAL_SEAT_MAX + 1
};

/* What an element of a list added to the hash. */
typedef struct element_sum {
    uint64_t sum;
    uint32_t rank; /* of a record */
} element_sum;

typedef struct part {
    const misdeal_field *field;
    size_t base;     /* from the start of the state */
    uint16_t number; /* from 1 */
    misdeal_seat owner;
    int64_t item; /* of a polled scalar */
    uint64_t sum; /* of a field that is neither an array nor a watched tally or set */
    /* Hashes, or 0 until known: by item and place, or for a per-card field by card and number. */
    uint64_t *small_facts;
    uint32_t small_row_count, small_row_size;
    /* A polled list as it was last seen. A derived one is an array of int64_t. */
    uint32_t length;
    unsigned char *elements;
    element_sum *sums;
} part;

/* Some bytes within a run of the state. */
typedef struct chunk {
    uint32_t offset;
    uint32_t bytes; /* a bit for each, the first byte's lowest */
} chunk;

/* Names a path within a part. */
typedef struct fact_name {
    int64_t key;     /* a per-card field's card, or a record's key */
    uint32_t member; /* from 1, or 0 */
    uint32_t rank;
} fact_name;

typedef struct cached_fact {
    uint64_t tag; /* the part, member, rank and place; 0 while the entry is free */
    int64_t key, item;
    uint64_t hash;
} cached_fact;

struct misdeal_hasher {
    const misdeal_plugin *plugin;
    uint32_t rules;
    uint64_t sums[SEAT_SLOTS]; /* by owner, since seats that a game lacks do not count */
    part *parts;
    uint32_t part_count;
    /* Both lists are in the order of owners, and a game of N seats needs them up to end[N]. */
    part **polled;
    chunk *chunks; /* the watched bytes */
    uint32_t polled_end[SEAT_SLOTS], chunk_end[SEAT_SLOTS];
    unsigned char *seen; /* the watched bytes, as they were last hashed */
    uint16_t *watcher;   /* for each byte, the number of the part that watches it, or 0 */
    cached_fact (*cache)[2];
    chunk *changes;                  /* scratch */
    int64_t items[MISDEAL_LIST_MAX]; /* scratch */
};

/* ---- Facts ---- */

static const fact_name whole_field = {0};

__attribute__((noinline)) static uint64_t work_out_fact(const misdeal_hasher *hasher,
                                                        const part *source, fact_name name,
                                                        uint32_t place, int64_t item) {
    const misdeal_path path = {
        .field = source->field,
        .member = name.member == 0 ? NULL : &source->field->members[name.member - 1],
        .key = name.key,
        .rank = name.rank,
        .owner = source->owner};
    return misdeal_fact_hash(hasher->plugin, hasher->rules, &path, place, item);
}

static inline uint64_t cached_fact_hash(misdeal_hasher *hasher, const part *source, fact_name name,
                                        uint32_t place, int64_t item) {
    _Static_assert(MISDEAL_LIST_MAX <= UINT16_MAX &&
                       CORE_TABLE_MAX * MISDEAL_SEAT_MAX <= UINT16_MAX,
                   "each quarter of a tag has 16 bits");
    const uint64_t tag =
        source->number | place << 16U | (uint64_t)name.member << 32U | (uint64_t)name.rank << 48U;
    const uint64_t mixed = tag * UINT64_C(0x9e3779b97f4a7c15) +
                           (uint64_t)item * UINT64_C(0xbf58476d1ce4e5b9) +
                           (uint64_t)name.key * UINT64_C(0x94d049bb133111eb);
    cached_fact *pair = hasher->cache[mixed >> (64U - CACHE_BITS)];
    for (int way = 0; way < 2; way++) {
        if (((pair[way].tag ^ tag) | (uint64_t)(pair[way].item ^ item) |
             (uint64_t)(pair[way].key ^ name.key)) == 0) {
            return pair[way].hash;
        }
    }
    const uint64_t hash = work_out_fact(hasher, source, name, place, item);
    pair[1] = pair[0];
    pair[0] = (cached_fact){tag, name.key, item, hash};
    return hash;
}

/* Returns the hash of a fact that is no member's. */
static inline uint64_t fact_hash(misdeal_hasher *hasher, const part *source, int64_t card,
                                 uint32_t place, int64_t item) {
    const fact_name name = {.key = card};
    const uint64_t row = (uint64_t)(card != 0 ? card : item);
    const uint64_t column = card != 0 ? (uint64_t)item : place;
    if (row >= source->small_row_count || column >= source->small_row_size) {
        return cached_fact_hash(hasher, source, name, place, item);
    }
    uint64_t *hash = &source->small_facts[row * source->small_row_size + column];
    if (*hash == 0) {
        *hash = work_out_fact(hasher, source, name, place, item);
    }
    return *hash;
}

/* Returns what `number` in one element of a tally adds. */
static inline uint64_t tally_sum(misdeal_hasher *hasher, const part *source, uint32_t index,
                                 int64_t number) {
    const int64_t item = (int64_t)index + source->field->bias;
    if (number == 0 || item == 0) {
        return 0;
    }
    if (source->field->shape == MISDEAL_UNORDERED) {
        return (uint64_t)number * fact_hash(hasher, source, 0, 0, item);
    }
    const bool is_card = item > 0 && item <= hasher->plugin->card_count;
    return is_card ? fact_hash(hasher, source, item, 0, number) : 0;
}

/* Returns what a stored member, tally or bit set adds, from scratch. */
static uint64_t stored_sum(misdeal_hasher *hasher, const part *source, fact_name name,
                           const misdeal_field *field, const unsigned char *base) {
    const misdeal_place *place = &field->place;
    uint64_t sum = 0;
    if (name.member == 0 && place->storage == MISDEAL_STORED_TALLY) {
        for (uint32_t index = 0; index < place->capacity; index++) {
            sum += tally_sum(hasher, source, index,
                             core_load(place, base + core_element_offset(place, index)));
        }
        return sum;
    }
    const uint32_t count = core_stored_items(field, base, 0, hasher->items);
    for (uint32_t index = 0; index < count; index++) {
        sum += cached_fact_hash(hasher, source, name, core_is_ordered(field) ? index : 0,
                                hasher->items[index]);
    }
    return sum;
}

static uint64_t members_sum(misdeal_hasher *hasher, const part *source, fact_name name,
                            const unsigned char *record) {
    uint64_t sum = 0;
    for (const misdeal_field *member = source->field->members; member->path != NULL; member++) {
        name.member++;
        if (member->shape != MISDEAL_ONE) {
            sum += stored_sum(hasher, source, name, member, record);
            continue;
        }
        const int64_t item = core_load_item(member, record + member->place.offset);
        sum += item == 0 ? 0 : cached_fact_hash(hasher, source, name, 0, item);
    }
    return sum;
}

/* ---- Following changes. Each function returns by how much its part's sum has changed. ---- */

static uint64_t replace_sum(uint64_t *kept, uint64_t sum) {
    const uint64_t change = sum - *kept;
    *kept = sum;
    return change;
}

static uint64_t follow_scalar(misdeal_hasher *hasher, part *source, int64_t item) {
    source->item = item;
    return replace_sum(&source->sum, item == 0 ? 0 : fact_hash(hasher, source, 0, 0, item));
}

/* Follows the integer of a watched part that the byte at `offset` belongs to. */
__attribute__((always_inline)) static inline uint64_t follow_integer(misdeal_hasher *hasher,
                                                                     part *source,
                                                                     const unsigned char *state,
                                                                     size_t offset, uint8_t width) {
    const misdeal_place *place = &source->field->place;
    const size_t start = source->base + place->offset;
    const uint32_t index = (uint32_t)(offset - start) >> (unsigned)__builtin_ctz(width);
    offset = start + (size_t)index * width;
    const uint64_t bits = core_load_bits(state + offset, width);
    const uint64_t old_bits = core_load_bits(hasher->seen + offset, width);
    if (bits == old_bits) {
        return 0; /* another of its bytes came first */
    }
    const int64_t old_number = core_number_of(old_bits, width, place->is_signed);
    const int64_t number = core_number_of(bits, width, place->is_signed);
    core_store_bits(hasher->seen + offset, width, bits);
    if (place->storage == MISDEAL_STORED_SCALAR) {
        return follow_scalar(hasher, source, number);
    }
    if (source->field->shape == MISDEAL_PER_CARD) {
        return tally_sum(hasher, source, index, number) -
               tally_sum(hasher, source, index, old_number);
    }
    if (place->storage == MISDEAL_STORED_TALLY) {
        return tally_sum(hasher, source, index, (int64_t)((uint64_t)number - (uint64_t)old_number));
    }
    uint64_t change = 0;
    for (uint64_t flipped = bits ^ old_bits; flipped != 0; flipped &= flipped - 1) {
        const int bit = __builtin_ctzll(flipped);
        const uint64_t hash = fact_hash(hasher, source, 0, 0, bit + 1);
        change += (bits >> (unsigned)bit & 1U) != 0 ? hash : 0 - hash;
    }
    return change;
}

static uint64_t word_at(const unsigned char *bytes, size_t offset) {
    return core_load_bits(bytes + offset, WORD_SIZE);
}

/* Returns a bit for each byte in which two chunks differ, the first byte's lowest. */
static uint32_t differing_bytes(const unsigned char *left, const unsigned char *right) {
    uint32_t differing = 0;
#ifdef __SSE2__
    for (size_t byte = 0; byte < CHUNK_SIZE; byte += sizeof(__m128i)) {
        const __m128i same = _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(left + byte)),
                                            _mm_loadu_si128((const void *)(right + byte)));
        differing |= ((uint32_t)_mm_movemask_epi8(same) ^ UINT16_MAX) << byte;
    }
#else
    const uint64_t low_bits = UINT64_C(0x7f7f7f7f7f7f7f7f);
    for (size_t byte = 0; byte < CHUNK_SIZE; byte += WORD_SIZE) {
        uint64_t bits = word_at(left, byte) ^ word_at(right, byte);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        bits = __builtin_bswap64(bits);
#endif
        /* Set the top bit of each byte that is not 0, and gather those eight bits in one byte. */
        bits = (((bits & low_bits) + low_bits) | bits) & ~low_bits;
        differing |= (uint32_t)(bits * UINT64_C(0x0002040810204081) >> 56U) << byte;
    }
#endif
    return differing;
}

/* Lists the chunks that have changed, with just those bytes. No branch depends on the state. */
__attribute__((noinline)) static uint32_t find_changes(const misdeal_hasher *hasher,
                                                       const unsigned char *state,
                                                       uint32_t chunk_count,
                                                       chunk *restrict changes) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < chunk_count; index++) {
        chunk run = hasher->chunks[index];
        run.bytes &= differing_bytes(state + run.offset, hasher->seen + run.offset);
        changes[count] = run;
        count += run.bytes != 0;
    }
    return count;
}

static void follow_chunks(misdeal_hasher *hasher, const unsigned char *state,
                          uint32_t chunk_count) {
    const uint32_t count = find_changes(hasher, state, chunk_count, hasher->changes);
    for (uint32_t index = 0; index < count; index++) {
        for (chunk run = hasher->changes[index]; run.bytes != 0; run.bytes &= run.bytes - 1) {
            const size_t offset = run.offset + (size_t)__builtin_ctz(run.bytes);
            part *source = &hasher->parts[hasher->watcher[offset] - 1];
            /* Most are single bytes, and the constant gives those a much shorter path. */
            const uint8_t width = source->field->place.width;
            hasher->sums[source->owner] +=
                width == 1 ? follow_integer(hasher, source, state, offset, 1)
                           : follow_integer(hasher, source, state, offset, width);
        }
    }
}

static bool same_element(const unsigned char *left, const unsigned char *right, size_t size) {
    size_t offset = 0;
    uint64_t difference = 0;
    for (; offset + WORD_SIZE <= size; offset += WORD_SIZE) {
        difference |= word_at(left, offset) ^ word_at(right, offset);
    }
    for (; offset < size; offset++) {
        difference |= (uint64_t)(left[offset] ^ right[offset]);
    }
    return difference == 0;
}

static int64_t item_of(const misdeal_field *field, const unsigned char *element) {
    return field->place.storage == MISDEAL_DERIVED
               ? (int64_t)word_at(element, 0)
               : core_load_item(field, element + field->place.item_offset);
}

static uint32_t rank_of(const misdeal_field *field, const unsigned char *records, uint32_t index) {
    const misdeal_place *place = &field->place;
    const unsigned char *keys = records + place->item_offset;
    const uint64_t key = core_load_bits(keys + (size_t)index * place->stride, place->width);
    uint32_t rank = 1;
    for (uint32_t earlier = 0; earlier < index; earlier++) {
        rank += core_load_bits(keys + (size_t)earlier * place->stride, place->width) == key;
    }
    return rank;
}

/* Redoes the elements of a list from `first` on, where they differ from those last seen. */
static uint64_t follow_elements(misdeal_hasher *hasher, part *source, const unsigned char *elements,
                                size_t stride, uint32_t first, uint32_t length) {
    const misdeal_field *field = source->field;
    bool ranks_may_differ = false;
    uint64_t change = 0;
    for (uint32_t index = first; index < length; index++) {
        const unsigned char *element = elements + index * stride;
        const unsigned char *old_element = source->elements + index * stride;
        element_sum *kept = &source->sums[index];
        const bool is_new = index >= source->length;
        const bool same = !is_new && same_element(element, old_element, stride);
        if (same && !ranks_may_differ) {
            continue;
        }
        const int64_t item = item_of(field, element);
        uint64_t sum = fact_hash(hasher, source, 0, core_is_ordered(field) ? index : 0, item);
        if (field->members != NULL) {
            ranks_may_differ = ranks_may_differ || is_new || item != item_of(field, old_element);
            kept->rank = ranks_may_differ ? rank_of(field, elements, index) : kept->rank;
            sum += members_sum(hasher, source, (fact_name){item, 0, kept->rank}, element);
        }
        change += replace_sum(&kept->sum, sum);
    }
    memcpy(source->elements + first * stride, elements + first * stride, (length - first) * stride);
    return change;
}

static uint64_t follow_list(misdeal_hasher *hasher, part *source, const unsigned char *elements,
                            size_t stride, uint32_t length) {
    const uint32_t shared = length < source->length ? length : source->length;
    const bool shared_is_same =
        shared == 0 || memcmp(elements, source->elements, shared * stride) == 0;
    const uint32_t first = shared_is_same ? shared : 0;
    uint64_t change =
        first < length ? follow_elements(hasher, source, elements, stride, first, length) : 0;
    for (uint32_t index = length; index < source->length; index++) {
        change += replace_sum(&source->sums[index].sum, 0);
    }
    source->length = length;
    return change;
}

static uint64_t poll(misdeal_hasher *hasher, part *source, const unsigned char *state) {
    const misdeal_field *field = source->field;
    const misdeal_place *place = &field->place;
    const unsigned char *base = state + source->base;
    if (place->storage == MISDEAL_STORED_ARRAY) {
        return follow_list(hasher, source, base + place->offset, place->stride,
                           core_length(field, base, source->owner));
    }
    if (field->shape == MISDEAL_ONE) {
        const int64_t item = core_scalar(field, state, source->owner);
        return item == source->item ? 0 : follow_scalar(hasher, source, item);
    }
    if (place->storage == MISDEAL_DERIVED) {
        const uint32_t count = field->get_list(state, source->owner, hasher->items);
        return follow_list(hasher, source, (const unsigned char *)hasher->items, sizeof(int64_t),
                           count < MISDEAL_LIST_MAX ? count : MISDEAL_LIST_MAX);
    }
    return replace_sum(&source->sum, stored_sum(hasher, source, whole_field, field, base));
}

uint64_t misdeal_hash(misdeal_hasher *hasher, const void *state) {
    const uint32_t seat_count = misdeal_seat_count(hasher->plugin, state);
    follow_chunks(hasher, state, hasher->chunk_end[seat_count]);
    for (uint32_t index = 0; index < hasher->polled_end[seat_count]; index++) {
        part *source = hasher->polled[index];
        hasher->sums[source->owner] += poll(hasher, source, state);
    }
    uint64_t hash = 0;
    for (uint32_t owner = 0; owner <= seat_count; owner++) {
        hash += hasher->sums[owner];
    }
    return hash;
}

/* ---- Setting up. A new hasher has seen a state of zeros, which adds nothing. ---- */

static bool any_watched(const misdeal_hasher *hasher, size_t start, size_t size) {
    for (size_t offset = start; offset < start + size; offset++) {
        if (hasher->watcher[offset] != 0) {
            return true;
        }
    }
    return false;
}

static void mark_watched_bytes(const misdeal_hasher *hasher, chunk *run) {
    for (uint32_t byte = 0; byte < CHUNK_SIZE; byte++) {
        run->bytes |= (uint32_t)(hasher->watcher[run->offset + byte] != 0) << byte;
    }
}

/* Watches a part if it can be: not if zeros would add to the hash, or if its bytes are taken. */
static bool watch(misdeal_hasher *hasher, const part *source, bool *chunk_is_listed) {
    const misdeal_place *place = &source->field->place;
    const size_t state_size = hasher->plugin->game.state_size;
    const bool is_tally = place->storage == MISDEAL_STORED_TALLY;
    const size_t start = source->base + place->offset;
    const size_t size = (size_t)place->width * (is_tally ? place->capacity : 1);
    if (place->storage == MISDEAL_DERIVED || place->storage == MISDEAL_STORED_ARRAY ||
        (is_tally ? place->stride != place->width : source->field->bias != 0) ||
        state_size < CHUNK_SIZE || any_watched(hasher, start, size)) {
        return false;
    }
    for (size_t offset = start; offset < start + size; offset++) {
        hasher->watcher[offset] = source->number;
    }
    for (size_t index = start / CHUNK_SIZE; index * CHUNK_SIZE < start + size; index++) {
        if (!chunk_is_listed[index]) {
            chunk_is_listed[index] = true;
            /* The last chunk ends with the state, and so may overlap the one before. */
            const size_t last = state_size - CHUNK_SIZE;
            hasher->chunks[hasher->chunk_end[source->owner]++].offset =
                (uint32_t)(index * CHUNK_SIZE < last ? index * CHUNK_SIZE : last);
        }
    }
    return true;
}

static bool make_small_facts(const misdeal_plugin *plugin, part *source) {
    const misdeal_field *field = source->field;
    const bool has_columns = core_is_ordered(field) || field->shape == MISDEAL_PER_CARD;
    const bool by_card = field->type == MISDEAL_CARD || field->shape == MISDEAL_PER_CARD;
    const uint32_t row_count = by_card ? plugin->card_count + 1 : SMALL_ROW_SIZE;
    source->small_row_count = row_count < SMALL_ROW_COUNT_MAX ? row_count : SMALL_ROW_COUNT_MAX;
    source->small_row_size = has_columns ? SMALL_ROW_SIZE : 1;
    if (field->place.storage == MISDEAL_STORED_ARRAY &&
        field->place.capacity < source->small_row_size) {
        source->small_row_size = field->place.capacity;
    }
    const size_t count = (size_t)source->small_row_count * source->small_row_size;
    source->small_facts = calloc(count > 0 ? count : 1, sizeof(uint64_t));
    return source->small_facts != NULL;
}

static bool add_part(misdeal_hasher *hasher, const misdeal_field *field, misdeal_seat owner,
                     bool *chunk_is_listed) {
    const bool is_derived = field->place.storage == MISDEAL_DERIVED;
    part *source = &hasher->parts[hasher->part_count++];
    *source = (part){.field = field,
                     .base = is_derived ? 0 : core_seat_offset(field, owner),
                     .number = (uint16_t)hasher->part_count,
                     .owner = owner};
    if (!make_small_facts(hasher->plugin, source)) {
        return false;
    }
    if (watch(hasher, source, chunk_is_listed)) {
        return true;
    }
    hasher->polled[hasher->polled_end[owner]++] = source;
    if (is_derived ? !core_is_list(field) : field->place.storage != MISDEAL_STORED_ARRAY) {
        return true;
    }
    const size_t capacity = is_derived ? MISDEAL_LIST_MAX : field->place.capacity;
    source->elements = calloc(capacity, is_derived ? sizeof(int64_t) : field->place.stride);
    source->sums = calloc(capacity, sizeof *source->sums);
    return source->elements != NULL && source->sums != NULL;
}

static bool add_parts(misdeal_hasher *hasher, bool *chunk_is_listed) {
    const misdeal_game *game = &hasher->plugin->game;
    for (misdeal_seat owner = 0; owner <= game->seats_max; owner++) {
        if (owner > 0) {
            hasher->polled_end[owner] = hasher->polled_end[owner - 1];
            hasher->chunk_end[owner] = hasher->chunk_end[owner - 1];
        }
        for (const misdeal_field *field = game->fields; field->path != NULL; field++) {
            const misdeal_path path = {.field = field};
            if (core_is_per_seat(field) == (owner > 0) &&
                misdeal_path_is_hashed(hasher->plugin, hasher->rules, &path) &&
                !add_part(hasher, field, owner, chunk_is_listed)) {
                return false;
            }
        }
    }
    for (uint32_t index = 0; index < hasher->chunk_end[game->seats_max]; index++) {
        mark_watched_bytes(hasher, &hasher->chunks[index]);
    }
    return true;
}

misdeal_hasher *misdeal_hasher_new(const misdeal_plugin *plugin, uint32_t rules) {
    misdeal_hasher *hasher = calloc(1, sizeof *hasher);
    if (hasher == NULL) {
        return NULL;
    }
    const size_t state_size = plugin->game.state_size;
    const size_t part_count_max = (size_t)plugin->field_count * plugin->game.seats_max;
    const size_t chunk_count_max = state_size / CHUNK_SIZE + 1;
    hasher->plugin = plugin;
    hasher->rules = rules;
    hasher->parts = calloc(part_count_max, sizeof(part));
    hasher->polled = calloc(part_count_max, sizeof(void *));
    hasher->chunks = calloc(chunk_count_max, sizeof *hasher->chunks);
    hasher->changes = calloc(chunk_count_max, sizeof *hasher->changes);
    hasher->seen = calloc(state_size, 1);
    hasher->watcher = calloc(state_size, sizeof *hasher->watcher);
    hasher->cache = calloc((size_t)1 << CACHE_BITS, sizeof *hasher->cache);
    bool *chunk_is_listed = calloc(chunk_count_max, sizeof *chunk_is_listed);
    const bool ready = hasher->parts && hasher->polled && hasher->chunks && hasher->changes &&
                       hasher->seen && hasher->watcher && hasher->cache && chunk_is_listed &&
                       add_parts(hasher, chunk_is_listed);
    free(chunk_is_listed);
    if (!ready) {
        misdeal_hasher_free(hasher);
        return NULL;
    }
    return hasher;
}

void misdeal_hasher_free(misdeal_hasher *hasher) {
    if (hasher == NULL) {
        return;
    }
    for (uint32_t index = 0; index < hasher->part_count; index++) {
        free(hasher->parts[index].small_facts);
        free(hasher->parts[index].elements);
        free(hasher->parts[index].sums);
    }
    free(hasher->parts);
    free(hasher->polled);
    free(hasher->chunks);
    free(hasher->changes);
    free(hasher->seen);
    free(hasher->watcher);
    free(hasher->cache);
    free(hasher);
}
