/* Variants in pairs: one with a first fault, and one that also has a second, which the first must
 * not hide once it is known. */
#include "faulty.h"

#include <stdlib.h>

enum { JACKPOT = 100 };

static void name_if(bool differs, misdeal_seat seat, const char *path, misdeal_text *reason) {
    if (differs) {
        misdeal_text_add(reason, reason->length > 0 ? "; " : "");
        if (seat != 0) {
            misdeal_text_format(reason, "p%d.", seat);
        }
        misdeal_text_format(reason, "%s is wrong", path);
    }
}

static bool goes_by_the_rules(const misdeal_step *step, misdeal_breach *breach) {
    toy_state due = *(const toy_state *)step->before;
    toy_reduce(&due, step->seat, step->move, NULL);
    const toy_state *after = step->after;
    const toy_seat *own = &after->seats[step->seat - 1];
    const toy_seat *owed = &due.seats[step->seat - 1];
    name_if(own->score != owed->score, step->seat, "score", breach->reason);
    name_if(memcmp(own->hand, owed->hand, sizeof own->hand) != 0, step->seat, "hand",
            breach->reason);
    name_if(after->deck_count != due.deck_count, 0, "deck", breach->reason);
    name_if(memcmp(after->discard, due.discard, sizeof due.discard) != 0, 0, "discard",
            breach->reason);
    name_if(after->shuffles.used != due.shuffles.used, 0, "shuffles_used", breach->reason);
    return own->score == owed->score && memcmp(own->hand, owed->hand, sizeof own->hand) == 0;
}

static const misdeal_promise naming_fields[] = {{"effect", goes_by_the_rules}, {0}};

static int32_t *score_of(void *state, misdeal_seat seat) {
    return &((toy_state *)state)->seats[seat - 1].score;
}

/* ---- One card, different fields ---- */

/* The card too many may take a reshuffle, and then more fields are wrong. */
static void reduce_drawing_more(void *state, misdeal_seat seat, const void *move,
                                misdeal_events *events) {
    toy_state *game = state;
    toy_reduce(state, seat, move, events);
    if (faulty_plays(move, TOY_BELL) && toy_count(game->seats[seat - 1].hand) < TOY_HAND_MAX &&
        game->deck_count + toy_count(game->discard) > 0) {
        const toy_state played = *game;
        game->turns_left = 2;
        toy_reduce(state, seat, &(toy_move){.verb = TOY_DRAW}, NULL);
        game->turns_left = played.turns_left;
        game->to_move = played.to_move;
    }
}

FAULTY(bell_draws_more, .reduce = reduce_drawing_more, .promises = naming_fields);

static void reduce_drawing_and_scoring(void *state, misdeal_seat seat, const void *move,
                                       misdeal_events *events) {
    const uint32_t held = toy_count(((toy_state *)state)->seats[seat - 1].hand);
    reduce_drawing_more(state, seat, move, events);
    *score_of(state, seat) += faulty_plays(move, TOY_BELL) &&
                              toy_count(((toy_state *)state)->seats[seat - 1].hand) > held;
}

FAULTY(bell_draws_and_scores, .reduce = reduce_drawing_and_scoring, .promises = naming_fields);

static void reduce_drawing_or_scoring(void *state, misdeal_seat seat, const void *move,
                                      misdeal_events *events) {
    if (*score_of(state, seat) < TOY_DAGGER) {
        reduce_drawing_more(state, seat, move, events);
    } else {
        toy_reduce(state, seat, move, events);
        *score_of(state, seat) += faulty_plays(move, TOY_BELL);
    }
}

FAULTY(bell_draws_or_scores, .reduce = reduce_drawing_or_scoring, .promises = naming_fields);

/* ---- One check, many cards ---- */

static void reduce_overpaying_cards(void *state, misdeal_seat seat, const void *move,
                                    misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    *score_of(state, seat) += faulty_is(move, TOY_PLAY);
}

FAULTY(overpays_cards, .reduce = reduce_overpaying_cards);

static void reduce_overpaying_pass(void *state, misdeal_seat seat, const void *move,
                                   misdeal_events *events) {
    reduce_overpaying_cards(state, seat, move, events);
    *score_of(state, seat) += faulty_is(move, TOY_PASS);
}

FAULTY(overpays_cards_and_pass, .reduce = reduce_overpaying_pass);

/* ---- A fault that only games with the first can reach ---- */

static void reduce_after_jackpot(void *state, misdeal_seat seat, const void *move,
                                 misdeal_events *events) {
    const bool is_due = *score_of(state, seat) == 2 * TOY_DAGGER && faulty_plays(move, TOY_CROWN);
    toy_reduce(state, seat, move, events);
    *score_of(state, seat) += is_due ? JACKPOT : 0;
    *score_of(state, seat) += *score_of(state, seat) > JACKPOT && faulty_is(move, TOY_PASS);
}

