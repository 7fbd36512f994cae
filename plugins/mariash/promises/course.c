/* What each move must do to the cards, the turn, the game, the commitments and the points. */
#include "promises.h"

/* The plain names of the things that a promise looks at. */
typedef struct change {
    const deal_state *before;
    const deal_state *after;
    const mariash_move *move;
    misdeal_seat seat;
    misdeal_text *reason;
} change;

static change change_in(const misdeal_step *step, const misdeal_breach *breach) {
    return (change){deal_of(step->before), deal_of(step->after), step->move, step->seat,
                    breach->reason};
}

/* Returns whether the move is the last answer that its phase needs. */
static bool is_second_answer(const change *made) {
    const uint8_t verb = made->move->verb;
    return (verb == VERB_ACCEPT_GAME_TYPE || verb == VERB_ACCEPT_CONTRACTS ||
            verb == VERB_RESPOND_TO_OPEN_HAND) &&
           made->before->responded == (ALL_SEATS & misdeal_all_but(made->seat));
}

static bool ends_game_selection(const change *made) {
    return (made->move->verb == VERB_ACCEPT_GAME_TYPE && is_second_answer(made)) ||
           (made->move->verb == VERB_DISCARD_TALON && made->before->game_type == TYPE_SLAM);
}

static bool cancels_trump(const mariash_move *move) {
    return move->verb == VERB_TAKE_TALON ||
           (move->verb == VERB_SELECT_GAME_TYPE && move->argument != TYPE_TRUMP_GAME);
}

static bool concedes_open_hand(const change *made) {
    return made->move->verb == VERB_RESPOND_TO_OPEN_HAND &&
           made->move->argument == RESPONSE_ACCEPT &&
           made->before->open_hand_response[seat_after(made->seat, 2)] == RESPONSE_ACCEPT;
}

/* Returns the card that the move makes trump, or 0. */
static card_id chosen_trump(const change *made) {
    if (made->move->verb == VERB_CHOOSE_TRUMP_BLIND) {
        return made->before->packet[PACKET_SIZE - 1];
    }
    return made->move->verb == VERB_CHOOSE_TRUMP ? made->move->argument : 0;
}

static bool word_is(const change *made, const char *path, const char *const *words, int actual,
                    int wanted) {
    return actual == wanted || misdeal_refuse(made->reason, "%s is %s, but should be %s", path,
                                              actual == 0 ? "none" : words[actual - 1],
                                              wanted == 0 ? "none" : words[wanted - 1]);
}

static bool seat_is(const change *made, const char *path, misdeal_seat actual,
                    misdeal_seat wanted) {
    static const char *const seats[] = {"p1", "p2", "p3"};
    return word_is(made, path, seats, actual, wanted);
}

/* ---- Cards ---- */

typedef struct places {
    card_set hand[SEAT_END], won[SEAT_END];
    card_set talon, table, packet, trick;
} places;

static places places_in(const deal_state *deal) {
    places found = {.talon = deal->talon,
                    .table = deal->table,
                    .packet = set_of(deal->packet, deal->packet_count),
                    .trick = set_of(deal->trick, deal->trick_count)};
    memcpy(found.hand, deal->hand, sizeof found.hand);
    memcpy(found.won, deal->won, sizeof found.won);
    return found;
}

static void send(card_set cards, card_set *from, card_set *to) {
    *from &= ~cards;
    *to |= cards;
}

static void add_place(const places *cards, card_id card, misdeal_text *text) {
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        if (has_card(cards->hand[seat] | cards->won[seat], card)) {
            misdeal_text_format(text, "in p%d.%s", seat,
                                has_card(cards->hand[seat], card) ? "hand" : "won");
            return;
        }
    }
    misdeal_text_add(text, has_card(cards->talon, card)    ? "in the talon"
                           : has_card(cards->table, card)  ? "on the table"
                           : has_card(cards->packet, card) ? "in the packet"
                                                           : "in the trick");
}

