/* What each move must do to the dealer, the declarer, the game type and trump. */
#include "change.h"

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
