/* Whose turn each move must make it, and in which phase and step. */
#include "change.h"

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
    const misdeal_seat taker = trick_taker(step);
    if (taker == 0) {
        return (turn){PHASE_PLAYING_TRICKS, .to_move = seat_after(step->seat, 1)};
    }
    if (is_last_card(step) || (before->game_type == TYPE_MISERE && taker == before->declarer) ||
        (before->game_type == TYPE_SLAM && taker != before->declarer)) {
        return payment_turn(step->before);
    }
    return (turn){PHASE_PLAYING_TRICKS, .to_move = taker};
}

static bool concedes_open_hand(const change *made) {
    return made->move->verb == VERB_RESPOND_TO_OPEN_HAND &&
           made->move->argument == RESPONSE_ACCEPT &&
           made->before->open_hand_response[seat_after(made->seat, 2)] == RESPONSE_ACCEPT;
}

static turn next_turn(const misdeal_step *step, const change *made) {
    const deal_state *before = made->before;
    if (made->move->verb == VERB_PLAY_CARD) {
        return turn_after_card(step);
    }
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
    bool is_right = word_is(&made, "phase", mariash_phase_words, made.after->phase, wanted.phase);
    is_right &= word_is(&made, "step", mariash_step_words, made.after->step, wanted.step);
    is_right &= seat_is(&made, "to_move", made.after->to_move, wanted.to_move);
    is_right &= word_is(&made, "responded", seat_sets, made.after->responded, wanted.responded);
    return is_right;
}
