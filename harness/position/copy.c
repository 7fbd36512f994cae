/* Rebuilding a position from its fields without the detour through text, some twenty times faster.
 * Only what a plugin can get wrong is checked: ranges, and its own spellings. Whatever is unusual
 * is left to misdeal_set, which can say what is wrong with it. */
#include "position/private.h"

typedef struct copying {
    const misdeal_plugin *plugin;
    uint32_t seat_count;
} copying;

static bool is_word(const misdeal_field *field, int64_t item) {
    int64_t count = 0;
    while (count < item && field->words[count] != NULL) {
        count++;
    }
    return count == item;
}

static bool is_read_back(const copying *work, const misdeal_field *field, int64_t item) {
    char bytes[CORE_ITEM_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    core_item_format(work->plugin, field, item, &text);
    const char *cursor = bytes;
    int64_t read = 0;
    return core_need_item(work->plugin, field, &cursor, &read, NULL) && read == item &&
           misdeal_at_end(cursor);
}

static bool is_settable(const copying *work, const misdeal_field *field, int64_t item) {
    switch (field->type) {
    case MISDEAL_NUMBER:
        return item > MISDEAL_ABSENT && ((field->minimum == 0 && field->maximum == 0) ||
                                         (item >= field->minimum && item <= field->maximum &&
                                          (item >= 0 || !core_is_wide(field))));
    case MISDEAL_FLAG:
        return item == 0 || item == 1;
    case MISDEAL_SEAT:
        return item >= 0 && item <= work->seat_count;
    case MISDEAL_CARD:
        return item >= 0 && item <= work->plugin->card_count;
    case MISDEAL_WORD:
        return is_word(field, item);
    default:
        return item == 0 || is_read_back(work, field, item);
    }
}

static void copy_integer(const misdeal_place *place, size_t offset, const unsigned char *from,
                         unsigned char *to) {
    core_store_bits(to + offset, place->width, core_load_bits(from + offset, place->width));
}

static bool copy_bits(const copying *work, const misdeal_field *field, const unsigned char *from,
                      unsigned char *to) {
    const misdeal_place *place = &field->place;
    copy_integer(place, place->offset, from, to);
    uint64_t bits = core_load_bits(from + place->offset, place->width);
    while (bits != 0 && is_settable(work, field, __builtin_ctzll(bits) + 1)) {
        bits &= bits - 1;
    }
    return bits == 0;
}

static bool copy_tally(const copying *work, const misdeal_field *field, const unsigned char *from,
                       unsigned char *to) {
    const misdeal_place place = field->place;
    uint64_t total = 0;
    for (uint32_t index = 0; index < place.capacity; index++) {
        const size_t offset = core_element_offset(&place, index);
        const int64_t item = (int64_t)index + field->bias;
        if (core_load_bits(from + offset, place.width) == 0 || item == 0) {
            continue;
        }
        const int64_t number = core_load(&place, from + offset);
        const bool settable =
            field->shape == MISDEAL_PER_CARD
                ? item > 0 && item <= work->plugin->card_count && is_settable(work, field, number)
                : number > 0 && (total += (uint64_t)number) <= MISDEAL_LIST_MAX &&
                      is_settable(work, field, item);
        if (!settable) {
            return false;
        }
        copy_integer(&place, offset, from, to);
    }
    return true;
}

/* Text loses the order in which an unordered list is stored, and a plugin must not depend on it. */
static void sort_array(const misdeal_field *field, unsigned char *base, misdeal_seat owner) {
    const misdeal_place *place = &field->place;
    misdeal_value value;
    value.count = core_stored_items(field, base, owner, value.items);
    core_sort_items(value.items, value.count);
    for (uint32_t index = 0; index < value.count; index++) {
        core_store_bits(base + core_element_offset(place, index) + place->item_offset, place->width,
                        (uint64_t)value.items[index] - (uint64_t)field->bias);
    }
}

static bool copy_field(const copying *work, const misdeal_field *field, misdeal_seat owner,
                       const unsigned char *from, unsigned char *to);

static bool copy_array(const copying *work, const misdeal_field *field, misdeal_seat owner,
                       const unsigned char *from, unsigned char *to) {
    const misdeal_place place = field->place;
    const uint32_t length = core_length(field, from, owner);
    core_store_bits(to + core_length_offset(field, owner), place.length_width, length);
    for (uint32_t index = 0; index < length; index++) {
        const size_t element = core_element_offset(&place, index);
        const int64_t item = core_load_item(field, from + element + place.item_offset);
        if (!is_settable(work, field, item) || (item == 0 && (length == 1 || field->members))) {
            return false;
        }
        copy_integer(&place, element + place.item_offset, from, to);
        for (const misdeal_field *member = field->members; member && member->path; member++) {
            if (!copy_field(work, member, 0, from + element, to + element)) {
                return false;
            }
        }
    }
    if (field->shape == MISDEAL_UNORDERED) {
        sort_array(field, to, owner);
    }
    return true;
}

/* `to` is empty so far. */
static bool copy_field(const copying *work, const misdeal_field *field, misdeal_seat owner,
                       const unsigned char *from, unsigned char *to) {
    const misdeal_place *place = &field->place;
    switch (place->storage) {
    case MISDEAL_STORED_SCALAR: {
        const int64_t item = core_load_item(field, from + place->offset);
        copy_integer(place, place->offset, from, to);
        return item == 0 || is_settable(work, field, item);
    }
    case MISDEAL_STORED_BITS:
        return copy_bits(work, field, from, to);
    case MISDEAL_STORED_TALLY:
        return copy_tally(work, field, from, to);
    case MISDEAL_STORED_ARRAY:
        return copy_array(work, field, owner, from, to);
    default:
        return true;
    }
}

bool misdeal_set_from(const misdeal_plugin *plugin, void *state, const void *original) {
    const copying work = {plugin, misdeal_seat_count(plugin, state)};
    if (misdeal_seat_count(plugin, original) != work.seat_count) {
        return false;
    }
    misdeal_empty_fields(plugin, state, work.seat_count);
    for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
        for (misdeal_seat owner = core_first_owner(field);
             owner <= core_last_owner(field, work.seat_count); owner++) {
            const size_t base = core_seat_offset(field, owner);
            if (!copy_field(&work, field, owner, (const unsigned char *)original + base,
                            (unsigned char *)state + base)) {
                return false;
            }
        }
    }
    return plugin->game.after_set == NULL || plugin->game.after_set(state, true, NULL);
}
