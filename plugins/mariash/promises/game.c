/* What each move must do to the dealer, the declarer, the game type and trump. */
#include "change.h"

typedef struct game {
    int number;
    misdeal_seat dealer, declarer;
    uint8_t type, trump;
} game;

static game wanted_game(const change *made) {
    const deal_state *before = made->before;
    const mariash_move *move = made->move;
    game wanted = {before->number, before->dealer, before->declarer, before->game_type,
                   before->trump};
    if (move->verb == VERB_PLAY_CARD) {
        return wanted;
    }
    if (move->verb == VERB_NEXT_DEAL) {
        return (game){before->number + 1, made->seat, seat_after(made->seat, 1), NO_TYPE, NO_SUIT};
    }
    if (chosen_trump(made) != 0) {
        wanted.trump = suit_of(chosen_trump(made));
    }
    wanted.trump = cancels_trump(move) ? NO_SUIT : wanted.trump;
    wanted.declarer = move->verb == VERB_TAKE_TALON ? made->seat : wanted.declarer;
    wanted.type = move->verb == VERB_SELECT_GAME_TYPE ? move->argument : wanted.type;
    return wanted;
}

bool mariash_promise_game(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    const deal_state *after = made.after;
    const game wanted = wanted_game(&made);
    bool is_right = after->number == wanted.number ||
                    mariash_name_wrong(made.reason, "deal is %d, but should be %d", after->number,
                                       wanted.number);
    is_right &= seat_is(&made, "dealer", after->dealer, wanted.dealer);
    is_right &= seat_is(&made, "declarer", after->declarer, wanted.declarer);
    is_right &= word_is(&made, "game_type", mariash_type_words, after->game_type, wanted.type);
    is_right &= word_is(&made, "trump", mariash_suit_letters, after->trump, wanted.trump);
    return is_right;
}
