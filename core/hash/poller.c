/* Polling parts. A list keeps a copy of its elements and the sum up to each, so a pile that is
 * drawn from or added to costs only what changed at its top. */
#include "hash/poller.h"

#include <stdlib.h>

enum { SMALL_ITEM_COUNT = 64, SMALL_CARD_COUNT_MAX = 256, SMALL_PLACE_COUNT = 64 };

/* What a record added to the hash. */
typedef struct record_share {
    uint64_t share;
    uint32_t rank;
} record_share;

typedef struct polled {
    core_part part;
    uint64_t share;
    int64_t item; /* of a scalar */
    /* A list as it was last seen. A derived one is an array of int64_t. */
    uint32_t length, capacity, stride;
    size_t length_offset; /* of an array's, from the start of the state */
    unsigned char *elements;
    uint64_t *sums;        /* for each length, of the elements up to there */
    record_share *records; /* null unless the elements have members */
    /* Hashes by place and item, or 0 until known. They lie closer together than in the memo.
     * Null until the list first has an element, as that of a seat which games lack never does. */
    uint64_t *small_facts;
    uint32_t small_place_count, small_item_count;
} polled;

struct core_poller {
    core_memo *memo;
    polled *polled; /* a game of N seats needs the first counts[N] */
    uint32_t counts[CORE_OWNER_COUNT];
    int64_t items[MISDEAL_LIST_MAX]; /* scratch */
};

static const core_fact_name whole_field = {0};

/* ---- From scratch ---- */

/* Returns what a stored field or member adds. */
static uint64_t stored_share(core_poller *poller, const core_part *part, core_fact_name name,
                             const misdeal_field *field, const unsigned char *base) {
    const misdeal_place *place = &field->place;
    uint64_t share = 0;
    if (field->shape == MISDEAL_ONE) {
        const int64_t item = core_load_item(field, base + place->offset);
        return item == 0 ? 0 : core_memo_fact(poller->memo, part, name, 0, item);
    }
    if (name.member == 0 && place->storage == MISDEAL_STORED_TALLY) {
        for (uint32_t index = 0; index < place->capacity; index++) {
            share += core_memo_tally(poller->memo, part, index,
                                     core_load(place, base + core_element_offset(place, index)));
        }
        return share;
    }
    const uint32_t count = core_stored_items(field, base, 0, poller->items);
    for (uint32_t index = 0; index < count; index++) {
        share += core_memo_fact(poller->memo, part, name, core_is_ordered(field) ? index : 0,
                                poller->items[index]);
    }
    return share;
}

static uint64_t members_share(core_poller *poller, const core_part *part, core_fact_name name,
                              const unsigned char *record) {
    uint64_t share = 0;
    for (const misdeal_field *member = part->field->members; member->path != NULL; member++) {
        name.member++;
        share += stored_share(poller, part, name, member, record);
    }
    return share;
}

/* ---- Lists ---- */

static int64_t item_of(const misdeal_field *field, const unsigned char *element) {
    return field->place.storage == MISDEAL_DERIVED
               ? (int64_t)core_load_bits(element, sizeof(int64_t))
               : core_load_item(field, element + field->place.item_offset);
}

