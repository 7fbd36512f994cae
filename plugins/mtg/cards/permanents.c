/* Artifacts and enchantments that work by being there. */
#include "cards/cards.h"

const card_definition card_lotus_petal = {
    .card = {.name = "Lotus Petal", .summary = "0 artifact: any colour, once"},
    .types = ARTIFACT,
    .mana = {.kinds = ANY_COLOR, .sacrifice = true},
    .promise =
        PROMISE(.cost = "0", .types = ARTIFACT, .mana = {.kinds = "WUBRG", .rank = PAYS_ONCE}),
};

const card_definition card_blood_moon = {
    .card = {.name = "Blood Moon", .summary = "2R enchantment: all but basic lands only tap for R"},
    .types = ENCHANTMENT,
    .cost = {[GENERIC] = 2, [RED] = 1},
    .statics = NONBASIC_LANDS_ARE_MOUNTAINS,
    .promise = PROMISE(.cost = "2R", .types = ENCHANTMENT, .statics = NONBASIC_LANDS_ARE_MOUNTAINS),
};

const card_definition card_grafdiggers_cage = {
    .card = {.name = "Grafdigger's Cage",
             .summary = "1 artifact: no creatures and no spells out of graveyards and libraries"},
    .types = ARTIFACT,
    .cost = {[GENERIC] = 1},
    .statics = CREATURES_STAY_BURIED | NO_CASTING_FROM_GRAVEYARDS,
    .promise = PROMISE(.cost = "1", .types = ARTIFACT,
                       .statics = CREATURES_STAY_BURIED | NO_CASTING_FROM_GRAVEYARDS),
};
