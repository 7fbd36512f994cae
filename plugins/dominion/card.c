/* The table of cards, and looking things up in their definitions. */
#include "card.h"

const card_definition *const card_definitions[CARD_END] = {
    NULL,
#define CARD(name, constant) &card_##name,
#include "card_index.inc"
#undef CARD
};

const misdeal_card *const host_cards[CARD_END] = {
#define CARD(name, constant) &card_##name.card,
#include "card_index.inc"
#undef CARD
    NULL};

/* Every Attack asks this, of each opponent who holds a Reaction. */
static const question reaction_question = {
    VERB_REVEAL_REACTION,
    .stage = EACH_VICTIM,
    .victim_answers = true,
    .from = HAND,
    .type = REACTION,
    .optional = true,
    .prompt = "{player} attacks; choose a Reaction to reveal",
    .picking = "Reveal: {cards} (against {asker})",
    .declining = "Reveal nothing (face {asker})",
};

card_set of_type(card_set names, uint8_t type) {
    card_set found = 0;
    while (names != 0) {
        const card_id card = next_card(&names);
        found |= has_type(card, type) ? CARD_SET(card) : 0;
    }
    return found;
}

card_set cards_of_revision(uint32_t rules, bool basic) {
    card_set cards = 0;
    for (card_id card = 1; card < (card_id)CARD_END; card++) {
        if (definition_of(card)->basic == basic && definition_of(card)->card.since <= rules) {
            cards |= CARD_SET(card);
        }
    }
    return cards;
}

const question *find_question(card_id card, verb_id verb) {
    if (verb == VERB_REVEAL_REACTION && (definition_of(card)->types & ATTACK) != 0) {
        return &reaction_question;
    }
    const question *questions = definition_of(card)->questions;
    for (uint32_t index = 0; index < QUESTIONS_MAX; index++) {
        if (questions[index].verb == verb) {
            return &questions[index];
        }
    }
    return NULL;
}
