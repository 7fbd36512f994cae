/* Reading a move: what the promises on its effects share. */
#ifndef MARIASH_PROMISES_CHANGE_H
#define MARIASH_PROMISES_CHANGE_H

#include "../by_seat.h"
#include "promises.h"

/* The plain names of the things that a promise looks at. */
typedef struct change {
    const deal_state *before;
    const deal_state *after;
    const mariash_move *move;
    misdeal_seat seat;
    misdeal_text *reason;
} change;

static inline change change_in(const misdeal_step *step, const misdeal_breach *breach) {
    return (change){deal_of(step->before), deal_of(step->after), step->move, step->seat,
                    breach->reason};
}

/* Returns whether the move is the last answer that its phase needs. */
static inline bool is_second_answer(const change *made) {
    const uint8_t verb = made->move->verb;
    return (verb == VERB_ACCEPT_GAME_TYPE || verb == VERB_ACCEPT_CONTRACTS ||
            verb == VERB_RESPOND_TO_OPEN_HAND) &&
           made->before->responded == (ALL_SEATS & misdeal_all_but(made->seat));
}

static inline bool ends_game_selection(const change *made) {
    return (made->move->verb == VERB_ACCEPT_GAME_TYPE && is_second_answer(made)) ||
           (made->move->verb == VERB_DISCARD_TALON && made->before->game_type == TYPE_SLAM);
}

static inline bool cancels_trump(const mariash_move *move) {
    return move->verb == VERB_TAKE_TALON ||
           (move->verb == VERB_SELECT_GAME_TYPE && move->argument != TYPE_TRUMP_GAME);
}

/* Returns the card that the move makes trump, or 0. */
static inline card_id chosen_trump(const change *made) {
    if (made->move->verb == VERB_CHOOSE_TRUMP_BLIND) {
        return made->before->packet[PACKET_SIZE - 1];
    }
    return made->move->verb == VERB_CHOOSE_TRUMP ? made->move->argument : 0;
}

/* Returns whether a path has the `wanted` one of its `words`, and if not says so. */
static inline bool word_is(const change *made, const char *path, const char *const *words,
                           int actual, int wanted) {
    return actual == wanted || mariash_name_wrong(made->reason, "%s is %s, but should be %s", path,
                                                  actual == 0 ? "none" : words[actual - 1],
                                                  wanted == 0 ? "none" : words[wanted - 1]);
}

static inline bool seat_is(const change *made, const char *path, misdeal_seat actual,
                           misdeal_seat wanted) {
    static const char *const seats[] = {"p1", "p2", "p3"};
    return word_is(made, path, seats, actual, wanted);
}

#endif
