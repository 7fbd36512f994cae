/* Playing a card: marriages, taking the trick, and the end of play. */
#include "rules.h"

static void add_points(deal_state *deal, misdeal_seat seat, int points) {
    deal->points[seat] = (uint8_t)(deal->points[seat] + points);
}

static void score_marriage(deal_state *deal, card_id card, misdeal_events *events) {
    const int points = points_for_playing(deal, card);
    if (points > 0) {
        deal->marriages[deal->to_move] |= only_suit(suit_of(card));
        add_points(deal, deal->to_move, points);
        report(events, suit_of(card) == deal->trump ? EVENT_TRUMP_MARRIAGE : EVENT_MARRIAGE,
               deal->to_move, card, points);
    }
}

/* `place` is that of the card that takes the complete trick. */
static last_seven find_last_seven(const deal_state *deal, int place) {
    for (int index = 0; index < SEAT_COUNT; index++) {
        if (has_card(trump_seven(deal), deal->trick[index])) {
            return (last_seven){seat_after(leader_of(deal), index), index == place};
        }
    }
    return (last_seven){0};
}

/* A Misère or a Slam stops as soon as it is lost. */
static bool is_lost_by(const deal_state *deal, misdeal_seat taker) {
    return deal->game_type == (taker == deal->declarer ? TYPE_MISERE : TYPE_SLAM);
}

static void take_trick(match_state *match, misdeal_events *events) {
    deal_state *deal = &match->deal;
    const int place = winning_place(deal);
    const misdeal_seat taker = seat_after(leader_of(deal), place);
    const card_set cards = set_of(deal->trick, SEAT_COUNT);
    deal->won[taker] |= cards;
    deal->tricks[taker]++;
    report(events, EVENT_TRICK, taker, deal->trick[place], tricks_played(deal));

    const bool is_last = tricks_played(deal) == TRICKS_PER_DEAL;
    const last_seven seven = is_last ? find_last_seven(deal, place) : (last_seven){0};
    if (deal->game_type == TYPE_TRUMP_GAME) {
        add_points(deal, taker, POINTS_PER_CARD * count_cards(cards & aces_and_tens()));
        if (is_last) {
            add_points(deal, taker, LAST_TRICK_POINTS);
            report(events, EVENT_LAST_TRICK, taker, 0, LAST_TRICK_POINTS);
        }
    }
    deal->trick_count = 0;
    deal->to_move = taker;
    if (is_last || is_lost_by(deal, taker)) {
        mariash_settle(match, seven, events);
    }
}

void mariash_play_card(match_state *match, card_id card, misdeal_events *events) {
    deal_state *deal = &match->deal;
    report(events, EVENT_PLAY, deal->to_move, card, 0);
    score_marriage(deal, card, events);
    deal->hand[deal->to_move] &= ~only_card(card);
    deal->trick[deal->trick_count++] = card;
    deal->to_move = seat_after(deal->to_move, 1);
    if (deal->trick_count == SEAT_COUNT) {
        take_trick(match, events);
    }
}
