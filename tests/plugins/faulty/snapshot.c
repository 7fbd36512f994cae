/* Variants whose declared fields are not the whole position: `snapshot`. */
#include "faulty.h"

typedef struct wider_state {
    toy_state toy;
    uint8_t draws; /* made in this game; no field declares it */
} wider_state;

static uint8_t draws_of(const void *state) {
    return ((const wider_state *)state)->draws;
}

static void reduce_counting_draws(void *state, misdeal_seat seat, const void *move,
                                  misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    ((wider_state *)state)->draws += faulty_is(move, TOY_DRAW);
}

/* The count is read only by a Dagger, which may come many moves later. */
static void reduce_reading_draws(void *state, misdeal_seat seat, const void *move,
                                 misdeal_events *events) {
    reduce_counting_draws(state, seat, move, events);
    if (faulty_plays(move, TOY_DAGGER)) {
        ((toy_state *)state)->shuffles.used += draws_of(state);
    }
}

FAULTY(undeclared_in_move, .state_size = sizeof(wider_state), .reduce = reduce_reading_draws);

static void list_by_draws(const void *state, misdeal_page *page) {
    faulty_list_rotated(state, page, draws_of(state));
}

FAULTY(undeclared_in_list, .state_size = sizeof(wider_state), .reduce = reduce_counting_draws,
       .list = list_by_draws);

static int64_t get_draws(const void *state, misdeal_seat owner) {
    (void)owner;
    return draws_of(state);
}

/* In a line, `none` is the item 0 before any spelling is asked. */
static void write_draws(int64_t item, misdeal_text *text) {
    if (item == 2) {
        misdeal_text_add(text, "none");
    } else {
        misdeal_text_format(text, "%d", (int)item);
    }
}

static bool read_draws(const char **cursor, int64_t *item, misdeal_text *reason) {
    (void)reason;
    *item = 2;
    return misdeal_take_word(cursor, "none") || misdeal_take_number(cursor, item);
}

static bool read_nothing(const char **cursor, int64_t *item, misdeal_text *reason) {
    return (misdeal_take_number(cursor, item) && *item < 0) ||
           misdeal_refuse(reason, "no such item");
}

static misdeal_field fields_with_deaf_spelling[FAULTY_FIELD_MAX];
static misdeal_field fields_with_spelling[FAULTY_FIELD_MAX];
static misdeal_field fields_with_getter[FAULTY_FIELD_MAX];
static misdeal_field fields_with_narrow_range[FAULTY_FIELD_MAX];

__attribute__((constructor)) static void declare_fields(void) {
    static const misdeal_spelling spelling = {write_draws, read_draws};
    faulty_declare(fields_with_spelling,
                   (misdeal_field){"draws", MISDEAL_SPELLED, MISDEAL_ONE,
                                   MISDEAL_SCALAR(wider_state, draws), .spelling = &spelling});
    static const misdeal_spelling deaf = {write_draws, read_nothing};
    faulty_declare(fields_with_deaf_spelling,
                   (misdeal_field){"draws", MISDEAL_SPELLED, MISDEAL_ONE,
                                   MISDEAL_SCALAR(wider_state, draws), .spelling = &deaf});
    faulty_declare(fields_with_getter,
                   (misdeal_field){"draws", MISDEAL_NUMBER, MISDEAL_ONE, .get = get_draws});
    faulty_declare(fields_with_narrow_range,
                   (misdeal_field){"draws", MISDEAL_NUMBER, MISDEAL_ONE,
                                   MISDEAL_SCALAR(wider_state, draws), .maximum = 1});
}

FAULTY(undeclared_in_getter, .state_size = sizeof(wider_state), .reduce = reduce_counting_draws,
       .fields = fields_with_getter);

FAULTY(range_too_narrow, .state_size = sizeof(wider_state), .reduce = reduce_counting_draws,
       .fields = fields_with_narrow_range);

FAULTY(spelled_otherwise, .state_size = sizeof(wider_state), .reduce = reduce_counting_draws,
       .fields = fields_with_deaf_spelling);

FAULTY(spelled_as_none, .state_size = sizeof(wider_state), .reduce = reduce_counting_draws,
       .fields = fields_with_spelling);

static bool after_set_miscounting(void *state, bool exact, misdeal_text *reason) {
    const bool set = toy_after_set(state, exact, reason);
    ((toy_state *)state)->census[TOY_ACORN] += faulty_hand_is_full(state);
    return set;
}

FAULTY(after_set_miscounts, .after_set = after_set_miscounting);
