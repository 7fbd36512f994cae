/* Spells that draw, sort and search for cards. */
#include "cards/cards.h"

const card_definition card_brainstorm = {
    .card = {.name = "Brainstorm", .summary = "U instant: three cards in, two back on top"},
    .types = INSTANT,
    .cost = {[BLUE] = 1},
    .spell = {{.effects = {{.does = &draw_cards, .amount = 3}, {.does = &put_back, .amount = 2}}}},
};

const card_definition card_ponder = {
    .card = {.name = "Ponder", .summary = "U sorcery: sort the top three or shuffle; one card"},
    .types = SORCERY,
    .cost = {[BLUE] = 1},
    .spell = {{.effects = {{.does = &arrange_top, .amount = 3},
                           {.does = &may_shuffle, .amount = 3},
                           {.does = &draw_cards, .amount = 1}}}},
};

const card_definition card_preordain = {
    .card = {.name = "Preordain", .summary = "U sorcery: the top two stay or go under; one card"},
    .types = SORCERY,
    .cost = {[BLUE] = 1},
    .spell = {{.effects = {{.does = &scry, .amount = 2}, {.does = &draw_cards, .amount = 1}}}},
};

const card_definition card_intuition = {
    .card = {.name = "Intuition",
             .summary = "2U instant: find three cards; the opponent gives you one and buries two"},
    .types = INSTANT,
    .cost = {[GENERIC] = 2, [BLUE] = 1},
    .spell = {{.effects = {{.does = &search_and_reveal, .amount = 3},
                           {.does = &opponent_gives_revealed, .amount = 1}}}},
};

const card_definition card_faithless_looting = {
    .card = {.name = "Faithless Looting",
             .summary = "R sorcery, flashback 2R: two cards in, two discarded"},
    .types = SORCERY,
    .cost = {[RED] = 1},
    .alternative = {.way = WAY_FLASHBACK, .mana = {[GENERIC] = 2, [RED] = 1}},
    .spell = {{.effects = {{.does = &draw_cards, .amount = 2},
                           {.does = &you_discard, .amount = 2}}}},
};
