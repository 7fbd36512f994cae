/* Creatures. */
#include "cards/cards.h"

const card_definition card_isamaru = {
    .card = {.name = "Isamaru",
             .printed_name = "Isamaru, Hound of Konda",
             .summary = "W legendary creature 2/2"},
    .types = LEGENDARY | CREATURE,
    .cost = {[WHITE] = 1},
    .power = 2,
    .toughness = 2,
};

const card_definition card_baleful_strix = {
    .card = {.name = "Baleful Strix",
             .summary = "UB artifact creature 1/1, flying, deathtouch: a card on entering"},
    .types = ARTIFACT | CREATURE,
    .cost = {[BLUE] = 1, [BLACK] = 1},
    .power = 1,
    .toughness = 1,
    .keywords = FLYING | DEATHTOUCH,
    .triggers = {{.word = "draw",
                  .when = WHEN_ENTERS,
                  .effects = {{.does = &draw_cards, .amount = 1}}}},
};

const card_definition card_ashen_rider = {
    .card = {.name = "Ashen Rider",
             .summary = "4WWBB creature 5/5, flying: exiles a permanent on entering and on dying"},
    .types = CREATURE,
    .cost = {[GENERIC] = 4, [WHITE] = 2, [BLACK] = 2},
    .power = 5,
    .toughness = 5,
    .keywords = FLYING,
    .triggers = {{.word = "exile",
                  .when = WHEN_ENTERS | WHEN_DIES,
                  .target = {.kinds = TARGET_PERMANENT},
                  .effects = {{.does = &exile_target}}}},
};

const card_definition card_griselbrand = {
    .card = {.name = "Griselbrand",
             .summary = "4BBBB legendary creature 7/7, flying, lifelink: seven cards for 7 life"},
    .types = LEGENDARY | CREATURE,
    .cost = {[GENERIC] = 4, [BLACK] = 4},
    .power = 7,
    .toughness = 7,
    .keywords = FLYING | LIFELINK,
    .activated = {.cost = {.life = 7}, .effects = {{.does = &draw_cards, .amount = 7}}},
};

const card_definition card_emrakul = {
    .card = {.name = "Emrakul",
             .printed_name = "Emrakul, the Aeons Torn",
             .summary = "15 legendary creature 15/15, flying, annihilator 6, uncounterable, safe "
                        "from coloured spells: an extra turn if cast; reshuffles a graveyard"},
    .types = LEGENDARY | CREATURE,
    .cost = {[GENERIC] = 15},
    .power = 15,
    .toughness = 15,
    .keywords = FLYING | UNCOUNTERABLE | PROTECTION_FROM_COLORED_SPELLS,
    .triggers = {{.word = "extra_turn", .when = WHEN_CAST, .effects = {{.does = &take_extra_turn}}},
                 {.word = "annihilator",
                  .when = WHEN_ATTACKS,
                  .effects = {{.does = &opponent_sacrifices, .amount = 6}}},
                 {.word = "shuffle",
                  .when = WHEN_PUT_IN_GRAVEYARD,
                  .effects = {{.does = &shuffle_graveyard_away}}}},
};
