/* Variants that break what their fields declare: `in-range` and `conserved`. They have a field of
 * each kind of storage, and no invariant or promise. Each fault comes with a Dagger. */
#include "faulty.h"

enum { SHELF_MAX = 3, CHIPS = 50, GEMS = 20, FIELD_MAX = 32 };

typedef struct record {
    uint8_t card;
    int16_t gems;
    uint8_t under[2], under_count;
} record;

typedef struct table_state {
    toy_state toy;
    int32_t pot, chips[TOY_SEATS], mine;
    int32_t supply[TOY_CARD_END];
    int8_t box[TOY_CARD_END];
    int32_t row[SHELF_MAX], row_length; /* cards that count from 0 */
    int32_t held;                       /* likewise, and -1 for none */
    record shelf[SHELF_MAX];
    uint8_t shelf_count;
    uint8_t marked; /* seats */
    uint8_t mood;
    uint8_t framed; /* cards */
    uint8_t hidden; /* a card that only a derived field shows */
} table_state;

static int64_t get_hidden(const void *state, misdeal_seat owner) {
    (void)owner;
    return ((const table_state *)state)->hidden;
}

#define ONE(member) MISDEAL_ONE, MISDEAL_SCALAR(table_state, member)
#define KEPT .flags = MISDEAL_CONSERVED

static const misdeal_field record_fields[] = {
    {"gems", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(record, gems), .maximum = GEMS, KEPT,
     .unit = "gems"},
    {"under", MISDEAL_CARD, MISDEAL_OLDEST_FIRST, MISDEAL_ARRAY(record, under, under_count), KEPT},
    {0}};

static const char *const moods[] = {"calm", "cross", NULL};

static const misdeal_field further_fields[] = {
    {"pot", MISDEAL_NUMBER, ONE(pot), KEPT},
    {"pN.chips", MISDEAL_NUMBER, ONE(chips[0]), .seat_stride = sizeof(int32_t), KEPT},
    {"mine", MISDEAL_NUMBER, ONE(mine), KEPT, .unit = "gems"},
    {"supply", MISDEAL_NUMBER, MISDEAL_PER_CARD, MISDEAL_TALLY(table_state, supply), KEPT},
    {"box", MISDEAL_CARD, MISDEAL_UNORDERED, MISDEAL_TALLY(table_state, box), KEPT},
    {"row", MISDEAL_CARD, MISDEAL_OLDEST_FIRST, MISDEAL_ARRAY(table_state, row, row_length),
     .bias = 1, KEPT},
    {"held", MISDEAL_CARD, ONE(held), .bias = 1, KEPT},
    {"shelf", MISDEAL_CARD, MISDEAL_OLDEST_FIRST,
     MISDEAL_RECORDS(table_state, shelf, shelf_count, card), .members = record_fields, KEPT},
    {"marked", MISDEAL_SEAT, MISDEAL_UNORDERED, MISDEAL_BITS(table_state, marked)},
    {"mood", MISDEAL_WORD, ONE(mood), .words = moods},
    {"framed", MISDEAL_CARD, MISDEAL_UNORDERED, MISDEAL_BITS(table_state, framed), KEPT},
    {"hidden", MISDEAL_CARD, MISDEAL_ONE, .get = get_hidden, KEPT},
    {"hiding", MISDEAL_NUMBER, ONE(hidden)},
    {0}};

static misdeal_field fields[FIELD_MAX];

__attribute__((constructor)) static void declare_fields(void) {
    size_t count = 0;
    for (const misdeal_field *field = toy_fields; field->path != NULL; field++) {
        fields[count] = *field;
        fields[count++].flags |= field->type == MISDEAL_CARD ? MISDEAL_CONSERVED : 0;
    }
    memcpy(fields + count, further_fields, sizeof further_fields);
}

static bool deal(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    table_state *table = state;
    table->chips[0] = table->chips[1] = CHIPS;
    table->mine = GEMS;
    table->supply[TOY_ACORN] = -1; /* not in the game */
    table->supply[TOY_CROWN] = 1;
    table->held = -1;
    return toy_deal(state, setup, reason);
}

/* Each move takes the supply's Crown on to another kind of zone, and moves a chip. */
static void pass_crown_on(table_state *table) {
    record *first = &table->shelf[0];
    if (table->supply[TOY_CROWN] > 0) {
        table->supply[TOY_CROWN]--, table->box[TOY_CROWN]++;
    } else if (table->box[TOY_CROWN] > 0) {
        table->box[TOY_CROWN]--, table->row[table->row_length++] = TOY_CROWN - 1;
    } else if (table->row_length > 0) {
        table->held = table->row[--table->row_length];
    } else if (table->held != -1) {
        table->held = -1, table->framed = 1U << (TOY_CROWN - 1U);
    } else if (table->framed != 0) {
        table->framed = 0, table->hidden = TOY_CROWN;
    } else if (table->hidden != 0) {
        table->hidden = 0, table->mine -= 2;
        table->shelf[table->shelf_count++] = (record){TOY_CROWN, .gems = 2};
    } else {
        table->shelf_count = 0, table->mine += first->gems, table->supply[TOY_CROWN]++;
    }
}

