/* The table of cards, and what follows from a definition. */
#include "model/card.h"

#define CARD(name, CONSTANT) extern const card_definition card_##name;
#include "card_index.inc"
#undef CARD

const card_definition *const card_definitions[CARD_SLOTS] = {
    NULL,
#define CARD(name, CONSTANT) &card_##name,
#include "card_index.inc"
#undef CARD
};

const misdeal_card *const card_names[CARD_SLOTS] = {
#define CARD(name, CONSTANT) &card_##name.card,
#include "card_index.inc"
#undef CARD
    NULL};

/* Writes the word of each bit of `set`, with `joint` before all but the first. */
static void describe_set(uint32_t set, const char *const *words, const char *joint,
                         misdeal_text *text) {
    for (const char *before = ""; set != 0; set >>= 1U, words++) {
        if ((set & 1U) != 0) {
            misdeal_text_format(text, "%s%s ", before, *words);
            before = joint;
        }
    }
}

void describe_filter(card_filter filter, misdeal_text *text) {
    static const char *const types[] = {"legendary",   "basic", "artifact", "creature",
                                        "enchantment", "land",  "instant",  "sorcery"};
    static const char *const colors[] = {"", "white", "blue", "black", "red", "green"};
    static const char *const lands[] = {"", "Plains", "Island", "Swamp", "Mountain", "Forest"};
    describe_set(filter.colors, colors, "or ", text);
    misdeal_text_add(text, filter.none_of != 0 ? "non" : "");
    describe_set(filter.none_of, types, "non", text);
    describe_set(filter.all_of, types, "", text);
    describe_set(filter.any_of, types, "or ", text);
    describe_set(filter.land_types, lands, "or ", text);
}

void write_cost(const mana_cost cost, misdeal_text *text) {
    if (cost[GENERIC] > 0 || mana_value(cost) == 0) {
        misdeal_text_format(text, "%u", cost[GENERIC]);
    }
    for (uint32_t color = WHITE; color <= GREEN; color++) {
        for (uint32_t symbol = 0; symbol < cost[color]; symbol++) {
            misdeal_text_add(text, mana_words[color - 1]);
        }
    }
}

const ability *ability_of(const stack_object *object) {
    const card_definition *card = definition_of(card_of(object->name));
    const uint32_t form = form_of(object->name);
    if (form >= FORM_TRIGGER) {
        return &card->triggers[form - FORM_TRIGGER];
    }
    return form == FORM_ACTIVATED ? &card->activated : &card->spell[object->mode];
}
