/* Writing one item of each type. The hash is of these names, so they may never change. */
#include "internal/fields.h"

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
