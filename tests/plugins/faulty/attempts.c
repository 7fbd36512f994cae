/* Variants that give `candidates` and `attempt` in place of `list`, `validate` and `reduce`. */
#include "faulty.h"

/* To play any card, whether it is held or not, and then the toy's other moves. */
static void candidates(const void *state, misdeal_page *page) {
    for (int card = 1; card < TOY_CARD_END; card++) {
        misdeal_offer(page, &(toy_move){TOY_PLAY, .card = (uint8_t)card}, sizeof(toy_move));
    }
    const faulty_list list = faulty_real_list(state);
    for (uint64_t index = 0; index < list.count; index++) {
        if (!faulty_is(&list.moves[index], TOY_PLAY)) {
            misdeal_offer(page, &list.moves[index], sizeof(toy_move));
        }
    }
}

static bool attempt(void *state, misdeal_seat seat, const void *move, misdeal_events *events,
                    misdeal_text *reason) {
    const bool is_valid = toy_validate(state, seat, move, reason);
    if (is_valid) {
        toy_reduce(state, seat, move, events);
    }
    return is_valid;
}

#define ATTEMPTS .list = NULL, .validate = NULL, .reduce = NULL, .candidates = candidates

FAULTY(attempts_moves, ATTEMPTS, .attempt = attempt);

static bool attempt_spinning(void *state, misdeal_seat seat, const void *move,
                             misdeal_events *events, misdeal_text *reason) {
    const bool made = attempt(state, seat, move, events, reason);
    for (volatile bool spins = made && faulty_plays(move, TOY_DAGGER); spins;) {
    }
    return made;
}

FAULTY(spins_in_attempt, ATTEMPTS, .attempt = attempt_spinning);

/* The second fault takes some ten moves, in most of which a Dagger is a candidate. */
static bool attempt_spinning_and_scoring(void *state, misdeal_seat seat, const void *move,
                                         misdeal_events *events, misdeal_text *reason) {
    toy_seat *own = &((toy_state *)state)->seats[seat - 1];
    const bool slips =
        faulty_plays(move, TOY_CROWN) && faulty_hand_is_full(state) && own->score > 4;
    const bool made = attempt_spinning(state, seat, move, events, reason);
    own->score += made && slips;
    return made;
}

FAULTY(spins_and_scores_in_attempt, ATTEMPTS, .attempt = attempt_spinning_and_scoring);

static bool attempt_aborting(void *state, misdeal_seat seat, const void *move,
                             misdeal_events *events, misdeal_text *reason) {
    const bool made = attempt(state, seat, move, events, reason);
    if (made && faulty_plays(move, TOY_DAGGER)) {
        abort();
    }
    return made;
}

FAULTY(aborts_in_attempt, ATTEMPTS, .attempt = attempt_aborting);

static bool attempt_scoring_first(void *state, misdeal_seat seat, const void *move,
                                  misdeal_events *events, misdeal_text *reason) {
    const bool made = attempt(state, seat, move, events, reason);
    ((toy_state *)state)->seats[seat - 1].score += !made && faulty_plays(move, TOY_BELL);
    return made;
}

FAULTY(impure_attempt, ATTEMPTS, .attempt = attempt_scoring_first);

static bool attempt_unless_full(void *state, misdeal_seat seat, const void *move,
                                misdeal_events *events, misdeal_text *reason) {
    return !faulty_hand_is_full(state) && attempt(state, seat, move, events, reason);
}

FAULTY(refuses_every_candidate, ATTEMPTS, .attempt = attempt_unless_full, .promises = NULL,
       .bots = NULL);

static bool attempt_peeking(void *state, misdeal_seat seat, const void *move,
                            misdeal_events *events, misdeal_text *reason) {
    const toy_state *game = state;
    const bool sees_dagger = game->deck_count > 0 && game->deck[game->deck_count - 1] == TOY_DAGGER;
    return !(sees_dagger && faulty_is(move, TOY_DRAW)) &&
           attempt(state, seat, move, events, reason);
}

FAULTY(leaks_in_attempt, ATTEMPTS, .attempt = attempt_peeking, .promises = NULL, .bots = NULL);

FAULTY(has_attempt_and_reduce, .attempt = attempt);
