/* Spells that deal damage or take cards away. */
#include "cards/cards.h"

const card_definition card_lightning_bolt = {
    .card = {.name = "Lightning Bolt", .summary = "R instant: 3 damage, creature or seat"},
    .types = INSTANT,
    .cost = {[RED] = 1},
    .spell = {{.target = {.kinds = TARGET_SEAT | TARGET_PERMANENT, .filter.any_of = CREATURE},
               .effects = {{.does = &damage_target, .amount = 3}}}},
};

const card_definition card_pyroclasm = {
    .card = {.name = "Pyroclasm", .summary = "1R sorcery: all creatures take 2 damage"},
    .types = SORCERY,
    .cost = {[GENERIC] = 1, [RED] = 1},
    .spell = {{.effects = {{.does = &damage_each_creature, .amount = 2}}}},
};

const card_definition card_swords_to_plowshares = {
    .card = {.name = "Swords to Plowshares",
             .summary = "W instant: exiles a creature, and pays its seat its power in life"},
    .types = INSTANT,
    .cost = {[WHITE] = 1},
    .spell = {{.target = {.kinds = TARGET_PERMANENT, .filter.any_of = CREATURE},
               .effects = {{.does = &exile_target}, {.does = &controller_gains_power}}}},
};

const card_definition card_wipe_away = {
    .card = {.name = "Wipe Away", .summary = "1UU instant, split second: bounces a permanent"},
    .types = INSTANT,
    .cost = {[GENERIC] = 1, [BLUE] = 2},
    .keywords = SPLIT_SECOND,
    .spell = {{.target = {.kinds = TARGET_PERMANENT},
               .effects = {{.does = &return_target_to_hand}}}},
};

const card_definition card_thoughtseize = {
    .card = {.name = "Thoughtseize",
             .summary = "B sorcery: see a hand and make it discard a nonland card, for 2 life"},
    .types = SORCERY,
    .cost = {[BLACK] = 1},
    .spell =
        {{.target = {.kinds = TARGET_SEAT},
          .effects = {{.does = &target_discards_your_pick, .amount = 1, .filter.none_of = LAND},
                      {.does = &you_lose_life, .amount = 2}}}},
};

const card_definition card_surgical_extraction = {
    .card = {.name = "Surgical Extraction",
             .summary =
                 "B or 2 life, instant: exiles copies of a graveyard card, wherever they are"},
    .types = INSTANT,
    .cost = {[BLACK] = 1},
    .alternative = {.way = WAY_PAY_LIFE, .life = 2},
    .spell = {{.target = {.kinds = TARGET_GRAVEYARD_CARD, .filter.none_of = BASIC},
               .effects = {{.does = &extract_namesakes}}}},
};
