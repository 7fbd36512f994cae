/* Variants that depend on something outside the state: `deterministic`. */
#include "faulty.h"

#include <unistd.h>

/* Changes the order of all later shuffles, and so stands for any effect on the game. */
static void stir(void *state, uint64_t amount) {
    ((toy_state *)state)->shuffles.used += amount % 1000;
}

static uint64_t scramble(const void *address) {
    return misdeal_mix((uintptr_t)address);
}

static bool deal_counting(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    static uint64_t deals;
    const bool dealt = toy_deal(state, setup, reason);
    stir(state, deals++);
    return dealt;
}

FAULTY(static_in_deal, .deal = deal_counting);

static void reduce_counting(void *state, misdeal_seat seat, const void *move,
                            misdeal_events *events) {
    static uint64_t daggers;
    toy_reduce(state, seat, move, events);
    if (faulty_plays(move, TOY_DAGGER)) {
        stir(state, daggers++);
    }
}

FAULTY(static_in_move, .reduce = reduce_counting);

static uint64_t daggers_played;

static void reduce_into_static(void *state, misdeal_seat seat, const void *move,
                               misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    daggers_played += faulty_plays(move, TOY_DAGGER);
}

static int64_t get_daggers_played(const void *state, misdeal_seat owner) {
    (void)state;
    (void)owner;
    return (int64_t)daggers_played;
}

static misdeal_field fields_with_static[FAULTY_FIELD_MAX];

__attribute__((constructor)) static void declare_fields(void) {
    faulty_declare(fields_with_static, (misdeal_field){"daggers_played", MISDEAL_NUMBER,
                                                       MISDEAL_ONE, .get = get_daggers_played});
}

FAULTY(static_field, .fields = fields_with_static, .reduce = reduce_into_static);

static bool deal_with_leftovers(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    const bool dealt = toy_deal(state, setup, reason);
    stir(state, daggers_played);
    return dealt;
}

FAULTY(static_outlives_game, .deal = deal_with_leftovers, .reduce = reduce_into_static);

static void reduce_by_address(void *state, misdeal_seat seat, const void *move,
                              misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    if (faulty_plays(move, TOY_DAGGER)) {
        stir(state, scramble(state));
    }
}

FAULTY(address_in_move, .reduce = reduce_by_address);

static void list_by_address(const void *state, misdeal_page *page) {
    faulty_list_rotated(state, page, faulty_hand_is_full(state) ? scramble(state) : 0);
}

FAULTY(address_in_list, .list = list_by_address);

static void reduce_for_listeners(void *state, misdeal_seat seat, const void *move,
                                 misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    stir(state, faulty_plays(move, TOY_DAGGER) && events != NULL);
}

FAULTY(depends_on_events, .reduce = reduce_for_listeners);

static void reduce_by_process(void *state, misdeal_seat seat, const void *move,
                              misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    if (faulty_plays(move, TOY_DAGGER)) {
        ((toy_state *)state)->shuffles.used += (uint64_t)getpid();
    }
}

FAULTY(depends_on_process, .reduce = reduce_by_process);

static void reduce_by_code_address(void *state, misdeal_seat seat, const void *move,
                                   misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    if (faulty_plays(move, TOY_DAGGER)) {
        ((toy_state *)state)->shuffles.used += scramble(toy_cards) >> 32U;
    }
}

FAULTY(depends_on_load_address, .reduce = reduce_by_code_address);
