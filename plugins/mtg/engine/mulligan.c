/* Opening hands and rounds of mulligans [103.5]. */
#include "engine/engine.h"

void deal_hand(running_game *game, misdeal_seat seat) {
    seat_state *side = side_of(game, seat);
    for (uint32_t card = 1; card < CARD_SLOTS; card++) {
        for (; side->hand[card] > 0; side->hand[card]--) {
            side->library[side->library_count++] = (card_id)card;
        }
    }
    shuffle_library(game, seat);
    draw(game, seat, HAND_SIZE);
}

/* Opens `decision` for the first seat that stands at `opening`. Returns whether there is one. */
static bool ask_first(running_game *game, uint32_t opening, decision_kind decision) {
    for (misdeal_seat seat = 1; seat <= SEAT_COUNT; seat++) {
        if (side_of(game, seat)->opening == opening) {
            ask(game, seat, decision);
            return true;
        }
    }
    return false;
}

static bool ask_next(running_game *game) {
    return ask_first(game, OPENING_PUTTING_BACK, DECISION_PUT_BACK) ||
           ask_first(game, OPENING_UNDECIDED, DECISION_MULLIGAN);
}

static void redraw_rejected_hands(running_game *game) {
    for (misdeal_seat seat = 1; seat <= SEAT_COUNT; seat++) {
        seat_state *side = side_of(game, seat);
        if (side->opening == OPENING_REJECTED) {
            side->mulligans++;
            report(game, side->mulligans == MULLIGAN_MAX ? EVENT_LAST_MULLIGAN : EVENT_MULLIGAN,
                   seat, NO_CARD, side->mulligans);
            deal_hand(game, seat);
            side->opening = tally_size(side->hand) > 0 ? OPENING_PUTTING_BACK : OPENING_UNDECIDED;
        }
    }
}

static void continue_mulligans(running_game *game) {
    if (ask_next(game)) {
        return;
    }
    redraw_rejected_hands(game);
    if (ask_next(game)) {
        return;
    }
    for (misdeal_seat seat = 1; seat <= SEAT_COUNT; seat++) {
        side_of(game, seat)->opening = OPENING_UNDECIDED;
        side_of(game, seat)->mulligans = 0;
    }
    begin_turn(game);
}

void finish_putting_back(running_game *game) {
    move_picks(game, ZONE_BOTTOM);
    side_of(game, game->state->to_move)->opening = OPENING_UNDECIDED;
    continue_mulligans(game);
}

static void list_mulligan(const mtg_state *state, misdeal_page *page) {
    offer(page, (mtg_move){.verb = VERB_KEEP});
    if (seat_of(state, state->to_move)->mulligans < MULLIGAN_MAX) {
        offer(page, (mtg_move){.verb = VERB_MULLIGAN});
    }
}

static bool validate_mulligan(const mtg_state *state, const mtg_move *move, misdeal_text *reason) {
    return move->verb == VERB_KEEP || seat_of(state, state->to_move)->mulligans < MULLIGAN_MAX ||
           misdeal_refuse(reason, "after %d mulligans only 'keep' is left", MULLIGAN_MAX);
}

static void apply_mulligan(running_game *game) {
    side_of(game, game->state->to_move)->opening =
        game->move->verb == VERB_KEEP ? OPENING_KEPT : OPENING_REJECTED;
    continue_mulligans(game);
}

const decision_rules mulligan_rules = {VERB(KEEP) | VERB(MULLIGAN), list_mulligan,
                                       validate_mulligan, apply_mulligan};
