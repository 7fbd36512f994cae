/* The toy game, with its deck as a list of records: their paths name cards that nobody may see. */
#include "faulty/faulty.h"

typedef struct deck_record {
    uint8_t card;
} deck_record;

/* Lies over a toy_state. */
typedef struct overlay {
    uint8_t before[offsetof(toy_state, deck)];
    deck_record deck[TOY_DECK_MAX];
    uint8_t deck_count;
} overlay;

static const misdeal_field members[] = {
    {"number", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(deck_record, card)}, {0}};

static misdeal_field fields[FAULTY_FIELD_MAX];

__attribute__((constructor)) static void declare_fields(void) {
    faulty_declare(fields, (misdeal_field){"deck", MISDEAL_CARD, MISDEAL_TOP_FIRST,
                                           MISDEAL_RECORDS(overlay, deck, deck_count, card),
                                           .members = members, .seen_by = MISDEAL_NOBODY});
}

TOY_GAME(.name = "face_down", .fields = fields);
