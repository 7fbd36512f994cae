/* Variants that break the toy's own account of its rules: `invariant` and `promise`. */
#include "faulty.h"

#include <time.h>

static void reduce_losing_card(void *state, misdeal_seat seat, const void *move,
                               misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    ((toy_state *)state)->discard[TOY_DAGGER] -= faulty_plays(move, TOY_DAGGER);
}

FAULTY(loses_card, .reduce = reduce_losing_card);

static void reduce_scoring_more(void *state, misdeal_seat seat, const void *move,
                                misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    ((toy_state *)state)->seats[seat - 1].score += faulty_plays(move, TOY_CROWN);
}

FAULTY(scores_too_much, .reduce = reduce_scoring_more);

/* Takes some ten moves to show: a Crown from a full hand, by a seat that has scored already. */
static void reduce_scoring_late(void *state, misdeal_seat seat, const void *move,
                                misdeal_events *events) {
    toy_seat *own = &((toy_state *)state)->seats[seat - 1];
    own->score += faulty_plays(move, TOY_CROWN) && faulty_hand_is_full(state) && own->score > 4;
    toy_reduce(state, seat, move, events);
}

FAULTY(scores_too_much_late, .reduce = reduce_scoring_late);

/* The same in a slow engine, whose moves take 0.3 milliseconds. */
static void reduce_scoring_late_slowly(void *state, misdeal_seat seat, const void *move,
                                       misdeal_events *events) {
    const clock_t end = clock() + CLOCKS_PER_SEC * 3 / 10000;
    while (clock() < end) {
    }
    reduce_scoring_late(state, seat, move, events);
}

FAULTY(scores_too_much_slowly, .reduce = reduce_scoring_late_slowly);

static void reduce_with_two_faults(void *state, misdeal_seat seat, const void *move,
                                   misdeal_events *events) {
    reduce_losing_card(state, seat, move, events);
    ((toy_state *)state)->seats[seat - 1].score += faulty_plays(move, TOY_CROWN);
}

FAULTY(has_two_faults, .reduce = reduce_with_two_faults);

/* Breaks the promise too, but `deterministic` says why. */
static void reduce_scoring_by_chance(void *state, misdeal_seat seat, const void *move,
                                     misdeal_events *events) {
    static int32_t crowns;
    toy_reduce(state, seat, move, events);
    ((toy_state *)state)->seats[seat - 1].score += faulty_plays(move, TOY_CROWN) ? ++crowns : 0;
}

FAULTY(scores_by_static, .reduce = reduce_scoring_by_chance);

/* Breaks no law, since no promise covers it. Only a tester's `expect` can tell. */
static void reduce_with_silent_bell(void *state, misdeal_seat seat, const void *move,
                                    misdeal_events *events) {
    toy_state *game = state;
    const bool keeps_card = faulty_plays(move, TOY_BELL) && game->deck_count > 0;
    toy_reduce(state, seat, move, events);
    if (keeps_card) {
        game->seats[seat - 1].hand[game->deck[game->deck_count++]]--;
    }
}

FAULTY(bell_draws_nothing, .reduce = reduce_with_silent_bell);