static bool places_are(const places *actual, const places *wanted, misdeal_text *reason) {
    card_set astray = (actual->talon ^ wanted->talon) | (actual->table ^ wanted->table) |
                      (actual->packet ^ wanted->packet) | (actual->trick ^ wanted->trick);
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        astray |=
            (actual->hand[seat] ^ wanted->hand[seat]) | (actual->won[seat] ^ wanted->won[seat]);
    }
    if (astray == 0) {
        return true;
    }
    misdeal_text_format(reason, "%s is ", card_name(first_card(astray)));
    add_place(actual, first_card(astray), reason);
    misdeal_text_add(reason, ", but should be ");
    add_place(wanted, first_card(astray), reason);
    return false;
}

/* A shuffled deal can be anything that the invariants allow, but a fixed one must be as written. */
static bool is_dealt_as_fixed(const match_state *match, misdeal_text *reason) {
    const deal_state *deal = &match->deal;
    if (deal->number > match->fixed_deal_count) {
        return true;
    }
    const layout *fixed = &match->fixed_deals[deal->number - 1];
    bool arrived = deal->hand[deal->dealer] == fixed->dealer_hand &&
                   deal->hand[seat_after(deal->dealer, 2)] == fixed->next_hand;
    for (int index = 0; index < PACKET_SIZE; index++) {
        arrived = arrived && deal->packet[index] == packet_card(fixed, index);
    }
    return arrived ||
           misdeal_refuse(reason, "deal %d is not the one that `deck` fixes", deal->number);
}

static bool trick_is_in_order(const change *made) {
    for (int place = 0; place < made->after->trick_count; place++) {
        const bool is_new = place == made->before->trick_count;
        if (made->after->trick[place] !=
            (is_new ? made->move->argument : made->before->trick[place])) {
            return misdeal_refuse(made->reason, "the trick is not in the order of play");
        }
    }
    return true;
}

bool mariash_promise_cards(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    const uint8_t verb = made.move->verb;
    if (verb == VERB_NEXT_DEAL) {
        return is_dealt_as_fixed(step->after, made.reason);
    }
    places wanted = places_in(made.before);
    card_set *own = &wanted.hand[made.seat];
    if (chosen_trump(&made) != 0) {
        send(wanted.packet, &wanted.packet, own);
        send(only_card(chosen_trump(&made)), own, &wanted.table);
    } else if (verb == VERB_DISCARD_TALON) {
        send(set_of(made.move->discards, TALON_SIZE), own, &wanted.talon);
    } else if (verb == VERB_TAKE_TALON) {
        send(wanted.talon, &wanted.talon, own);
    } else if (verb == VERB_PLAY_CARD) {
        send(only_card(made.move->argument), own, &wanted.trick);
        const misdeal_seat taker = trick_completed_by(step).taker;
        send(taker != 0 ? wanted.trick : 0, &wanted.trick, &wanted.won[taker]);
    }
    if (cancels_trump(made.move) ||
        (made.before->phase == PHASE_CONTRACT_SELECTION && is_second_answer(&made))) {
        send(wanted.table, &wanted.table, &wanted.hand[chooser_of(made.before)]);
    }
    const places actual = places_in(made.after);
    return places_are(&actual, &wanted, made.reason) && trick_is_in_order(&made);
}

/* ---- The turn ---- */

typedef struct turn {
    uint8_t phase, step;
    misdeal_seat to_move;
    misdeal_seat_set responded;
} turn;

/* The seat after `raiser` is the first to answer. */
static turn first_answer(uint8_t phase, uint8_t step, misdeal_seat raiser) {
    return (turn){phase, step, seat_after(raiser, 1), misdeal_only(raiser)};
}

static turn payment_turn(const match_state *match) {
    const bool is_last_deal = match->deal.number == match->deal_count;
    return (turn){PHASE_SCORING, .to_move = is_last_deal ? 0 : seat_after(match->deal.dealer, 1)};
}

static turn turn_after_card(const misdeal_step *step) {
    const deal_state *before = deal_of(step->before);
    const misdeal_seat taker = trick_completed_by(step).taker;
    if (taker == 0) {
        return (turn){PHASE_PLAYING_TRICKS, .to_move = seat_after(step->seat, 1)};
    }
    if (count_cards(before->hand[step->seat]) == 1 ||
        (before->game_type == TYPE_MISERE && taker == before->declarer) ||
        (before->game_type == TYPE_SLAM && taker != before->declarer)) {
        return payment_turn(step->before);
    }
    return (turn){PHASE_PLAYING_TRICKS, .to_move = taker};
}

