/* Lands. A land type gives the mana of its colour by itself. */
#include "cards/cards.h"

const card_definition card_island = {
    .card = {.name = "Island", .summary = "basic land: U"},
    .types = BASIC | LAND,
    .land_types = ISLAND,
    .promise = PROMISE(.types = BASIC | LAND, .land_types = ISLAND,
                       .mana = {.kinds = "U", .rank = PAYS_AS_BASIC}),
};

const card_definition card_mountain = {
    .card = {.name = "Mountain", .summary = "basic land: R"},
    .types = BASIC | LAND,
    .land_types = MOUNTAIN,
    .promise = PROMISE(.types = BASIC | LAND, .land_types = MOUNTAIN,
                       .mana = {.kinds = "R", .rank = PAYS_AS_BASIC}),
};

const card_definition card_volcanic_island = {
    .card = {.name = "Volcanic Island", .summary = "land, Island and Mountain: U or R"},
    .types = LAND,
    .land_types = ISLAND | MOUNTAIN,
    .promise = PROMISE(.types = LAND, .land_types = ISLAND | MOUNTAIN,
                       .mana = {.kinds = "UR", .rank = PAYS_AS_DUAL}),
};

const card_definition card_badlands = {
    .card = {.name = "Badlands", .summary = "land, Swamp and Mountain: B or R"},
    .types = LAND,
    .land_types = SWAMP | MOUNTAIN,
    .promise = PROMISE(.types = LAND, .land_types = SWAMP | MOUNTAIN,
                       .mana = {.kinds = "BR", .rank = PAYS_AS_DUAL}),
};

const card_definition card_scrubland = {
    .card = {.name = "Scrubland", .summary = "land, Plains and Swamp: W or B"},
    .types = LAND,
    .land_types = PLAINS | SWAMP,
    .promise = PROMISE(.types = LAND, .land_types = PLAINS | SWAMP,
                       .mana = {.kinds = "WB", .rank = PAYS_AS_DUAL}),
};

const card_definition card_underground_sea = {
    .card = {.name = "Underground Sea", .summary = "land, Island and Swamp: U or B"},
    .types = LAND,
    .land_types = ISLAND | SWAMP,
    .promise = PROMISE(.types = LAND, .land_types = ISLAND | SWAMP,
                       .mana = {.kinds = "UB", .rank = PAYS_AS_DUAL}),
};

const card_definition card_ancient_tomb = {
    .card = {.name = "Ancient Tomb", .summary = "land: CC, at the price of 2 damage"},
    .types = LAND,
    .mana = {.kinds = MANA(COLORLESS), .extra = 1, .damage = 2},
    .promise = PROMISE(.types = LAND,
                       .mana = {.kinds = "C", .rank = PAYS_WITH_DAMAGE, .extra = 1, .damage = 2}),
};

const card_definition card_city_of_traitors = {
    .card = {.name = "City of Traitors", .summary = "land: CC; lost to your next land play"},
    .types = LAND,
    .mana = {.kinds = MANA(COLORLESS), .extra = 1},
    .triggers = {{.word = "sacrifice",
                  .when = WHEN_ANOTHER_LAND_IS_PLAYED,
                  .effects = {{.does = &sacrifice_subject}}}},
    .promise = PROMISE(.types = LAND, .mana = {.kinds = "C", .rank = PAYS_DOUBLE, .extra = 1},
                       .triggers = {{.when = WHEN_ANOTHER_LAND_IS_PLAYED, .does = target_dies}}),
};

const card_definition card_city_of_brass = {
    .card = {.name = "City of Brass", .summary = "land: any colour; tapping triggers 1 damage"},
    .types = LAND,
    .mana = {.kinds = ANY_COLOR},
    .triggers = {{.word = "damage",
                  .when = WHEN_TAPPED,
                  .effects = {{.does = &you_lose_life, .amount = 1}}}},
    .promise = PROMISE(.types = LAND, .mana = {.kinds = "WUBRG", .rank = PAYS_WITH_TRIGGER},
                       .triggers = {{.when = WHEN_TAPPED, .does = you_take_damage, .amount = 1}}),
};

static void land_is_fetched(forecast *next, card_test *fits) {
    const question search = {
        .kind = DECISION_SEARCH, .seat = next->you, .count = 1, .fits = fits, .may_decline = true};
    if (settles(next, search)) {
        picks_enter_play(next, 0);
        shuffles(next, next->you);
    }
}

static bool is_island_or_mountain(const card_promise *card) {
    return (card->land_types & (ISLAND | MOUNTAIN)) != 0;
}

static void tarn_fetches(forecast *next) {
    land_is_fetched(next, is_island_or_mountain);
}

const card_definition card_scalding_tarn = {
    .card = {.name = "Scalding Tarn",
             .summary = "land: fetches an Island or a Mountain for 1 life"},
    .types = LAND,
    .activated =
        {.cost = {.tap = true, .life = 1, .sacrifice = true},
         .effects = {{.does = &fetch, .amount = 1, .filter.land_types = ISLAND | MOUNTAIN}}},
    .promise = PROMISE(.types = LAND, .activation = {.life = 1, .taps = true, .sacrifices = true},
                       .activated = {.does = tarn_fetches}),
};

static bool is_plains_or_island(const card_promise *card) {
    return (card->land_types & (PLAINS | ISLAND)) != 0;
}

static void strand_fetches(forecast *next) {
    land_is_fetched(next, is_plains_or_island);
}

const card_definition card_flooded_strand = {
    .card = {.name = "Flooded Strand", .summary = "land: fetches a Plains or an Island for 1 life"},
    .types = LAND,
    .activated = {.cost = {.tap = true, .life = 1, .sacrifice = true},
                  .effects = {{.does = &fetch, .amount = 1, .filter.land_types = PLAINS | ISLAND}}},
    .promise = PROMISE(.types = LAND, .activation = {.life = 1, .taps = true, .sacrifices = true},
                       .activated = {.does = strand_fetches}),
};

static bool is_legendary_creature(const card_promise *card) {
    return is_creature(card) && (card->types & LEGENDARY) != 0;
}

const card_definition card_karakas = {
    .card = {.name = "Karakas", .summary = "legendary land: W, or bounces a legendary creature"},
    .types = LEGENDARY | LAND,
    .mana = {.kinds = MANA(WHITE)},
    .activated = {.cost = {.tap = true},
                  .target = {.kinds = TARGET_PERMANENT, .filter.all_of = LEGENDARY | CREATURE},
                  .effects = {{.does = &return_target_to_hand}}},
    .promise = PROMISE(.types = LEGENDARY | LAND, .mana = {.kinds = "W", .rank = PAYS_WITHOUT_TYPE},
                       .activation = {.taps = true},
                       .activated = {.aims = TARGET_PERMANENT,
                                     .fits = is_legendary_creature,
                                     .does = target_is_bounced}),
};
