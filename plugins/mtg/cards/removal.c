/* Spells that deal damage or take cards away. */
#include "cards/cards.h"

const card_definition card_lightning_bolt = {
    .card = {.name = "Lightning Bolt", .summary = "R instant: 3 damage, creature or seat"},
    .types = INSTANT,
    .cost = {[RED] = 1},
    .spell = {{.target = {.kinds = TARGET_SEAT | TARGET_PERMANENT, .filter.any_of = CREATURE},
               .effects = {{.does = &damage_target, .amount = 3}}}},
    .promise = PROMISE(.cost = "R", .types = INSTANT,
                       .spell = {{.aims = TARGET_SEAT | TARGET_PERMANENT,
                                  .fits = is_creature,
                                  .does = target_takes_damage,
                                  .amount = 3}}),
};

static void every_creature_burns(forecast *next) {
    for (misdeal_seat seat = 1; seat <= SEAT_COUNT; seat++) {
        for (uint32_t index = 0; index < seat_of(&next->state, seat)->permanent_count; index++) {
            const reference victim = permanent_at(&next->state, seat, index);
            if (is_creature(promise_of(card_of(victim)))) {
                takes_damage(next, victim, 2);
            }
        }
    }
}

const card_definition card_pyroclasm = {
    .card = {.name = "Pyroclasm", .summary = "1R sorcery: all creatures take 2 damage"},
    .types = SORCERY,
    .cost = {[GENERIC] = 1, [RED] = 1},
    .spell = {{.effects = {{.does = &damage_each_creature, .amount = 2}}}},
    .promise = PROMISE(.cost = "1R", .types = SORCERY, .spell = {{.does = every_creature_burns}}),
};

static void target_retires(forecast *next) {
    target_is_exiled(next);
    gains_life(next, seat_in(next->target), promise_of(card_of(next->target))->power);
}

const card_definition card_swords_to_plowshares = {
    .card = {.name = "Swords to Plowshares",
             .summary = "W instant: exiles a creature, and pays its seat its power in life"},
    .types = INSTANT,
    .cost = {[WHITE] = 1},
    .spell = {{.target = {.kinds = TARGET_PERMANENT, .filter.any_of = CREATURE},
               .effects = {{.does = &exile_target}, {.does = &controller_gains_power}}}},
    .promise =
        PROMISE(.cost = "W", .types = INSTANT,
                .spell = {{.aims = TARGET_PERMANENT, .fits = is_creature, .does = target_retires}}),
};

const card_definition card_wipe_away = {
    .card = {.name = "Wipe Away", .summary = "1UU instant, split second: bounces a permanent"},
    .types = INSTANT,
    .cost = {[GENERIC] = 1, [BLUE] = 2},
    .keywords = SPLIT_SECOND,
    .spell = {{.target = {.kinds = TARGET_PERMANENT},
               .effects = {{.does = &return_target_to_hand}}}},
    .promise = PROMISE(.cost = "1UU", .types = INSTANT, .keywords = SPLIT_SECOND,
                       .spell = {{.aims = TARGET_PERMANENT, .does = target_is_bounced}}),
};

static bool is_nonland(const card_promise *card) {
    return (card->types & LAND) == 0;
}

static void seizes(forecast *next) {
    const misdeal_seat victim = seat_in(next->target);
    memcpy(next->state.revealed, seat_of(&next->state, victim)->hand, sizeof(card_tally));
    if (begins(next)) {
        shows(next, victim, next->state.revealed);
    }
    const question pick = {.kind = DECISION_DISCARD,
                           .seat = next->you,
                           .count = 1,
                           .owner = victim,
                           .fits = is_nonland};
    if (settles(next, pick)) {
        memset(next->state.revealed, 0, sizeof(card_tally));
        picks_go_to(next, ZONE_GRAVEYARD);
        loses_life(next, next->you, 2);
    }
}

const card_definition card_thoughtseize = {
    .card = {.name = "Thoughtseize",
             .summary = "B sorcery: see a hand and make it discard a nonland card, for 2 life"},
    .types = SORCERY,
    .cost = {[BLACK] = 1},
    .spell =
        {{.target = {.kinds = TARGET_SEAT},
          .effects = {{.does = &target_discards_your_pick, .amount = 1, .filter.none_of = LAND},
                      {.does = &you_lose_life, .amount = 2}}}},
    .promise =
        PROMISE(.cost = "B", .types = SORCERY, .spell = {{.aims = TARGET_SEAT, .does = seizes}}),
};

static bool is_nonbasic(const card_promise *card) {
    return (card->types & BASIC) == 0;
}

static void extracts(forecast *next) {
    const misdeal_seat owner = seat_in(next->target);
    if (settles(next, (question){.kind = DECISION_EXTRACT, .seat = next->you, .owner = owner})) {
        picks_go_to(next, ZONE_EXILE);
        shuffles(next, owner);
    }
}

const card_definition card_surgical_extraction = {
    .card = {.name = "Surgical Extraction",
             .summary =
                 "B or 2 life, instant: exiles copies of a graveyard card, wherever they are"},
    .types = INSTANT,
    .cost = {[BLACK] = 1},
    .alternative = {.way = WAY_PAY_LIFE, .life = 2},
    .spell = {{.target = {.kinds = TARGET_GRAVEYARD_CARD, .filter.none_of = BASIC},
               .effects = {{.does = &extract_namesakes}}}},
    .promise =
        PROMISE(.cost = "B", .types = INSTANT, .other_cost = {.way = WAY_PAY_LIFE, .life = 2},
                .spell = {{.aims = TARGET_GRAVEYARD_CARD, .fits = is_nonbasic, .does = extracts}}),
};
