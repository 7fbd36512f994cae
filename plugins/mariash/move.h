/* A move, the decisions that moves answer, and the words for both. */
#ifndef MARIASH_MOVE_H
#define MARIASH_MOVE_H

#include "state.h"

/* In the order of the list, with the verbs that answer one decision side by side. */
enum {
    VERB_CHOOSE_TRUMP = 1,
    VERB_CHOOSE_TRUMP_BLIND,
    VERB_SELECT_GAME_TYPE,
    VERB_DISCARD_TALON,
    VERB_ACCEPT_GAME_TYPE,
    VERB_TAKE_TALON,
    VERB_ANNOUNCE_CONTRACT,
    VERB_DECLARE_OPEN_HAND,
    VERB_ACCEPT_CONTRACTS,
    VERB_DOUBLE_COMMITMENT,
    VERB_ANNOUNCE_DEFENSE_CONTRACT,
    VERB_RESPOND_TO_OPEN_HAND,
    VERB_PLAY_CARD,
    VERB_NEXT_DEAL,
    VERB_END
};

enum {
    NO_DECISION,
    DECISION_CHOOSE_TRUMP,
    DECISION_SELECT_GAME_TYPE,
    DECISION_DISCARD,
    DECISION_RESPOND_TO_GAME_TYPE,
    DECISION_ANNOUNCE,
    DECISION_RESPOND_TO_CONTRACTS,
    DECISION_RESPOND_TO_OPEN_HAND,
    DECISION_BIDDING,
    DECISION_LEAD,
    DECISION_FOLLOW,
    DECISION_NEXT_DEAL
};

enum {
    /* A discard of too many cards is read, and then refused. With this many, a move is one word. */
    MOVE_CARDS_MAX = 5,
    /* The longest list: any two of twelve cards. */
    LISTED_MOVES_MAX = 66
};

typedef struct mariash_move {
    uint8_t verb;
    uint8_t argument; /* a card, a game type, a contract, a commitment's id or a response */
    uint8_t discard_count;
    card_id discards[MOVE_CARDS_MAX]; /* in rising order, so that each discard has one form */
} mariash_move;

/* Each is spelt as in traces, starts with the value 1, and ends with a null pointer. */
extern const char *const mariash_verbs[];
extern const char *const mariash_decisions[];
extern const char *const mariash_phase_words[];
extern const char *const mariash_step_words[];
extern const char *const mariash_type_words[];
extern const char *const mariash_response_words[];
extern const char *const mariash_role_words[];
extern const char *const mariash_contract_words[];

/* Returns the kind of decision that is open. */
static inline int open_decision(const deal_state *deal) {
    static const uint8_t decisions[PHASE_END][STEP_END] = {
        [PHASE_CHOOSING_TRUMP][NO_STEP] = DECISION_CHOOSE_TRUMP,
        [PHASE_GAME_SELECTION][STEP_SELECT] = DECISION_SELECT_GAME_TYPE,
        [PHASE_GAME_SELECTION][STEP_DISCARD] = DECISION_DISCARD,
        [PHASE_GAME_SELECTION][STEP_RESPOND] = DECISION_RESPOND_TO_GAME_TYPE,
        [PHASE_CONTRACT_SELECTION][STEP_ANNOUNCE] = DECISION_ANNOUNCE,
        [PHASE_CONTRACT_SELECTION][STEP_RESPOND] = DECISION_RESPOND_TO_CONTRACTS,
        [PHASE_CONTRACT_SELECTION][STEP_OPEN_HAND] = DECISION_RESPOND_TO_OPEN_HAND,
        [PHASE_BIDDING][STEP_RESPOND] = DECISION_BIDDING,
        [PHASE_SCORING][NO_STEP] = DECISION_NEXT_DEAL};
    if (deal->phase == PHASE_PLAYING_TRICKS) {
        return deal->trick_count > 0 ? DECISION_FOLLOW : DECISION_LEAD;
    }
    return deal->to_move == 0 ? NO_DECISION : decisions[deal->phase][deal->step];
}

#endif
