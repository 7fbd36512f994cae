/* Single items: how each type is written and read. */
#include "private.h"

#include <stdlib.h>

enum { DIGITS_MAX = 20, INSERTION_SORT_MAX = 48 };

void core_add_number(misdeal_text *text, uint64_t number) {
    char digits[DIGITS_MAX];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    misdeal_text_add_bytes(text, digits + first, sizeof digits - first);
}

static void add_signed_number(misdeal_text *text, int64_t number) {
    if (number < 0) {
        misdeal_text_add(text, "-");
    }
    core_add_number(text, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

/* Returns the name of an item other than 0, or null if the field's type has no such item. */
static const char *name_of(const misdeal_plugin *plugin, const misdeal_field *field, int64_t item) {
    static const char *const seats[MISDEAL_SEAT_MAX] = {"p1", "p2", "p3", "p4",
                                                        "p5", "p6", "p7", "p8"};
    const uint64_t index = (uint64_t)item - 1;
    switch (field->type) {
    case MISDEAL_FLAG:
        return item == 1 ? "yes" : NULL;
    case MISDEAL_SEAT:
        return index < plugin->game.seats_max ? seats[index] : NULL;
    case MISDEAL_CARD:
        return index < plugin->card_count ? plugin->game.cards[index]->name : NULL;
    default: {
        const char *const *word = field->words;
        for (uint64_t skipped = 0; skipped < index && *word != NULL; skipped++) {
            word++;
        }
        return *word;
    }
    }
}

void core_item_format(const misdeal_plugin *plugin, const misdeal_field *field, int64_t item,
                      misdeal_text *text) {
    if (item == MISDEAL_HIDDEN || item == MISDEAL_ABSENT) {
        misdeal_text_add(text, item == MISDEAL_HIDDEN ? "?" : "none");
    } else if (field->type == MISDEAL_NUMBER && core_is_wide(field)) {
        core_add_number(text, (uint64_t)item);
    } else if (field->type == MISDEAL_NUMBER) {
        add_signed_number(text, item);
    } else if (item == 0) {
        misdeal_text_add(text, field->type == MISDEAL_FLAG ? "no" : "none");
    } else if (field->type == MISDEAL_SPELLED) {
        field->spelling->write(item, text);
    } else {
        const char *name = name_of(plugin, field, item);
        if (name != NULL) {
            misdeal_text_add(text, name);
        } else {
            misdeal_text_format(text, "(invalid %lld)", (long long)item);
        }
    }
}

void misdeal_item_format(const misdeal_plugin *plugin, const misdeal_path *path, int64_t item,
                         misdeal_text *text) {
    core_item_format(plugin, core_declaration(path), item, text);
}

static bool refuse_item(const char *text, const char *expected, misdeal_text *error) {
    const size_t length = strcspn(text, ",;");
    if (length == 0) {
        return misdeal_refuse(error, "expected %s, but there is nothing", expected);
    }
    return misdeal_refuse(error, "expected %s, not '%.*s'", expected,
                          length < CORE_NAME_LENGTH_MAX ? (int)length : CORE_NAME_LENGTH_MAX, text);
}

/* Unlike misdeal_take_number, this reads all 64 bits of a wide field. */
static bool need_number(const misdeal_field *field, const char **cursor, int64_t *item,
                        misdeal_text *error) {
    const char *text = *cursor;
    const bool negative = *text == '-';
    const char *digits = text + (negative || *text == '+');
    const char *end = digits;
    uint64_t size = 0;
    bool too_large = false;
    for (; misdeal_is_digit(*end); end++) {
        too_large |= __builtin_mul_overflow(size, 10U, &size);
        too_large |= __builtin_add_overflow(size, (unsigned)(*end - '0'), &size);
    }
    if (end == digits || misdeal_is_word_character(*end)) {
        return refuse_item(text, "a number", error);
    }
    *item = (int64_t)(negative ? 0 - size : size);
    too_large |= core_is_wide(field) ? negative && size > 0 : size > INT64_MAX;
    if (too_large || *item == MISDEAL_HIDDEN || *item == MISDEAL_ABSENT) {
        return misdeal_refuse(
            error, "the number %.*s is out of range",
            end - text < CORE_NAME_LENGTH_MAX ? (int)(end - text) : CORE_NAME_LENGTH_MAX, text);
    }
    *cursor = end;
    return true;
}

/* As misdeal_need_card, without trying every card if the item is just a name. */
static misdeal_card_id need_card(const misdeal_plugin *plugin, const char **cursor,
                                 misdeal_text *error) {
    const char *text = *cursor;
    const size_t length = strcspn(text, ",;");
    misdeal_card_id card =
        (misdeal_card_id)core_names_find(&plugin->private_part->cards, text, length);
    if (card == 0) {
        return misdeal_need_card(cursor, plugin->game.cards, error);
    }
    *cursor = text + length;
    for (const misdeal_card_id *id = plugin->private_part->cards_with_commas; *id != 0; id++) {
        if (misdeal_matches_further(text, plugin->game.cards[*id - 1]->printed_name, cursor)) {
            card = *id;
        }
    }
    return card;
}

static bool need_seat(const misdeal_plugin *plugin, const char **cursor, int64_t *item,
                      misdeal_text *error) {
    *item = misdeal_take_seat(cursor);
    if (*item == 0) {
        return refuse_item(*cursor, "a seat such as p1", error);
    }
    return *item <= plugin->game.seats_max ||
           misdeal_refuse(error, "there is no seat p%d: %s has at most %u", (int)*item,
                          plugin->game.name, (unsigned)plugin->game.seats_max);
}

static bool need_spelled(const misdeal_field *field, const char **cursor, int64_t *item,
                         misdeal_text *error) {
    const char *text = *cursor;
    const size_t length_before = error == NULL ? 0 : error->length;
    if (field->spelling->read(cursor, item, error)) {
        return true;
    }
    const bool has_reason = error == NULL || error->length > length_before;
    return !has_reason && refuse_item(text, "an item of this field", error);
}

bool core_need_item(const misdeal_plugin *plugin, const misdeal_field *field, const char **cursor,
                    int64_t *item, misdeal_text *error) {
    *cursor = misdeal_skip_spaces(*cursor);
    *item = 0;
    switch (field->type) {
    case MISDEAL_NUMBER:
        return need_number(field, cursor, item, error);
    case MISDEAL_FLAG:
        *item = misdeal_take_word(cursor, "yes");
        return *item == 1 || misdeal_take_word(cursor, "no") ||
               refuse_item(*cursor, "yes or no", error);
    case MISDEAL_SEAT:
        return need_seat(plugin, cursor, item, error);
    case MISDEAL_CARD:
        *item = need_card(plugin, cursor, error);
        return *item != 0;
    case MISDEAL_WORD:
        *item = misdeal_need_one_of(cursor, field->words, "value", error);
        return *item != 0;
    default:
        return need_spelled(field, cursor, item, error);
    }
}

static int compare_items(const void *left, const void *right) {
    const int64_t first = *(const int64_t *)left;
    const int64_t second = *(const int64_t *)right;
    return (first > second) - (first < second);
}

/* Sorts by counting, if the items are all small or hidden, as cards mostly are. */
static bool sort_small_items(int64_t *items, uint32_t count) {
    enum { SMALL_ITEM_END = 256 };
    uint16_t copies[SMALL_ITEM_END] = {0};
    uint32_t hidden = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (items[index] == MISDEAL_HIDDEN) {
            hidden++;
        } else if ((uint64_t)items[index] < SMALL_ITEM_END) {
            copies[items[index]]++;
        } else {
            return false;
        }
    }
    uint32_t place = 0;
    while (place < hidden) {
        items[place++] = MISDEAL_HIDDEN;
    }
    for (int64_t item = 0; place < count; item++) {
        for (uint32_t left = copies[item]; left > 0; left--) {
            items[place++] = item;
        }
    }
    return true;
}

static bool is_sorted(const int64_t *items, uint32_t count) {
    uint32_t next = 1;
    while (next < count && items[next - 1] <= items[next]) {
        next++;
    }
    return next >= count;
}

void core_sort_items(int64_t *items, uint32_t count) {
    /* Most lists are short and nearly sorted, and then qsort's calls cost more than the work. */
    if (count > INSERTION_SORT_MAX) {
        if (!is_sorted(items, count) && !sort_small_items(items, count)) {
            qsort(items, count, sizeof *items, compare_items);
        }
        return;
    }
    for (uint32_t next = 1; next < count; next++) {
        const int64_t item = items[next];
        uint32_t index = next;
        for (; index > 0 && items[index - 1] > item; index--) {
            items[index] = items[index - 1];
        }
        items[index] = item;
    }
}
