/* Lands. A land type gives the mana of its colour by itself. */
#include "cards/cards.h"

const card_definition card_island = {
    .card = {.name = "Island", .summary = "basic land: U"},
    .types = BASIC | LAND,
    .land_types = ISLAND,
};

const card_definition card_mountain = {
    .card = {.name = "Mountain", .summary = "basic land: R"},
    .types = BASIC | LAND,
    .land_types = MOUNTAIN,
};

const card_definition card_volcanic_island = {
    .card = {.name = "Volcanic Island", .summary = "land, Island and Mountain: U or R"},
    .types = LAND,
    .land_types = ISLAND | MOUNTAIN,
};

const card_definition card_badlands = {
    .card = {.name = "Badlands", .summary = "land, Swamp and Mountain: B or R"},
    .types = LAND,
    .land_types = SWAMP | MOUNTAIN,
};

const card_definition card_scrubland = {
    .card = {.name = "Scrubland", .summary = "land, Plains and Swamp: W or B"},
    .types = LAND,
    .land_types = PLAINS | SWAMP,
};

const card_definition card_underground_sea = {
    .card = {.name = "Underground Sea", .summary = "land, Island and Swamp: U or B"},
    .types = LAND,
    .land_types = ISLAND | SWAMP,
};

const card_definition card_ancient_tomb = {
    .card = {.name = "Ancient Tomb", .summary = "land: CC, at the price of 2 damage"},
    .types = LAND,
    .mana = {.kinds = MANA(COLORLESS), .extra = 1, .damage = 2},
};

const card_definition card_city_of_traitors = {
    .card = {.name = "City of Traitors", .summary = "land: CC; lost to your next land play"},
    .types = LAND,
    .mana = {.kinds = MANA(COLORLESS), .extra = 1},
    .triggers = {{.word = "sacrifice",
                  .when = WHEN_ANOTHER_LAND_IS_PLAYED,
                  .effects = {{.does = &sacrifice_subject}}}},
};

const card_definition card_city_of_brass = {
    .card = {.name = "City of Brass", .summary = "land: any colour; tapping triggers 1 damage"},
    .types = LAND,
    .mana = {.kinds = ANY_COLOR},
    .triggers = {{.word = "damage",
                  .when = WHEN_TAPPED,
                  .effects = {{.does = &you_lose_life, .amount = 1}}}},
};

const card_definition card_scalding_tarn = {
    .card = {.name = "Scalding Tarn",
             .summary = "land: fetches an Island or a Mountain for 1 life"},
    .types = LAND,
    .activated =
        {.cost = {.tap = true, .life = 1, .sacrifice = true},
         .effects = {{.does = &fetch, .amount = 1, .filter.land_types = ISLAND | MOUNTAIN}}},
};

const card_definition card_flooded_strand = {
    .card = {.name = "Flooded Strand", .summary = "land: fetches a Plains or an Island for 1 life"},
    .types = LAND,
    .activated = {.cost = {.tap = true, .life = 1, .sacrifice = true},
                  .effects = {{.does = &fetch, .amount = 1, .filter.land_types = PLAINS | ISLAND}}},
};

const card_definition card_karakas = {
    .card = {.name = "Karakas", .summary = "legendary land: W, or bounces a legendary creature"},
    .types = LEGENDARY | LAND,
    .mana = {.kinds = MANA(WHITE)},
    .activated = {.cost = {.tap = true},
                  .target = {.kinds = TARGET_PERMANENT, .filter.all_of = LEGENDARY | CREATURE},
                  .effects = {{.does = &return_target_to_hand}}},
};
