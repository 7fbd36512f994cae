/* The built-in decks. */
#include "host/decks.h"

static const deck_list sneak = {.main = {[CARD_EMRAKUL] = 4,
                                         [CARD_GRISELBRAND] = 4,
                                         [CARD_SHOW_AND_TELL] = 4,
                                         [CARD_SNEAK_ATTACK] = 4,
                                         [CARD_BRAINSTORM] = 4,
                                         [CARD_PONDER] = 4,
                                         [CARD_PREORDAIN] = 2,
                                         [CARD_FORCE_OF_WILL] = 4,
                                         [CARD_SPELL_PIERCE] = 3,
                                         [CARD_DAZE] = 2,
                                         [CARD_LOTUS_PETAL] = 4,
                                         [CARD_INTUITION] = 1,
                                         [CARD_ANCIENT_TOMB] = 4,
                                         [CARD_CITY_OF_TRAITORS] = 3,
                                         [CARD_SCALDING_TARN] = 4,
                                         [CARD_FLOODED_STRAND] = 2,
                                         [CARD_VOLCANIC_ISLAND] = 3,
                                         [CARD_ISLAND] = 3,
                                         [CARD_MOUNTAIN] = 1},
                                .sideboard = {[CARD_FLUSTERSTORM] = 3,
                                              [CARD_PYROBLAST] = 2,
                                              [CARD_BLOOD_MOON] = 2,
                                              [CARD_PYROCLASM] = 2,
                                              [CARD_SURGICAL_EXTRACTION] = 2,
                                              [CARD_GRAFDIGGERS_CAGE] = 2,
                                              [CARD_WIPE_AWAY] = 2}};

static const deck_list rival = {
    .main = {[CARD_BALEFUL_STRIX] = 4,  [CARD_ISAMARU] = 4,         [CARD_ASHEN_RIDER] = 3,
             [CARD_GRISELBRAND] = 1,    [CARD_LIGHTNING_BOLT] = 4,  [CARD_SWORDS_TO_PLOWSHARES] = 3,
             [CARD_REANIMATE] = 4,      [CARD_THOUGHTSEIZE] = 4,    [CARD_FAITHLESS_LOOTING] = 4,
             [CARD_FORCE_OF_WILL] = 3,  [CARD_BRAINSTORM] = 3,      [CARD_DAZE] = 2,
             [CARD_KARAKAS] = 2,        [CARD_CITY_OF_BRASS] = 4,   [CARD_BADLANDS] = 3,
             [CARD_SCRUBLAND] = 3,      [CARD_UNDERGROUND_SEA] = 3, [CARD_SCALDING_TARN] = 3,
             [CARD_FLOODED_STRAND] = 2, [CARD_ISLAND] = 1}};

bool read_deck(const char *text, deck_list *deck, misdeal_text *reason) {
    enum { SNEAK = 1, SNEAK_75, RIVAL };
    static const char *const names[] = {"sneak", "sneak75", "rival", NULL};
    const char *cursor = text;
    const uint32_t name = misdeal_take_one_of(&cursor, names);
    if (name == 0 || !misdeal_at_end(cursor)) {
        const bool is_one_word = strpbrk(text, " ,\n") == NULL;
        return read_deck_list(text, deck, reason) ||
               misdeal_refuse(reason, "%s",
                              is_one_word ? "; a deck is sneak, sneak75, rival or a card list, "
                                            "which --option takes from a file as @FILE"
                                          : "");
    }
    *deck = name == RIVAL ? rival : sneak;
    for (uint32_t card = 1; name == SNEAK_75 && card < CARD_SLOTS; card++) {
        deck->main[card] += deck->sideboard[card];
        deck->sideboard[card] = 0;
    }
    return true;
}