static turn next_turn(const misdeal_step *step, const change *made) {
    const deal_state *before = made->before;
    if (ends_game_selection(made)) {
        return before->game_type == TYPE_TRUMP_GAME
                   ? (turn){PHASE_CONTRACT_SELECTION, STEP_ANNOUNCE, before->declarer, 0}
                   : first_answer(PHASE_BIDDING, STEP_RESPOND, before->declarer);
    }
    if (is_second_answer(made)) {
        return concedes_open_hand(made) ? payment_turn(step->before)
                                        : (turn){PHASE_PLAYING_TRICKS, .to_move = before->declarer};
    }
    switch (made->move->verb) {
    case VERB_CHOOSE_TRUMP:
    case VERB_CHOOSE_TRUMP_BLIND:
    case VERB_TAKE_TALON:
        return (turn){PHASE_GAME_SELECTION, STEP_SELECT, made->seat, 0};
    case VERB_SELECT_GAME_TYPE:
        return (turn){PHASE_GAME_SELECTION, STEP_DISCARD, made->seat, 0};
    case VERB_ACCEPT_GAME_TYPE:
    case VERB_ACCEPT_CONTRACTS:
    case VERB_RESPOND_TO_OPEN_HAND:
        return (turn){before->phase, before->step, seat_after(made->seat, 1),
                      before->responded | misdeal_only(made->seat)};
    case VERB_DECLARE_OPEN_HAND:
        return first_answer(before->phase, STEP_OPEN_HAND, made->seat);
    case VERB_PLAY_CARD:
        return turn_after_card(step);
    case VERB_NEXT_DEAL:
        return (turn){PHASE_CHOOSING_TRUMP, .to_move = seat_after(made->seat, 1)};
    default: /* a discard, an announcement or a double */
        return first_answer(before->phase, STEP_RESPOND, made->seat);
    }
}

bool mariash_promise_turn(const misdeal_step *step, misdeal_breach *breach) {
    static const char *const seat_sets[] = {"p1",     "p2",     "p1, p2",    "p3",
                                            "p1, p3", "p2, p3", "p1, p2, p3"};
    const change made = change_in(step, breach);
    const turn wanted = next_turn(step, &made);
    return word_is(&made, "phase", mariash_phase_words, made.after->phase, wanted.phase) &&
           word_is(&made, "step", mariash_step_words, made.after->step, wanted.step) &&
           seat_is(&made, "to_move", made.after->to_move, wanted.to_move) &&
           word_is(&made, "responded", seat_sets, made.after->responded, wanted.responded);
}

/* ---- The game ---- */

bool mariash_promise_game(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    const deal_state *before = made.before;
    const deal_state *after = made.after;
    const uint8_t verb = made.move->verb;
    const bool deals = verb == VERB_NEXT_DEAL;
    if (after->number != before->number + deals) {
        return misdeal_refuse(made.reason, "deal went from %d to %d", before->number,
                              after->number);
    }
    if (!seat_is(&made, "dealer", after->dealer, deals ? made.seat : before->dealer)) {
        return false;
    }
    /* In a new deal, the invariants leave no choice for the rest. */
    if (deals) {
        return true;
    }
    const uint8_t trump = chosen_trump(&made) != 0 ? suit_of(chosen_trump(&made)) : before->trump;
    return seat_is(&made, "declarer", after->declarer,
                   verb == VERB_TAKE_TALON ? made.seat : before->declarer) &&
           word_is(&made, "game_type", mariash_type_words, after->game_type,
                   verb == VERB_SELECT_GAME_TYPE ? made.move->argument : before->game_type) &&
           word_is(&made, "trump", mariash_suit_letters, after->trump,
                   cancels_trump(made.move) ? NO_SUIT : trump);
}

/* ---- Commitments ---- */

/* Returns the commitment that the move creates; its contract is 0 if there is none. */
static commitment new_commitment(const change *made) {
    const deal_state *before = made->before;
    if (made->move->verb == VERB_ANNOUNCE_DEFENSE_CONTRACT) {
        const bool is_first = made->seat == seat_after(before->declarer, 1);
        return (commitment){.contract = made->move->argument,
                            .owner = is_first ? ROLE_DEFENDER_1 : ROLE_DEFENDER_2};
    }
    commitment created = {.owner = ROLE_DECLARER};
    if (made->move->verb == VERB_ANNOUNCE_CONTRACT) {
        created.contract = made->move->argument;
    } else if (ends_game_selection(made) && before->game_type != TYPE_TRUMP_GAME) {
        created.contract = before->game_type == TYPE_SLAM ? CONTRACT_SLAM : CONTRACT_MISERE;
    }
    return created;
}

