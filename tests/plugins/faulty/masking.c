/* Variants for the fuzzer. Most have a fault that fires in nearly every game, and behind it one
 * that takes a long game to show. */
#include "faulty.h"

#include <stdlib.h>
#include <time.h>

enum { HIGH_SCORE = 22 };

/* The late fault: a Dagger is lost if it is played by a seat that has scored much. */
static void reduce_losing_late(void *state, misdeal_seat seat, const void *move,
                               misdeal_events *events) {
    toy_state *game = state;
    const bool loses = faulty_plays(move, TOY_DAGGER) && game->seats[seat - 1].score > HIGH_SCORE;
    toy_reduce(state, seat, move, events);
    game->discard[TOY_DAGGER] -= loses;
}

FAULTY(loses_card_late, .reduce = reduce_losing_late);

static void reduce_masking_by_crash(void *state, misdeal_seat seat, const void *move,
                                    misdeal_events *events) {
    if (faulty_is(move, TOY_SWAP)) {
        abort();
    }
    reduce_losing_late(state, seat, move, events);
}

FAULTY(masks_by_crash, .reduce = reduce_masking_by_crash);

/* For ./dev cluster-test: a crash, a broken promise and a broken invariant. */
static void reduce_with_three_faults(void *state, misdeal_seat seat, const void *move,
                                     misdeal_events *events) {
    reduce_masking_by_crash(state, seat, move, events);
    ((toy_state *)state)->seats[seat - 1].score += faulty_plays(move, TOY_CROWN);
}

FAULTY(has_three_faults, .reduce = reduce_with_three_faults);

static void reduce_masking_by_hang(void *state, misdeal_seat seat, const void *move,
                                   misdeal_events *events) {
    for (volatile bool spins = faulty_is(move, TOY_PASS); spins;) {
    }
    reduce_losing_late(state, seat, move, events);
}

FAULTY(masks_by_hang, .reduce = reduce_masking_by_hang);

static void reduce_hanging_twice(void *state, misdeal_seat seat, const void *move,
                                 misdeal_events *events) {
    for (volatile bool spins = faulty_is(move, TOY_SWAP); spins;) {
    }
    reduce_masking_by_hang(state, seat, move, events);
}

FAULTY(has_two_hangs, .reduce = reduce_hanging_twice);

/* There is no way round this one: every move breaks the promise. */
static void reduce_masking_by_promise(void *state, misdeal_seat seat, const void *move,
                                      misdeal_events *events) {
    reduce_losing_late(state, seat, move, events);
    ((toy_state *)state)->seats[seat - 1].score++;
}

FAULTY(masks_by_promise, .reduce = reduce_masking_by_promise);

/* The late fault, in a game that tells the search nothing about its moves. */
FAULTY(bare_loses_card_late, .reduce = reduce_losing_late, .event_kinds = NULL, .verbs = NULL,
       .decisions = NULL, .classify = NULL, .bots = NULL, .promises = NULL, .redeal = NULL);

/* All moves are of one kind to the search, so it has no other kind to get round the crash with. */
static void classify_nothing(const void *state, const void *move, misdeal_move_class *result) {
    (void)state, (void)move, (void)result;
}

static void reduce_crashing_on_pass(void *state, misdeal_seat seat, const void *move,
                                    misdeal_events *events) {
    if (faulty_is(move, TOY_PASS)) {
        abort();
    }
    reduce_losing_late(state, seat, move, events);
}

FAULTY(masks_in_one_kind, .reduce = reduce_crashing_on_pass, .classify = classify_nothing);

/* A Dagger can be swapped but never played, in games that tell less and less about their moves. */
static void reduce_crashing_on_dagger(void *state, misdeal_seat seat, const void *move,
                                      misdeal_events *events) {
    if (faulty_plays(move, TOY_DAGGER)) {
        abort();
    }
    toy_reduce(state, seat, move, events);
}

static void reduce_crashing_silently(void *state, misdeal_seat seat, const void *move,
                                     misdeal_events *events) {
    (void)events;
    reduce_crashing_on_dagger(state, seat, move, NULL);
}

static void classify_by_card(const void *state, const void *move, misdeal_move_class *result) {
    (void)state;
    const toy_move *made = move;
    if (made != NULL) {
        result->card = made->cards[TOY_DAGGER] > 0 ? TOY_DAGGER : made->card;
    }
}

FAULTY(never_plays_dagger, .reduce = reduce_crashing_on_dagger);
FAULTY(silently_never_plays_dagger, .reduce = reduce_crashing_silently, .event_kinds = NULL,
       .classify = NULL);
FAULTY(verbless_never_plays_dagger, .reduce = reduce_crashing_silently, .event_kinds = NULL,
       .verbs = NULL, .decisions = NULL, .classify = classify_by_card);
FAULTY(bare_never_plays_dagger, .reduce = reduce_crashing_silently, .event_kinds = NULL,
       .verbs = NULL, .decisions = NULL, .classify = NULL);

/* No fault, but long enough to be suspected of hanging. */
static void reduce_slowly_once(void *state, misdeal_seat seat, const void *move,
                               misdeal_events *events) {
    while (clock() < CLOCKS_PER_SEC * 3 / 10) {
    }
    toy_reduce(state, seat, move, events);
}

FAULTY(starts_slowly, .reduce = reduce_slowly_once);

static bool deal_aborting_always(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    (void)state, (void)setup, (void)reason;
    abort();
}

FAULTY(never_deals, .deal = deal_aborting_always);

/* A later revision, whose fault is that its new card is never dealt. */
static const misdeal_card *const cards_with_ember[] = {
    MISDEAL_NAMED_CARD("Acorn"),
    MISDEAL_NAMED_CARD("Bell"),
    MISDEAL_NAMED_CARD("Crown"),
    MISDEAL_NAMED_CARD("Dagger"),
    &(const misdeal_card){.name = "Ember", .since = 2},
    NULL};

FAULTY(forgets_new_card, .revision = 2, .cards = cards_with_ember);
