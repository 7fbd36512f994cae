/* What must be listed, and nothing else. With the laws that tie `validate` to the list, this also
 * catches a rule that is wrong in both. */
#include "promises.h"

#include "../table.h"

/* A set of moves: in each row, bit N stands for the argument N. The first rows are the verbs; the
 * others are the discards, by their first card, with the second as the argument. */
enum { ROW_COUNT = VERB_END + DECK_SIZE };

typedef struct menu {
    uint64_t rows[ROW_COUNT];
    uint32_t count;
} menu;

static void allow(menu *wanted, int row, int argument) {
    wanted->rows[row] |= UINT64_C(1) << (unsigned)argument;
    wanted->count++;
}

static void allow_cards(menu *wanted, int row, card_set cards) {
    wanted->rows[row] = (uint64_t)cards << 1U;
    wanted->count += (uint32_t)count_cards(cards);
}

/* Takes `move` off the menu, if it is there. */
static bool tick_off(menu *wanted, const mariash_move *move) {
    const bool discards = move->verb == VERB_DISCARD_TALON;
    const int row = discards ? VERB_END + move->discards[0] - 1 : move->verb;
    const unsigned argument = discards ? move->discards[1] : move->argument;
    if (row >= ROW_COUNT || argument > DECK_SIZE || (wanted->rows[row] >> argument & 1U) == 0) {
        return false;
    }
    wanted->rows[row] ^= UINT64_C(1) << argument;
    wanted->count--;
    return true;
}

/* Returns a move of a menu that is not empty. */
static mariash_move first_left(const menu *wanted) {
    int row = 0;
    while (row < ROW_COUNT - 1 && wanted->rows[row] == 0) {
        row++;
    }
    const uint8_t argument = (uint8_t)__builtin_ctzll(wanted->rows[row]);
    if (row < VERB_END) {
        return (mariash_move){.verb = (uint8_t)row, .argument = argument};
    }
    return (mariash_move){VERB_DISCARD_TALON, .discard_count = TALON_SIZE,
                          .discards = {(card_id)(row - VERB_END + 1), argument}};
}

static bool complain(const deal_state *deal, const mariash_move *move, const char *complaint,
                     misdeal_text *reason) {
    misdeal_text_format(reason, "'p%d ", deal->to_move);
    mariash_format(move, reason);
    return misdeal_refuse(reason, "' %s", complaint);
}

/* Returns whether the list is exactly the menu that `write_menu` gives. */
static bool offers_exactly(const void *state, void (*write_menu)(const deal_state *, menu *),
                           misdeal_text *reason) {
    menu wanted = {.count = 0};
    write_menu(deal_of(state), &wanted);
    /* One more than any menu holds, so that a list that is too long has a move to blame. */
    mariash_move moves[LISTED_MOVES_MAX + 1];
    misdeal_page page = {.capacity = LISTED_MOVES_MAX + 1, .moves = moves};
    mariash_list(state, &page);
    for (uint32_t index = 0; index < page.total && index < page.capacity; index++) {
        if (!tick_off(&wanted, &moves[index])) {
            return complain(deal_of(state), &moves[index], "is offered against the rules, or twice",
                            reason);
        }
    }
    if (wanted.count == 0) {
        return true;
    }
    const mariash_move missing = first_left(&wanted);
    return complain(deal_of(state), &missing, "is not offered, but the rules allow it", reason);
}

/* ---- Dealing, trump, the game type and the talon ---- */

static void write_selection_menu(const deal_state *deal, menu *wanted) {
    card_set hand = deal->hand[deal->to_move];
    if (deal->phase == PHASE_SCORING) {
        allow(wanted, VERB_NEXT_DEAL, 0);
    } else if (deal->phase == PHASE_CHOOSING_TRUMP) {
        allow_cards(wanted, VERB_CHOOSE_TRUMP, hand);
        allow(wanted, VERB_CHOOSE_TRUMP_BLIND, 0);
    } else if (deal->step == STEP_SELECT) {
        for (int type = TYPE_SLAM; type > deal->game_type; type--) {
            allow(wanted, VERB_SELECT_GAME_TYPE, type);
        }
    } else if (deal->step == STEP_DISCARD) {
        hand &= deal->trump != NO_SUIT ? ~(cards_of_rank(ACE) | cards_of_rank(TEN)) : ALL_CARDS;
        while (hand != 0) {
            const card_id first = take_first_card(&hand);
            allow_cards(wanted, VERB_END + first - 1, hand);
        }
    } else {
        allow(wanted, VERB_ACCEPT_GAME_TYPE, 0);
        allow(wanted, VERB_TAKE_TALON, 0);
    }
}

bool mariash_promise_selection_offers(const misdeal_step *step, misdeal_breach *breach) {
    const deal_state *after = deal_of(step->after);
    /* No move leads to a match's first position, so its own first move answers for it. */
    if (deal_of(step->before)->phase == PHASE_CHOOSING_TRUMP &&
        !offers_exactly(step->before, write_selection_menu, breach->reason)) {
        return false;
    }
    const bool applies = after->phase <= PHASE_GAME_SELECTION ||
                         (after->phase == PHASE_SCORING && after->to_move != 0);
    return !applies || offers_exactly(step->after, write_selection_menu, breach->reason);
}