/* The invariants tie the multiplier, and who doubled last, to the level. */
static bool commitments_follow(const change *made) {
    const commitment created = new_commitment(made);
    const int old_count = made->before->commitment_count;
    const int count = old_count + (created.contract != 0);
    if (made->after->commitment_count != count) {
        return misdeal_refuse(made->reason, "there are %d commitments, but should be %d",
                              made->after->commitment_count, count);
    }
    for (int id = 1; id <= count; id++) {
        const commitment *was = id > old_count ? &created : &made->before->commitments[id - 1];
        const commitment *now = &made->after->commitments[id - 1];
        const bool doubled =
            made->move->verb == VERB_DOUBLE_COMMITMENT && made->move->argument == id;
        if (now->contract != was->contract || now->owner != was->owner) {
            return misdeal_refuse(made->reason,
                                  "c%d has another contract or owner than was announced", id);
        }
        if (now->level != was->level + doubled) {
            return misdeal_refuse(made->reason, "c%d is at level %d, but should be at %d", id,
                                  now->level, was->level + doubled);
        }
    }
    return true;
}

/* The invariants tie the Open Hand's outcome to the responses. */
static bool open_hand_follows(const change *made) {
    const uint8_t verb = made->move->verb;
    const bool is_open = made->before->open_hand != NO_OPEN_HAND || verb == VERB_DECLARE_OPEN_HAND;
    if (is_open != (made->after->open_hand != NO_OPEN_HAND)) {
        return misdeal_refuse(made->reason, "a hand is open from its declaration to the next deal");
    }
    for (misdeal_seat seat = 1; is_open && seat != SEAT_END; seat++) {
        const bool responds = verb == VERB_RESPOND_TO_OPEN_HAND && seat == made->seat;
        if (!word_is(made, "a response to the Open Hand", mariash_response_words,
                     made->after->open_hand_response[seat],
                     responds ? made->move->argument : made->before->open_hand_response[seat])) {
            return false;
        }
    }
    return true;
}

bool mariash_promise_commitments(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    return made.move->verb == VERB_NEXT_DEAL ||
           (commitments_follow(&made) && open_hand_follows(&made));
}

/* ---- Points ---- */

/* Returns the suit of the marriage that the move scores, or NO_SUIT. */
static uint8_t marriage_suit(const change *made) {
    const card_id card = made->move->argument;
    const bool marries = made->before->trump != NO_SUIT && rank_of(card) == QUEEN &&
                         has_card(made->before->hand[made->seat], CARD_OF(suit_of(card), KING));
    return marries ? suit_of(card) : NO_SUIT;
}

static int trick_points(const change *made, const full_trick *trick) {
    int points = count_cards(made->before->hand[made->seat]) == 1 ? 10 : 0;
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        const uint8_t rank = rank_of(trick->played_by[seat]);
        points += rank == ACE || rank == TEN ? 10 : 0;
    }
    return made->before->trump != NO_SUIT ? points : 0;
}

/* The invariants tie the number of tricks to the cards won, and allow no points before play. */
bool mariash_promise_points(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    if (made.move->verb != VERB_PLAY_CARD) {
        return true;
    }
    const full_trick trick = trick_completed_by(step);
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        const uint8_t married = seat == made.seat ? marriage_suit(&made) : NO_SUIT;
        if (made.after->marriages[seat] != (made.before->marriages[seat] | only_suit(married))) {
            return misdeal_refuse(made.reason,
                                  "p%d's marriages are wrong: one is scored exactly by a queen "
                                  "played with her king in hand",
                                  seat);
        }
        int earned = seat == trick.taker ? trick_points(&made, &trick) : 0;
        if (married != NO_SUIT) {
            earned += married == made.before->trump ? 40 : 20;
        }
        const int scored = made.after->points[seat] - made.before->points[seat];
        if (scored != earned) {
            return misdeal_refuse(made.reason, "p%d scored %d points, but earned %d", seat, scored,
                                  earned);
        }
    }
    return true;
}
