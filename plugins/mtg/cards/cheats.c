/* Cards that put a permanent onto the battlefield without its cost. */
#include "cards/cards.h"

const card_definition card_show_and_tell = {
    .card = {.name = "Show and Tell",
             .summary = "2U sorcery: both seats secretly pick a permanent in hand, which enters"},
    .types = SORCERY,
    .cost = {[GENERIC] = 2, [BLUE] = 1},
    .spell =
        {{.effects =
              {{.does = &you_pick_from_hand, .amount = 1, .filter.any_of = PERMANENT_TYPES},
               {.does = &opponent_picks_from_hand, .amount = 1, .filter.any_of = PERMANENT_TYPES},
               {.does = &picks_enter}}}},
};

const card_definition card_sneak_attack = {
    .card = {.name = "Sneak Attack",
             .summary = "3R enchantment: for R, a creature in hand enters with haste, and is lost "
                        "in the next end step"},
    .types = ENCHANTMENT,
    .cost = {[GENERIC] = 3, [RED] = 1},
    .activated = {.cost = {.mana = {[RED] = 1}},
                  .effects = {{.does = &you_pick_from_hand, .amount = 1, .filter.any_of = CREATURE},
                              {.does = &picks_enter_with_haste}}},
    .triggers = {{.word = "sacrifice",
                  .when = WHEN_NEXT_END_STEP_BEGINS,
                  .effects = {{.does = &sacrifice_subject}}}},
};

const card_definition card_reanimate = {
    .card = {.name = "Reanimate",
             .summary = "B sorcery: take a creature from a graveyard, for its mana value in life"},
    .types = SORCERY,
    .cost = {[BLACK] = 1},
    .spell = {{.target = {.kinds = TARGET_GRAVEYARD_CARD, .filter.any_of = CREATURE},
               .effects = {{.does = &reanimate_target}, {.does = &lose_its_mana_value}}}},
};