/* ---- Contracts and doubling ---- */

static const uint8_t trump_contracts[] = {CONTRACT_GAME, CONTRACT_SEVEN, CONTRACT_HUNDRED,
                                          CONTRACT_HUNDRED_SEVEN};

static void write_response_menu(const deal_state *deal, menu *wanted) {
    /* Whether the next double is for the owner's side, by the level. */
    static const bool owner_doubles[] = {false, true, false, true};
    const bool is_declarer = deal->to_move == deal->declarer;
    allow(wanted, VERB_ACCEPT_CONTRACTS, 0);
    for (int index = 0; index < deal->commitment_count; index++) {
        const uint8_t level = deal->commitments[index].level;
        const bool is_own = (index == 0) == is_declarer;
        if (level < sizeof owner_doubles && owner_doubles[level] == is_own) {
            allow(wanted, VERB_DOUBLE_COMMITMENT, index + 1);
        }
    }
    const int defense_count = deal->commitment_count - 1;
    if (is_declarer || deal->phase == PHASE_BIDDING || defense_count == 2) {
        return;
    }
    for (size_t index = 0; index < sizeof trump_contracts; index++) {
        if (defense_count == 0 || deal->commitments[1].contract != trump_contracts[index]) {
            allow(wanted, VERB_ANNOUNCE_DEFENSE_CONTRACT, trump_contracts[index]);
        }
    }
}

static void write_contract_menu(const deal_state *deal, menu *wanted) {
    if (deal->step == STEP_RESPOND) {
        write_response_menu(deal, wanted);
    } else if (deal->step == STEP_OPEN_HAND) {
        allow(wanted, VERB_RESPOND_TO_OPEN_HAND, RESPONSE_ACCEPT);
        allow(wanted, VERB_RESPOND_TO_OPEN_HAND, RESPONSE_REJECT);
    } else {
        const bool seven_is_gone = has_card(deal->talon, CARD_OF(deal->trump, SEVEN));
        for (size_t index = 0; index < sizeof trump_contracts; index++) {
            if (!seven_is_gone || !names_seven(trump_contracts[index])) {
                allow(wanted, VERB_ANNOUNCE_CONTRACT, trump_contracts[index]);
            }
        }
        allow(wanted, VERB_DECLARE_OPEN_HAND, 0);
    }
}

bool mariash_promise_contract_offers(const misdeal_step *step, misdeal_breach *breach) {
    const uint8_t phase = deal_of(step->after)->phase;
    return (phase != PHASE_CONTRACT_SELECTION && phase != PHASE_BIDDING) ||
           offers_exactly(step->after, write_contract_menu, breach->reason);
}

/* ---- Trick duties ---- */

/* Grades a follower's card: following suit is above trumping, and that above throwing away; within
 * each, beating is above not beating. Only the cards of the best grade in the hand may be played.
 */
static int duty_grade(const deal_state *deal, card_id card, int force_to_beat) {
    const int suit_grade =
        suit_of(card) == suit_of(deal->trick[0]) ? 2 : suit_of(card) == deal->trump;
    return 2 * suit_grade + (force_in_trick(deal, card) > force_to_beat);
}

static card_set dutiful_cards(const deal_state *deal) {
    int force_to_beat = 0;
    for (int place = 0; place < deal->trick_count; place++) {
        const int force = force_in_trick(deal, deal->trick[place]);
        force_to_beat = force > force_to_beat ? force : force_to_beat;
    }
    card_set by_grade[6] = {0};
    int best = 0;
    for (card_set hand = deal->hand[deal->to_move]; hand != 0;) {
        const card_id card = take_first_card(&hand);
        const int grade = duty_grade(deal, card, force_to_beat);
        by_grade[grade] |= only_card(card);
        best = grade > best ? grade : best;
    }
    return by_grade[best];
}

static void write_trick_menu(const deal_state *deal, menu *wanted) {
    const card_set hand = deal->hand[deal->to_move];
    card_set cards = deal->trick_count == 0 ? hand : dutiful_cards(deal);
    if (deal->trump != NO_SUIT) {
        for (uint8_t suit = HEARTS; suit != SUIT_END; suit++) {
            cards &=
                has_card(hand, CARD_OF(suit, QUEEN)) ? ~only_card(CARD_OF(suit, KING)) : ALL_CARDS;
        }
        if (count_cards(cards) > 1 &&
            has_announced(deal, deal->to_move == deal->declarer, names_seven)) {
            cards &= ~only_card(CARD_OF(deal->trump, SEVEN));
        }
    }
    allow_cards(wanted, VERB_PLAY_CARD, cards);
}

bool mariash_promise_trick_duties(const misdeal_step *step, misdeal_breach *breach) {
    return deal_of(step->after)->phase != PHASE_PLAYING_TRICKS ||
           offers_exactly(step->after, write_trick_menu, breach->reason);
}
