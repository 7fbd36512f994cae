/* Settling a deal. A part's value is what its owner's side wins, and is negative if it loses. */
#include "rules.h"

enum {
    GAME_RATE = 1,
    SILENT_SEVEN_RATE = 1,
    SEVEN_RATE = 2,
    SILENT_HUNDRED_RATE = 2, /* for each ten points from 100 on */
    HUNDRED_RATE = 4,        /* for each ten points from 100 on, or short of it */
    MISERE_RATE = 15,
    SLAM_RATE = 30,
    OPEN_HAND_MULTIPLIER = 2,
    HEARTS_MULTIPLIER = 2
};

typedef struct settlement {
    const deal_state *deal;
    last_seven seven;
    misdeal_events *events;
} settlement;

typedef struct marriage_tally {
    int all;
    int best;
} marriage_tally;

static int signed_by(bool won, int value) {
    return won ? value : -value;
}

static marriage_tally tally_marriages(const deal_state *deal, uint8_t side) {
    unsigned suits = 0;
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        suits |= side_of_seat(deal, seat) == side ? deal->marriages[seat] : 0U;
    }
    marriage_tally tally = {0};
    for (uint8_t suit = HEARTS; suit != SUIT_END; suit++) {
        const int points = (suits & only_suit(suit)) != 0 ? marriage_points(deal, suit) : 0;
        tally.all += points;
        tally.best = points > tally.best ? points : tally.best;
    }
    return tally;
}

static int game_value(const settlement *result, uint8_t side) {
    const deal_state *deal = result->deal;
    const bool won = side_points(deal, side) > side_points(deal, other_side(side));
    const uint8_t winner = won ? side : other_side(side);
    const int points = side_points(deal, winner);
    if (points < 100 || side_owns_part(deal, winner, PART_HUNDRED)) {
        return signed_by(won, GAME_RATE);
    }
    if (winner == SIDE_DECLARER) {
        report(result->events, EVENT_SILENT_HUNDRED, deal->declarer, 0, points);
    } else {
        report(result->events, EVENT_DEFENSE_SILENT_HUNDRED, 0, 0, points);
    }
    return signed_by(won, SILENT_HUNDRED_RATE * (points - 90) / 10);
}

static int seven_value(const settlement *result, uint8_t side) {
    const last_seven seven = result->seven;
    return signed_by(seven.took_the_trick && side_of_seat(result->deal, seven.played_by) == side,
                     SEVEN_RATE);
}

static int hundred_value(const settlement *result, uint8_t side) {
    const int points = side_points(result->deal, side);
    const marriage_tally marriages = tally_marriages(result->deal, side);
    const int counted = points - marriages.all + marriages.best;
    if (counted >= 100) {
        return HUNDRED_RATE * (points - 90) / 10;
    }
    const int against = tally_marriages(result->deal, other_side(side)).all;
    return -HUNDRED_RATE * (100 - counted + against) / 10;
}

static int part_value(const settlement *result, unsigned part, uint8_t side) {
    const deal_state *deal = result->deal;
    switch (part) {
    case PART_GAME:
        return game_value(result, side);
    case PART_SEVEN:
        return seven_value(result, side);
    case PART_HUNDRED:
        return hundred_value(result, side);
    case PART_MISERE:
        return signed_by(deal->tricks[deal->declarer] == 0, MISERE_RATE);
    default:
        return signed_by(deal->tricks[deal->declarer] == TRICKS_PER_DEAL, SLAM_RATE);
    }
}

/* This and the next two return what the declarer wins. */
static int settle_commitment(const settlement *result, const commitment *bound) {
    const contract_terms *terms = &mariash_contracts[bound->contract];
    const uint8_t side = side_of_owner(bound);
    int net = 0;
    bool won = true;
    for (unsigned parts = parts_of(bound); parts != 0; parts &= parts - 1) {
        const unsigned part = parts & (0U - parts);
        const int value = part_value(result, part, side);
        won = won && (value > 0 || (terms->parts & part) == 0);
        net += value * bound->multiplier;
    }
    report(result->events, won ? terms->won_event[side] : terms->lost_event[side],
           seat_after(result->deal->declarer, bound->owner - ROLE_DECLARER), 0, net);
    return signed_by(side == SIDE_DECLARER, net);
}

static int settle_open_hand(const settlement *result) {
    const deal_state *deal = result->deal;
    if (deal->open_hand == NO_OPEN_HAND) {
        return 0;
    }
    const bool conceded = deal->open_hand == OPEN_HAND_ACCEPTED;
    const int net =
        OPEN_HAND_MULTIPLIER * (conceded ? GAME_RATE : game_value(result, SIDE_DECLARER));
    const int outcome = net > 0 ? EVENT_OPEN_HAND_WON : EVENT_OPEN_HAND_LOST;
    report(result->events, conceded ? EVENT_OPEN_HAND_CONCEDED : outcome, deal->declarer, 0, net);
    return net;
}

static int settle_silent_seven(const settlement *result) {
    const deal_state *deal = result->deal;
    const last_seven seven = result->seven;
    const uint8_t side = side_of_seat(deal, seven.played_by);
    if (seven.played_by == 0 || side_owns_part(deal, side, PART_SEVEN)) {
        return 0;
    }
    report(result->events, seven.took_the_trick ? EVENT_SILENT_SEVEN : EVENT_KILLED_SEVEN,
           seven.played_by, CARD_OF(deal->trump, SEVEN), SILENT_SEVEN_RATE);
    const uint8_t winner = seven.took_the_trick ? side : other_side(side);
    return signed_by(winner == SIDE_DECLARER, SILENT_SEVEN_RATE);
}

/* Each defender pays the declarer `stake`, or is paid if it is negative. */
static void pay(match_state *match, int stake, misdeal_events *events) {
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        const int payment = seat == match->deal.declarer ? 2 * stake : -stake;
        match->deal.payment[seat] = payment;
        match->score[seat] += payment;
        report(events, payment < 0 ? EVENT_PAYS : EVENT_RECEIVES, seat, 0,
               payment < 0 ? -payment : payment);
    }
}

void mariash_settle(match_state *match, last_seven seven, misdeal_events *events) {
    deal_state *deal = &match->deal;
    const settlement result = {deal, seven, events};
    int stake = settle_open_hand(&result);
    for (int index = 0; index < deal->commitment_count; index++) {
        stake += settle_commitment(&result, &deal->commitments[index]);
    }
    stake += settle_silent_seven(&result);
    if (deal->trump == HEARTS) {
        report(events, EVENT_HEARTS_DOUBLE, 0, 0, 0);
        stake *= HEARTS_MULTIPLIER;
    }
    pay(match, stake, events);

    deal->phase = PHASE_SCORING;
    deal->step = NO_STEP;
    deal->responded = 0;
    deal->to_move = is_over(match) ? 0 : seat_after(deal->dealer, 1);
}