static inline uint64_t item_share(core_memo *memo, const polled *list, uint32_t index,
                                  int64_t item) {
    const uint32_t place = core_is_ordered(list->part.field) ? index : 0;
    if (place >= list->small_place_count || (uint64_t)item >= list->small_item_count) {
        return core_memo_fact(memo, &list->part, whole_field, place, item);
    }
    uint64_t *hash = &list->small_facts[(size_t)place * list->small_item_count + (size_t)item];
    if (*hash == 0) {
        *hash = core_memo_fact(memo, &list->part, whole_field, place, item);
    }
    return *hash;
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

/* Sums the records from `first` on, redoing those that differ from the ones last seen. */
static void sum_records(core_poller *poller, polled *list, const unsigned char *records,
                        uint32_t first, uint32_t length) {
    const misdeal_field *field = list->part.field;
    bool ranks_may_differ = false;
    for (uint32_t index = first; index < length; index++) {
        const unsigned char *record = records + (size_t)index * list->stride;
        const unsigned char *old_record = list->elements + (size_t)index * list->stride;
        record_share *kept = &list->records[index];
        const bool is_new = index >= list->length;
        if (ranks_may_differ || is_new || memcmp(record, old_record, list->stride) != 0) {
            const int64_t key = item_of(field, record);
            ranks_may_differ = ranks_may_differ || is_new || key != item_of(field, old_record);
            kept->rank = ranks_may_differ ? rank_of(field, records, index) : kept->rank;
            kept->share =
                item_share(poller->memo, list, index, key) +
                members_share(poller, &list->part, (core_fact_name){key, 0, kept->rank}, record);
        }
        list->sums[index + 1] = list->sums[index] + kept->share;
    }
}

static uint32_t least(uint32_t left, uint32_t right) {
    return left < right ? left : right;
}

/* If memory is short, the memo serves instead. */
static void make_small_facts(const misdeal_plugin *plugin, polled *list) {
    const misdeal_field *field = list->part.field;
    const uint32_t place_count =
        core_is_ordered(field) ? least(list->capacity, SMALL_PLACE_COUNT) : 1;
    list->small_item_count = field->type == MISDEAL_CARD
                                 ? least(plugin->card_count + 1, SMALL_CARD_COUNT_MAX)
                                 : SMALL_ITEM_COUNT;
    list->small_facts = calloc((size_t)place_count * list->small_item_count, sizeof(uint64_t));
    list->small_place_count = list->small_facts != NULL ? place_count : 0;
}

/* Makes the sums and the copy those of `elements`, from `first` on. */
__attribute__((noinline)) static void redo_list(core_poller *poller, polled *list,
                                                const unsigned char *elements, uint32_t first,
                                                uint32_t length) {
    const size_t stride = list->stride;
    if (list->small_facts == NULL) {
        make_small_facts(poller->memo->plugin, list);
    }
    if (list->records != NULL) {
        sum_records(poller, list, elements, first, length);
    } else {
        uint64_t sum = list->sums[first];
        for (uint32_t index = first; index < length; index++) {
            const int64_t item = item_of(list->part.field, elements + index * stride);
            sum += item_share(poller->memo, list, index, item);
            list->sums[index + 1] = sum;
        }
    }
    memcpy(list->elements + first * stride, elements + first * stride, (length - first) * stride);
}

static inline uint64_t list_share(core_poller *poller, polled *list, const void *elements,
                                  uint32_t length) {
    const uint32_t shared = length < list->length ? length : list->length;
    const bool shared_is_same =
        shared == 0 || memcmp(elements, list->elements, (size_t)shared * list->stride) == 0;
    const uint32_t first = shared_is_same ? shared : 0;
    if (first < length) {
        redo_list(poller, list, elements, first, length);
    }
    list->length = length;
    return list->sums[length];
}

/* ---- Any part ---- */

static uint64_t share_of(core_poller *poller, polled *source, const unsigned char *state) {
    const core_part *part = &source->part;
    const misdeal_field *field = part->field;
    const misdeal_place *place = &field->place;
    if (place->storage == MISDEAL_STORED_ARRAY) {
        const uint64_t length = core_load_bits(state + source->length_offset, place->length_width);
        return list_share(poller, source, state + part->base + place->offset,
                          length < source->capacity ? (uint32_t)length : source->capacity);
    }
    if (field->shape == MISDEAL_ONE) {
        const int64_t item = core_scalar(field, state, part->owner);
        if (item != source->item) {
            source->item = item;
            source->share = core_memo_fact(poller->memo, part, whole_field, 0, item);
        }
        return source->share;
    }
    if (place->storage == MISDEAL_DERIVED) {
        const uint32_t count = field->get_list(state, part->owner, poller->items);
        return list_share(poller, source, poller->items, least(count, source->capacity));
    }
    return stored_share(poller, part, whole_field, field, state + part->base);
}

uint64_t core_poller_sum(core_poller *poller, const unsigned char *state, uint32_t seat_count) {
    const polled *end = poller->polled + poller->counts[seat_count];
    uint64_t sum = 0;
    for (polled *source = poller->polled; source < end; source++) {
        sum += share_of(poller, source, state);
    }
    return sum;
}

/* ---- Setting up ---- */

/* Gives a list its memory, nearly all untouched. Returns false if that is short. */
static bool prepare(polled *list) {
    const misdeal_field *field = list->part.field;
    const bool is_derived = field->place.storage == MISDEAL_DERIVED;
    if (is_derived ? !core_is_list(field) : field->place.storage != MISDEAL_STORED_ARRAY) {
        return true;
    }
    const size_t capacity = is_derived ? MISDEAL_LIST_MAX : field->place.capacity;
    list->capacity = (uint32_t)capacity;
    list->stride = is_derived ? sizeof(int64_t) : field->place.stride;
    list->length_offset = list->part.base + (size_t)core_length_offset(field, list->part.owner);
    list->elements = malloc(capacity * list->stride);
    list->sums = malloc((capacity + 1) * sizeof *list->sums);
    list->records = field->members != NULL ? malloc(capacity * sizeof *list->records) : NULL;
    if (!list->elements || !list->sums || (field->members != NULL && !list->records)) {
        return false;
    }
    list->sums[0] = 0;
    return true;
}

core_poller *core_poller_new(core_memo *memo, const core_part *parts, uint32_t part_count) {
    core_poller *poller = calloc(1, sizeof *poller);
    if (poller == NULL) {
        return NULL;
    }
    poller->memo = memo;
    poller->polled = malloc((part_count + 1) * sizeof *poller->polled);
    bool is_ready = poller->polled != NULL;
    for (uint32_t index = 0, count = 0; is_ready && index < part_count; index++) {
        if (parts[index].is_watched) {
            continue;
        }
        polled *source = &poller->polled[count++];
        *source = (polled){.part = parts[index]};
        for (uint32_t owner = source->part.owner; owner < CORE_OWNER_COUNT; owner++) {
            poller->counts[owner] = count;
        }
        is_ready = prepare(source);
    }
    if (!is_ready) {
        core_poller_free(poller);
        return NULL;
    }
    return poller;
}

void core_poller_free(core_poller *poller) {
    if (poller == NULL) {
        return;
    }
    for (uint32_t index = 0; index < poller->counts[MISDEAL_SEAT_MAX]; index++) {
        free(poller->polled[index].small_facts);
        free(poller->polled[index].elements);
        free(poller->polled[index].sums);
        free(poller->polled[index].records);
    }
    free(poller->polled);
    free(poller);
}
