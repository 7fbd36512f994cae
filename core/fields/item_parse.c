/* Reading one item of each type. */
#include "internal/fields.h"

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
