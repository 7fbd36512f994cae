/* Checking and copying stored fields as `set` would. A `base` is what a place's offsets count from:
 * the state, or the record of a member. */
#include "laws/copy.h"

static bool has_members_left(const misdeal_field *member) {
    return member != NULL && member->path != NULL;
}

/* ---- Checking: only what a plugin can get wrong, which is ranges and its own spellings ---- */

typedef struct limits {
    uint32_t seat_count, card_count;
} limits;

static bool is_in_range(const misdeal_field *field, int64_t number) {
    return (field->minimum == 0 && field->maximum == 0) ||
           (number >= field->minimum && number <= field->maximum &&
            (number >= 0 || !core_is_wide(field)));
}

static bool is_word(const misdeal_field *field, int64_t item) {
    int64_t count = 0;
    while (count < item && field->words[count] != NULL) {
        count++;
    }
    return count == item;
}

static bool is_spelled_back(const misdeal_spelling *spelling, int64_t item) {
    char bytes[CORE_ITEM_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    spelling->write(item, &text);
    const char *cursor = misdeal_skip_spaces(bytes);
    int64_t read = 0;
    return spelling->read(&cursor, &read, NULL) && read == item && misdeal_at_end(cursor);
}

static inline bool item_is_settable(limits game, const misdeal_field *field, int64_t item) {
    switch (field->type) {
    case MISDEAL_NUMBER:
        return item > MISDEAL_ABSENT && is_in_range(field, item);
    case MISDEAL_FLAG:
        return item == 0 || item == 1;
    case MISDEAL_SEAT:
        return (uint64_t)item <= game.seat_count;
    case MISDEAL_CARD:
        return (uint64_t)item <= game.card_count;
    case MISDEAL_WORD:
        return is_word(field, item);
    default:
        return item == 0 || (item > MISDEAL_ABSENT && is_spelled_back(field->spelling, item));
    }
}

static bool bits_are_settable(limits game, const misdeal_field *field, uint64_t bits) {
    while (bits != 0 && item_is_settable(game, field, __builtin_ctzll(bits) + 1)) {
        bits &= bits - 1;
    }
    return bits == 0;
}

/* Returns the first element of a tally from `index` on that is not 0, or else its capacity. */
static uint32_t next_counted(const misdeal_place *place, const void *base, uint32_t index) {
    while (place->stride == 1 && index + sizeof(uint64_t) <= place->capacity &&
           core_load_at(base, place->offset + index, sizeof(uint64_t)) == 0) {
        index += sizeof(uint64_t);
    }
    while (index < place->capacity &&
           core_load_at(base, core_element_offset(place, index), place->width) == 0) {
        index++;
    }
    return index;
}

static bool tally_is_settable(limits game, const misdeal_field *field, const misdeal_place *place,
                              const unsigned char *base) {
    uint64_t total = 0;
    for (uint32_t index = next_counted(place, base, 0); index < place->capacity;
         index = next_counted(place, base, index + 1)) {
        const int64_t item = (int64_t)index + field->bias;
        if (item == 0) {
            continue;
        }
        const int64_t number = core_load(place, base + core_element_offset(place, index));
        const bool settable =
            field->shape == MISDEAL_PER_CARD
                ? item > 0 && item <= game.card_count && item_is_settable(game, field, number)
                : number > 0 && (total += (uint64_t)number) <= MISDEAL_LIST_MAX &&
                      item_is_settable(game, field, item);
        if (!settable) {
            return false;
        }
    }
    return true;
}

static bool field_is_settable(limits game, const misdeal_field *field, const misdeal_place *place,
                              const unsigned char *base);

static bool array_is_settable(limits game, const misdeal_field *field, const misdeal_place *place,
                              const unsigned char *base) {
    const uint32_t length = core_place_length(place, base);
    for (uint32_t index = 0; index < length; index++) {
        const unsigned char *element = base + core_element_offset(place, index);
        const int64_t item = core_load_item(field, element + place->item_offset);
        if (!item_is_settable(game, field, item) ||
            (item == 0 && (length == 1 || field->members != NULL))) {
            return false;
        }
        for (const misdeal_field *member = field->members; has_members_left(member); member++) {
            if (!field_is_settable(game, member, &member->place, element)) {
                return false;
            }
        }
    }
    return true;
}

static bool field_is_settable(limits game, const misdeal_field *field, const misdeal_place *place,
                              const unsigned char *base) {
    switch (place->storage) {
    case MISDEAL_STORED_SCALAR: {
        const int64_t item = core_load_item(field, base + place->offset);
        return item == 0 || item_is_settable(game, field, item);
    }
    case MISDEAL_STORED_BITS:
        return bits_are_settable(game, field, core_load_at(base, place->offset, place->width));
    case MISDEAL_STORED_TALLY:
        return tally_is_settable(game, field, place, base);
    default:
        return array_is_settable(game, field, place, base);
    }
}

bool laws_is_settable(const misdeal_plugin *plugin, uint32_t seat_count, const core_part *part,
                      const void *state) {
    return field_is_settable((limits){seat_count, plugin->card_count}, part->field, &part->place,
                             state);
}

/* ---- Copying ---- */

static inline void copy_integer(size_t offset, uint8_t width, const unsigned char *from,
                                unsigned char *to) {
    core_store_bits(to + offset, width, core_load_at(from, offset, width));
}

/* Copies the items of the elements from `first` up to `end`, and nothing that lies between them. */
static void copy_items(const misdeal_place *place, uint32_t first, uint32_t end,
                       const unsigned char *from, unsigned char *to) {
    if (place->stride == place->width) {
        const size_t offset = core_element_offset(place, first);
        memcpy(to + offset, from + offset, (size_t)(end - first) * place->stride);
        return;
    }
    for (uint32_t index = first; index < end; index++) {
        copy_integer(core_element_offset(place, index) + place->item_offset, place->width, from,
                     to);
    }
}

/* The element that would count the item 0 is in no line. */
static void copy_tally(const misdeal_field *field, const misdeal_place *place,
                       const unsigned char *from, unsigned char *to) {
    const uint64_t of_none = (uint64_t) - (int64_t)field->bias;
    if (of_none < place->capacity) {
        copy_items(place, 0, (uint32_t)of_none, from, to);
        copy_items(place, (uint32_t)of_none + 1, place->capacity, from, to);
    } else {
        copy_items(place, 0, place->capacity, from, to);
    }
}

/* Text loses the order in which an unordered list is stored, and a plugin must not depend on it. */
static void sort_array(const misdeal_field *field, const misdeal_place *place, uint32_t length,
                       unsigned char *base) {
    int64_t items[MISDEAL_LIST_MAX];
    for (uint32_t index = 0; index < length; index++) {
        items[index] =
            core_load_item(field, base + core_element_offset(place, index) + place->item_offset);
    }
    core_sort_items(items, length);
    for (uint32_t index = 0; index < length; index++) {
        core_store_bits(base + core_element_offset(place, index) + place->item_offset, place->width,
                        (uint64_t)items[index] - (uint64_t)field->bias);
    }
}

static void copy_array(const misdeal_field *field, const misdeal_place *place,
                       const unsigned char *from, unsigned char *to);

/* The elements of an array or a tally are empty so far. */
static inline void copy_field(const misdeal_field *field, const misdeal_place *place,
                              const unsigned char *from, unsigned char *to) {
    if (place->storage == MISDEAL_STORED_ARRAY) {
        copy_array(field, place, from, to);
    } else if (place->storage == MISDEAL_STORED_TALLY) {
        copy_tally(field, place, from, to);
    } else {
        copy_integer(place->offset, place->width, from, to);
    }
}

static void copy_array(const misdeal_field *field, const misdeal_place *place,
                       const unsigned char *from, unsigned char *to) {
    const uint32_t length = core_place_length(place, from);
    core_store_bits(to + place->length_offset, place->length_width, length);
    copy_items(place, 0, length, from, to);
    for (const misdeal_field *member = field->members; has_members_left(member); member++) {
        for (uint32_t index = 0; index < length; index++) {
            const size_t record = core_element_offset(place, index);
            copy_field(member, &member->place, from + record, to + record);
        }
    }
    if (field->shape == MISDEAL_UNORDERED) {
        sort_array(field, place, length, to);
    }
}

void laws_copy_fields(const misdeal_plugin *plugin, uint32_t seat_count, void *state,
                      const void *original) {
    /* All are emptied before any is filled, since two fields may share bytes. */
    for (const core_part *part = core_first_part(plugin); part < core_parts_end(plugin); part++) {
        const misdeal_place *place = &part->place;
        if ((place->storage == MISDEAL_STORED_ARRAY || place->storage == MISDEAL_STORED_TALLY) &&
            part->owner <= seat_count) {
            memset((char *)state + place->offset, 0, (size_t)place->capacity * place->stride);
        }
    }
    for (const core_part *part = core_first_part(plugin); part < core_parts_end(plugin); part++) {
        if (part->place.storage != MISDEAL_DERIVED && part->owner <= seat_count) {
            copy_field(part->field, &part->place, original, state);
        }
    }
}
