/* Variants that stop too soon or go on too long: `no-deadlock` and `ends`. */
#include "faulty.h"

/* The toy's invariants would notice some of these first. */
static const misdeal_invariant no_invariants[] = {{0}};

static void list_nothing_at_full_hand(const void *state, misdeal_page *page) {
    if (!faulty_hand_is_full(state)) {
        toy_list(state, page);
    }
}

FAULTY(has_no_move, .list = list_nothing_at_full_hand);

static void reduce_forgetting_seat(void *state, misdeal_seat seat, const void *move,
                                   misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    if (faulty_plays(move, TOY_DAGGER)) {
        ((toy_state *)state)->to_move = 0;
    }
}

FAULTY(nobody_to_move, .reduce = reduce_forgetting_seat, .invariants = no_invariants);

static void reduce_to_third_seat(void *state, misdeal_seat seat, const void *move,
                                 misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    if (faulty_plays(move, TOY_DAGGER) && ((toy_state *)state)->turns_left > 0) {
        ((toy_state *)state)->to_move = TOY_SEATS + 1;
    }
}

static void list_for_real_seats(const void *state, misdeal_page *page) {
    if (((const toy_state *)state)->to_move <= TOY_SEATS) {
        toy_list(state, page);
    }
}

/* Declares room for a third seat, whose fields would lie in the deck. */
FAULTY(absent_seat_to_move, .seats_max = TOY_SEATS + 1, .reduce = reduce_to_third_seat,
       .list = list_for_real_seats, .invariants = no_invariants);

static void list_pass_after_end(const void *state, misdeal_page *page) {
    toy_list(state, page);
    if (((const toy_state *)state)->turns_left == 0) {
        misdeal_offer(page, &(toy_move){.verb = TOY_PASS}, sizeof(toy_move));
    }
}

FAULTY(lists_after_end, .list = list_pass_after_end);

static bool validate_after_end(const void *state, misdeal_seat seat, const void *move,
                               misdeal_text *reason) {
    return ((const toy_state *)state)->turns_left == 0 || toy_validate(state, seat, move, reason);
}

FAULTY(accepts_after_end, .validate = validate_after_end);

static void reduce_with_free_pass(void *state, misdeal_seat seat, const void *move,
                                  misdeal_events *events) {
    toy_state *game = state;
    game->turns_left += faulty_is(move, TOY_PASS);
    toy_reduce(state, seat, move, events);
}

FAULTY(never_ends, .reduce = reduce_with_free_pass);
