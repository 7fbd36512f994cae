/* Cards that put a permanent onto the battlefield without its cost. */
#include "cards/cards.h"

static question may_put(misdeal_seat seat, card_test *fits) {
    return (question){
        .kind = DECISION_PUT, .seat = seat, .count = 1, .fits = fits, .may_decline = true};
}

static void both_show(forecast *next) {
    settles(next, may_put(next->you, is_permanent));
    if (settles(next, may_put(next->opponent, is_permanent))) {
        picks_enter_play(next, 0);
    }
}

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
    .promise = PROMISE(.cost = "2U", .types = SORCERY, .spell = {{.does = both_show}}),
};

static bool is_nothing(const card_promise *card) {
    (void)card;
    return false;
}

static void creature_sneaks_in(forecast *next) {
    /* This is a limit of the plugin, and no rule. */
    const bool has_room_to_delay = next->state.delayed_count < DELAYED_MAX;
    if (settles(next, may_put(next->you, has_room_to_delay ? is_creature : is_nothing))) {
        sets_up_delayed_trigger(next, picks_enter_play(next, STATUS_HASTE));
    }
}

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
    .promise = PROMISE(.cost = "3R", .types = ENCHANTMENT, .activation = {.mana = "R"},
                       .activated = {.does = creature_sneaks_in},
                       .triggers = {{.when = WHEN_NEXT_END_STEP_BEGINS, .does = target_dies}}),
};

static void target_rises(forecast *next) {
    enters(next, next->target, next->you, 0);
    loses_life(next, next->you, promised_mana_value(card_of(next->target)));
}

const card_definition card_reanimate = {
    .card = {.name = "Reanimate",
             .summary = "B sorcery: take a creature from a graveyard, for its mana value in life"},
    .types = SORCERY,
    .cost = {[BLACK] = 1},
    .spell = {{.target = {.kinds = TARGET_GRAVEYARD_CARD, .filter.any_of = CREATURE},
               .effects = {{.does = &reanimate_target}, {.does = &lose_its_mana_value}}}},
    .promise = PROMISE(.cost = "B", .types = SORCERY,
                       .spell = {{.aims = TARGET_GRAVEYARD_CARD,
                                  .fits = is_creature,
                                  .does = target_rises}}),
};