FAULTY(hides_behind_promise, .reduce = reduce_after_jackpot);

static void reduce_after_loss(void *state, misdeal_seat seat, const void *move,
                              misdeal_events *events) {
    toy_state *game = state;
    const uint32_t count = game->deck_count + toy_count(game->discard) +
                           toy_count(game->seats[0].hand) + toy_count(game->seats[1].hand);
    toy_reduce(state, seat, move, events);
    /* The first card that is discarded is lost, so nearly every game breaks the invariant. */
    for (uint8_t card = TOY_ACORN; card < TOY_CARD_END && count == toy_count(game->census);
         card++) {
        if (game->discard[card] > 0) {
            game->discard[card]--;
            break;
        }
    }
    *score_of(state, seat) += count < toy_count(game->census) && faulty_is(move, TOY_PASS);
}

FAULTY(hides_behind_invariant, .reduce = reduce_after_loss);

/* ---- One kind of crash and one top function, in two places ---- */

__attribute__((noinline)) static void give_up_if(bool must) {
    if (must) {
        abort();
    }
}

__attribute__((noinline)) static void reduce_giving_up(void *state, misdeal_seat seat,
                                                       const void *move, misdeal_events *events) {
    give_up_if(faulty_plays(move, TOY_CROWN));
    toy_reduce(state, seat, move, events);
    give_up_if(faulty_plays(move, TOY_DAGGER) && getenv("SECOND_FAULT") != NULL);
    __asm__ volatile(""); /* or else that call would be a jump, with no frame */
}

FAULTY(gives_up, .reduce = reduce_giving_up);

/* ---- A death that no replay shows, in a game that is nondeterministic too ---- */

static void choose_fatally(const void *state, misdeal_stream *random, void *move) {
    (void)state, (void)random, (void)move;
    abort();
}

static void reduce_by_static(void *state, misdeal_seat seat, const void *move,
                             misdeal_events *events) {
    static int32_t crowns;
    toy_reduce(state, seat, move, events);
    *score_of(state, seat) += faulty_plays(move, TOY_CROWN) ? ++crowns : 0;
}

static const misdeal_bot fatal_bots[] = {{"fatal", "aborts", choose_fatally, 0}, {0}};

FAULTY(static_with_fatal_bot, .reduce = reduce_by_static, .bots = fatal_bots);

/* ---- Deaths whose signature names no card ---- */

/* Returns whether the move plays a card whose initial is in FAULTY_CARDS. */
static bool plays_chosen(const void *move) {
    const char *initials = getenv("FAULTY_CARDS");
    const uint8_t card = ((const toy_move *)move)->card;
    return card != 0 && initials != NULL && strchr(initials, toy_cards[card - 1]->name[0]) != NULL;
}

/* Without summaries, as in a pack of playing cards, a signature ends with the verb. */
static const misdeal_card *const plain_cards[] = {
    &(const misdeal_card){.name = "Acorn"}, &(const misdeal_card){.name = "Bell"},
    &(const misdeal_card){.name = "Crown"}, &(const misdeal_card){.name = "Dagger"}, NULL};

static void reduce_hanging_on_cards(void *state, misdeal_seat seat, const void *move,
                                    misdeal_events *events) {
    const bool hangs_on_pass = getenv("SECOND_FAULT") != NULL && faulty_is(move, TOY_PASS);
    for (volatile bool spins = plays_chosen(move) || hangs_on_pass; spins;) {
    }
    toy_reduce(state, seat, move, events);
}

FAULTY(hangs_on_plain_cards, .cards = plain_cards, .reduce = reduce_hanging_on_cards);
FAULTY(hangs_unclassified, .cards = plain_cards, .classify = NULL, .decisions = NULL, .verbs = NULL,
       .reduce = reduce_hanging_on_cards);

/* A Crown writes at FAULTY_DISTANCE, and a Dagger at SECOND_FAULT, if that is set. 1 is the first
 * byte after the state, and -1 the last before it. FAULTY_SPREAD makes the Crown's index wild. */
static void reduce_straying_twice(void *state, misdeal_seat seat, const void *move,
                                  misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    volatile unsigned char *start = state;
    volatile unsigned char *last = start + sizeof(toy_state) - 1;
    if (faulty_plays(move, TOY_CROWN)) {
        long index = 0;
        for (const volatile unsigned char *byte = start; byte <= last; byte++) {
            index = (index * 31 + *byte) % faulty_setting("FAULTY_SPREAD", 1);
        }
        const long distance = faulty_setting("FAULTY_DISTANCE", 1) - index;
        (distance > 0 ? last : start)[distance] = 1;
    }
    const long second = faulty_setting("SECOND_FAULT", 0);
    if (faulty_plays(move, TOY_DAGGER) && second != 0) {
        (second > 0 ? last : start)[second] = 2;
    }
}

FAULTY(strays_twice, .reduce = reduce_straying_twice);
