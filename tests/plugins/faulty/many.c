/* A variant with any number of faults at once, which the variable FAULTS names. Its cards have no
 * summaries. */
#include "faulty.h"

enum { RARE_SCORE = 15 };

static bool has(const char *fault) {
    const char *faults = getenv("FAULTS");
    return faults != NULL && strstr(faults, fault) != NULL;
}

static uint32_t cards_missing(const toy_state *game) {
    return toy_count(game->census) - game->deck_count - toy_count(game->discard) -
           toy_count(game->seats[0].hand) - toy_count(game->seats[1].hand);
}

static bool deal_short(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    const bool dealt = toy_deal(state, setup, reason);
    ((toy_state *)state)->census[TOY_DAGGER] += has("short-deal");
    return dealt;
}

static void reduce_badly(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    toy_state *game = state;
    int32_t *score = &game->seats[seat - 1].score;
    const uint8_t card = ((const toy_move *)move)->card;
    const bool loses =
        (card != 0 && has("all-lost")) || (card == TOY_CROWN && has("crown-lost")) ||
        (card == TOY_DAGGER && has("dagger-lost")) ||
        (card == TOY_DAGGER && *score == RARE_SCORE && has("seldom-lost")) ||
        (card != 0 && card != TOY_BELL && game->turns_left % 8 == 0 && has("sometimes-lost"));
    if (faulty_is(move, TOY_SWAP) &&
        (has("swap-aborts") || (has("counts") && cards_missing(game) > 0))) {
        abort();
    }
    toy_reduce(state, seat, move, events);
    if (loses && game->discard[card] > 0) {
        game->discard[card]--;
    }
    *score += (faulty_is(move, TOY_PASS) && has("pass-scores")) ||
              (card == TOY_BELL && has("bell-scores")) ||
              (card == TOY_ACORN && has("acorn-scores"));
    if (card == TOY_BELL && has("bell-hurries") && game->turns_left > 2) {
        game->turns_left -= 2;
    }
    if (card == TOY_ACORN && has("acorn-copied")) {
        game->discard[TOY_ACORN]++;
    }
}

static void label_badly(const void *state, const void *move, misdeal_text *text) {
    if (has("label-aborts")) {
        abort();
    }
    toy_label(state, move, text);
}

static bool scores_its_worth(const misdeal_step *step, misdeal_breach *breach) {
    return toy_promises[0].kept(step, breach);
}

static bool takes_one_turn(const misdeal_step *step, misdeal_breach *breach) {
    return ((const toy_state *)step->before)->turns_left ==
               ((const toy_state *)step->after)->turns_left + 1 ||
           misdeal_refuse(breach->reason, "the move took several turns");
}

static const misdeal_promise two_promises[] = {
    {"worth", scores_its_worth}, {"one-turn", takes_one_turn}, {0}};

static const misdeal_card *const bare_cards[] = {
    MISDEAL_NAMED_CARD("Acorn"), MISDEAL_NAMED_CARD("Bell"), MISDEAL_NAMED_CARD("Crown"),
    MISDEAL_NAMED_CARD("Dagger"), NULL};

FAULTY(has_many_faults, .cards = bare_cards, .deal = deal_short, .reduce = reduce_badly,
       .label = label_badly, .promises = two_promises);
