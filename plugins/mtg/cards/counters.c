/* Spells that counter spells. */
#include "cards/cards.h"

const card_definition card_force_of_will = {
    .card = {.name = "Force of Will",
             .summary = "3UU instant, or 1 life and a blue card from hand: counters a spell"},
    .types = INSTANT,
    .cost = {[GENERIC] = 3, [BLUE] = 2},
    .alternative = {.way = WAY_PITCH, .life = 1, .spent.colors = MANA(BLUE)},
    .spell = {{.target = {.kinds = TARGET_SPELL}, .effects = {{.does = &counter_target}}}},
};

const card_definition card_daze = {
    .card = {.name = "Daze",
             .summary =
                 "1U instant, or an Island back to hand: a spell costs 1 more or is countered"},
    .types = INSTANT,
    .cost = {[GENERIC] = 1, [BLUE] = 1},
    .alternative = {.way = WAY_RETURN, .spent.land_types = ISLAND},
    .spell = {{.target = {.kinds = TARGET_SPELL},
               .effects = {{.does = &counter_unless_paid, .amount = 1}}}},
};

const card_definition card_spell_pierce = {
    .card = {.name = "Spell Pierce",
             .summary = "U instant: a noncreature spell costs 2 more or is countered"},
    .types = INSTANT,
    .cost = {[BLUE] = 1},
    .spell = {{.target = {.kinds = TARGET_SPELL, .filter.none_of = CREATURE},
               .effects = {{.does = &counter_unless_paid, .amount = 2}}}},
};

const card_definition card_flusterstorm = {
    .card = {.name = "Flusterstorm",
             .summary = "U instant, storm: an instant or sorcery costs 1 more or is countered"},
    .types = INSTANT,
    .cost = {[BLUE] = 1},
    .spell = {{.target = {.kinds = TARGET_SPELL, .filter.any_of = INSTANT | SORCERY},
               .effects = {{.does = &counter_unless_paid, .amount = 1}}}},
    .triggers = {{.word = "storm", .when = WHEN_CAST, .effects = {{.does = &storm}}}},
};

const card_definition card_pyroblast = {
    .card = {.name = "Pyroblast",
             .summary = "R instant: aims at any spell or permanent, and removes a blue one"},
    .types = INSTANT,
    .cost = {[RED] = 1},
    .spell = {{.word = "counter",
               .target = {.kinds = TARGET_SPELL},
               .effects = {{.does = &counter_target, .filter.colors = MANA(BLUE)}}},
              {.word = "destroy",
               .target = {.kinds = TARGET_PERMANENT},
               .effects = {{.does = &destroy_target, .filter.colors = MANA(BLUE)}}}},
};