static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    table_state *table = state;
    toy_reduce(state, seat, move, events);
    pass_crown_on(table);
    table->chips[seat - 1]--;
    table->pot++;
}

#define DECLARED                                                                                   \
    .state_size = sizeof(table_state), .fields = fields, .deal = deal, .invariants = NULL,         \
    .promises = NULL, .has_promise = NULL

FAULTY(keeps_its_declarations, DECLARED, .reduce = reduce);

/* Defines reduce_VARIANT, which makes the mistake of the statement when a Dagger is played. */
#define MISTAKE(variant, ...)                                                                      \
    static void reduce_##variant(void *state, misdeal_seat seat, const void *move,                 \
                                 misdeal_events *events) {                                         \
        table_state *table = state;                                                                \
        reduce(state, seat, move, events);                                                         \
        if (faulty_plays(move, TOY_DAGGER)) {                                                      \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    }

/* clang-format off */
MISTAKE(no_card, table->toy.deck[0] = TOY_CARD_END)
MISTAKE(negative_count, table->box[TOY_BELL]--)
MISTAKE(negative_length, table->row_length = -1)
MISTAKE(long_deck, table->toy.deck_count = TOY_DECK_MAX + 1)
MISTAKE(member, table->shelf[table->shelf_count++] = (record){TOY_BELL, .gems = GEMS + 1})
MISTAKE(negative_score, table->toy.seats[0].score = -3)
MISTAKE(empty_pile, table->supply[TOY_BELL]--, table->box[TOY_BELL]++)
MISTAKE(no_seat, table->marked = 1U << TOY_SEATS)
MISTAKE(no_word, table->mood = 3)
MISTAKE(copy, table->box[TOY_ACORN]++)
MISTAKE(drop, table->toy.discard[TOY_DAGGER]--)
MISTAKE(chip, table->pot--)
MISTAKE(kinds, table->pot--, table->mine++)
MISTAKE(under, table->toy.discard[TOY_DAGGER]--,
        table->shelf[table->shelf_count++] = (record){TOY_DAGGER, 0, {TOY_BELL}, 1})
MISTAKE(hidden, table->hidden = TOY_BELL)
MISTAKE(framed, table->framed |= 1U)
MISTAKE(changeling, table->toy.deck[0] = (uint8_t)(table->toy.deck[0] % TOY_DAGGER + 1))
/* clang-format on */

FAULTY(no_card_in_deck, DECLARED, .reduce = reduce_no_card);
FAULTY(negative_count, DECLARED, .reduce = reduce_negative_count);
FAULTY(negative_length, DECLARED, .reduce = reduce_negative_length);
FAULTY(length_past_array, DECLARED, .reduce = reduce_long_deck);
FAULTY(member_out_of_range, DECLARED, .reduce = reduce_member);
FAULTY(negative_score, DECLARED, .reduce = reduce_negative_score);
FAULTY(takes_from_empty_pile, DECLARED, .reduce = reduce_empty_pile);
FAULTY(no_such_seat, DECLARED, .reduce = reduce_no_seat);
FAULTY(no_such_word, DECLARED, .reduce = reduce_no_word);
FAULTY(copies_card, DECLARED, .reduce = reduce_copy);
FAULTY(drops_card, DECLARED, .reduce = reduce_drop);
FAULTY(loses_chip, DECLARED, .reduce = reduce_chip);
FAULTY(swaps_kinds_of_chip, DECLARED, .reduce = reduce_kinds);
FAULTY(copies_card_under_record, DECLARED, .reduce = reduce_under);
FAULTY(copies_card_to_getter, DECLARED, .reduce = reduce_hidden);
FAULTY(copies_card_to_set, DECLARED, .reduce = reduce_framed);
FAULTY(changes_bottom_card, DECLARED, .reduce = reduce_changeling);

/* ---- These are correct ---- */

static const misdeal_card *const cards_with_token[] = {
    &(const misdeal_card){.name = "Acorn", .is_token = true}, MISDEAL_NAMED_CARD("Bell"),
    MISDEAL_NAMED_CARD("Crown"), MISDEAL_NAMED_CARD("Dagger"), NULL};

FAULTY(makes_tokens, DECLARED, .reduce = reduce_copy, .cards = cards_with_token);

FAULTY(has_words_of_its_own, DECLARED, .reduce = reduce_no_word,
       .waived_laws = (const char *const[]){"snapshot", NULL});
