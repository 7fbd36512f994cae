/* Writing and reading one item of each type. */
#include "internal/dynamic.h"
#include "internal/fields.h"

const misdeal_field *misdeal_path_declaration(const misdeal_path *path) {
    if (path->kind != MISDEAL_PATH_FIELD) {
        return NULL;
    }
    return path->member != NULL ? path->member : path->field;
}

const misdeal_field *core_declaration(const misdeal_path *path) {
    static const misdeal_field count = {.path = "count", .type = MISDEAL_NUMBER};
    return path->kind == MISDEAL_PATH_FIELD ? misdeal_path_declaration(path) : &count;
}

/* ---- Writing. The hash is of these names, so they may never change. ---- */

enum { DIGITS_MAX = 20 };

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
    } else if (core_is_dynamic(field)) {
        core_dynamic_item_format(item, text);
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

const char *misdeal_card_name(const misdeal_plugin *plugin, misdeal_card_id card) {
    if (card == 0) {
        return "none";
    }
    return card <= plugin->card_count ? plugin->game.cards[card - 1]->name : "(invalid)";
}

/* ---- Reading ---- */

static bool refuse_item(const char *text, const char *expected, misdeal_text *error) {
    const size_t length = strcspn(text, ",;");
    if (length == 0) {
        return misdeal_refuse(error, "expected %s, but there is nothing", expected);
    }
    return misdeal_refuse(error, "expected %s, not '%.*s'", expected,
                          length < MISDEAL_NAME_LENGTH_MAX ? (int)length : MISDEAL_NAME_LENGTH_MAX,
                          text);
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
        return misdeal_refuse(error, "the number %.*s is out of range",
                              end - text < MISDEAL_NAME_LENGTH_MAX ? (int)(end - text)
                                                                   : MISDEAL_NAME_LENGTH_MAX,
                              text);
    }
    *cursor = end;
    return true;
}

/* As misdeal_need_card, without trying every card if the item is just a name. Without this,
 * `fuzz` takes 4% more instructions for Dominion and 6% more for Magic. */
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

bool core_check_seat(const misdeal_plugin *plugin, int64_t seat, misdeal_text *error) {
    return seat <= plugin->game.seats_max ||
           misdeal_refuse(error, "there is no seat p%d: %s has at most %u", (int)seat,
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
    if (core_is_dynamic(field)) {
        return core_take_dynamic_item(cursor, false, item) ||
               refuse_item(*cursor, "a number or a name", error);
    }
    switch (field->type) {
    case MISDEAL_NUMBER:
        return need_number(field, cursor, item, error);
    case MISDEAL_FLAG:
        *item = misdeal_take_word(cursor, "yes");
        return *item == 1 || misdeal_take_word(cursor, "no") ||
               refuse_item(*cursor, "yes or no", error);
    case MISDEAL_SEAT:
        *item = misdeal_take_seat(cursor);
        return *item != 0 ? core_check_seat(plugin, *item, error)
                          : refuse_item(*cursor, "a seat such as p1", error);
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
