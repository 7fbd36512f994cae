/* What a deal must pay. Each side's winnings are added up apart, and set off at the end. */
#include "promises.h"

enum { DEFENSE, DECLARER }; /* so that "is the declarer" is an index */

typedef struct ledger {
    const deal_state *deal; /* as it ended */
    int points[2];
    int marriage_points[2];
    int best_marriage[2];
    bool played_seven_last[2];
    bool seven_took_trick;
    int winnings[2];
    misdeal_text *account; /* where each entry is also written, or null */
} ledger;

static void enter(ledger *book, const char *what, int side, int amount) {
    book->winnings[side] += amount;
    if (book->account != NULL) {
        misdeal_text_format(book->account, ", %s pays the %s %d", what,
                            side == DECLARER ? "declarer" : "defense", amount);
    }
}

/* Returns the card that `seat` gave to the trick that ends the deal, or 0 if none does. */
static card_id last_card_of(const misdeal_step *step, misdeal_seat seat) {
    const deal_state *before = deal_of(step->before);
    if (before->trick_count != 2) {
        return 0;
    }
    return seat == step->seat ? card_played(step)
                              : before->trick[seat == seat_after(step->seat, 1) ? 0 : 1];
}

static ledger open_ledger(const misdeal_step *step) {
    const deal_state *deal = deal_of(step->after);
    ledger book = {.deal = deal};
    for (misdeal_seat seat = 1; seat != SEAT_END && deal->trump != NO_SUIT; seat++) {
        const int side = seat == deal->declarer;
        book.points[side] += deal->points[seat];
        for (uint8_t suit = HEARTS; suit != SUIT_END; suit++) {
            const int worth = suit == deal->trump ? 40 : 20;
            if ((deal->marriages[seat] & only_suit(suit)) != 0) {
                book.marriage_points[side] += worth;
                book.best_marriage[side] = book.best_marriage[side] == 40 ? 40 : worth;
            }
        }
        if (last_card_of(step, seat) == CARD_OF(deal->trump, SEVEN)) {
            book.played_seven_last[side] = true;
            book.seven_took_trick = seat == trick_taker(step);
        }
    }
    return book;
}

static void enter_game(ledger *book, int multiplier) {
    const int winner = book->points[DECLARER] > book->points[DEFENSE];
    const int points = book->points[winner];
    const bool is_silent_hundred =
        points >= 100 && !has_announced(book->deal, winner, names_hundred);
    enter(book, is_silent_hundred ? "a silent hundred" : "the game", winner,
          multiplier * (is_silent_hundred ? (points - 90) / 5 : 1));
}

static void enter_hundred(ledger *book, int owner, int multiplier) {
    const int extra_marriages = book->marriage_points[owner] - book->best_marriage[owner];
    const int shortfall = 100 - (book->points[owner] - extra_marriages);
    if (shortfall <= 0) {
        enter(book, "the hundred", owner, multiplier * 4 * (book->points[owner] / 10 - 9));
    } else {
        enter(book, "the failed hundred", !owner,
              multiplier * 4 * ((shortfall + book->marriage_points[!owner]) / 10));
    }
}

static void enter_commitment(ledger *book, const commitment *bound) {
    const int owner = bound->owner == ROLE_DECLARER;
    const int multiplier = 1 << bound->level;
    const card_set won = book->deal->won[book->deal->declarer];
    if (bound->contract == CONTRACT_MISERE) {
        enter(book, "the misere", won == 0, 15 * multiplier);
    }
    if (bound->contract == CONTRACT_SLAM) {
        enter(book, "the slam", (won | book->deal->talon) == ALL_CARDS, 30 * multiplier);
    }
    if (bound->contract == CONTRACT_GAME ||
        (bound->contract == CONTRACT_SEVEN && owner == DECLARER)) {
        enter_game(book, multiplier);
    }
    if (names_seven(bound->contract)) {
        const bool made = book->played_seven_last[owner] && book->seven_took_trick;
        enter(book, "the seven", made ? owner : !owner, 2 * multiplier);
    }
    if (names_hundred(bound->contract)) {
        enter_hundred(book, owner, multiplier);
    }
}

/* Returns what each defender owes the declarer for the deal that `step` ends. Lists the
 * entries in `account`, unless that is null. */
static int owed(const misdeal_step *step, misdeal_text *account) {
    ledger book = open_ledger(step);
    book.account = account;
    const deal_state *deal = book.deal;
    if (deal->open_hand == OPEN_HAND_ACCEPTED) {
        enter(&book, "the accepted Open Hand", DECLARER, 2);
    } else if (deal->open_hand == OPEN_HAND_REJECTED) {
        enter_game(&book, 2);
    }
    for (int index = 0; index < deal->commitment_count; index++) {
        enter_commitment(&book, &deal->commitments[index]);
    }
    for (int side = DEFENSE; side <= DECLARER; side++) {
        if (book.played_seven_last[side] && !has_announced(deal, side, names_seven)) {
            enter(&book, "a silent seven", book.seven_took_trick ? side : !side, 1);
        }
    }
    return (book.winnings[DECLARER] - book.winnings[DEFENSE]) * (deal->trump == HEARTS ? 2 : 1);
}

/* The invariants tie the defenders' payments to the declarer's. */
bool mariash_promise_payments(const misdeal_step *step, misdeal_breach *breach) {
    const match_state *before = step->before;
    const match_state *after = step->after;
    const deal_state *deal = &after->deal;
    const bool is_settled = deal->phase == PHASE_SCORING;
    const int due = is_settled ? 2 * owed(step, NULL) : 0;
    bool is_right = deal->payment[deal->declarer] == due ||
                    mariash_name_wrong(breach->reason, "p%d.payment is %d, but should be %d",
                                       deal->declarer, (int)deal->payment[deal->declarer], due);
    if (!is_right && is_settled) {
        misdeal_text_add(breach->reason, " (with each defender");
        owed(step, breach->reason);
        misdeal_text_add(breach->reason, deal->trump == HEARTS ? ", and hearts double it)" : ")");
    }
    for (int seat = 1; seat <= SEAT_COUNT; seat++) {
        const int32_t wanted = before->score[seat] + deal->payment[seat];
        if (after->score[seat] != wanted) {
            is_right = mariash_name_wrong(breach->reason, "p%d.score is %d, but should be %d", seat,
                                          (int)after->score[seat], (int)wanted);
        }
    }
    return is_right;
}
