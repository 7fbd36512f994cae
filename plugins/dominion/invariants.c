/* What is true of every state. The first two make the state safe for the others to read. */
#include "engine.h"

static bool is_seat(const game_state *state, misdeal_seat seat) {
    return seat >= 1 && seat <= state->layout.seat_count;
}

static misdeal_seat_set all_seats(const game_state *state) {
    return (misdeal_seat_set)((1U << state->layout.seat_count) - 1);
}

static bool is_action_pile(const game_state *state, card_id card) {
    return card < CARD_END && (state->layout.actions & CARD_SET(card)) != 0;
}

static bool in_range(const void *any_state, misdeal_text *reason) {
    const game_state *state = any_state;
    if (state->layout.seat_count > SEATS_MAX || !is_seat(state, state->turn_of)) {
        return misdeal_refuse(reason, "turn_of must be a seat of this game");
    }
    if (state->phase < PHASE_ACTION || state->phase > PHASE_OVER || state->turn < 1) {
        return misdeal_refuse(reason, "there must be a phase, and a turn of at least 1");
    }
    if ((state->actions | state->buys | state->coins | state->silver_bonus) < 0) {
        return misdeal_refuse(reason, "a counter is negative: %d actions, %d buys, %d coins",
                              state->actions, state->buys, state->coins);
    }
    for (misdeal_seat seat = 1; seat <= state->layout.seat_count; seat++) {
        if (seat_of(state, seat)->deck_size > GAME_CARDS_MAX) {
            return misdeal_refuse(reason, "p%d's deck is longer than it can be", seat);
        }
    }
    return state->owed_count <= OWED_MAX || misdeal_refuse(reason, "too many plays are owed");
}

/* Counts wrap at 256, so the greatest of them is watched too: a count that went below 0 would
 * cancel out in the sum. */
static void count_zone(const zone *restrict cards, zone *restrict sum, zone *restrict greatest) {
    for (uint32_t slot = 0; slot < CARD_SLOTS; slot++) {
        const uint8_t copies = cards->copies[slot];
        sum->copies[slot] = (uint8_t)(sum->copies[slot] + copies);
        greatest->copies[slot] = copies > greatest->copies[slot] ? copies : greatest->copies[slot];
    }
}

static bool explain_census(const game_state *state, const zone *sum, const zone *greatest,
                           misdeal_text *reason) {
    const zone *census = &state->layout.census;
    card_id card = 0;
    while (card < CARD_END && sum->copies[card] == census->copies[card] &&
           greatest->copies[card] <= census->copies[card]) {
        card++;
    }
    if (card == NO_CARD || card == CARD_END) {
        return misdeal_refuse(reason, "a zone holds something that is no card");
    }
    if (sum->copies[card] == census->copies[card]) {
        return misdeal_refuse(reason, "%s was taken from a place that had none", card_name(card));
    }
    return misdeal_refuse(reason, "the game has %d %s, and should have %d", sum->copies[card],
                          card_name(card), census->copies[card]);
}

static bool cards_conserved(const void *any_state, misdeal_text *reason) {
    const game_state *state = any_state;
    zone sum = state->supply;
    zone greatest = state->supply;
    count_zone(&state->trash, &sum, &greatest);
    for (misdeal_seat seat = 1; seat <= state->layout.seat_count; seat++) {
        const seat_state *owner = seat_of(state, seat);
        count_zone(&owner->hand, &sum, &greatest);
        count_zone(&owner->discard, &sum, &greatest);
        count_zone(&owner->play, &sum, &greatest);
        count_zone(&owner->aside, &sum, &greatest);
    }
    for (misdeal_seat seat = 1; seat <= state->layout.seat_count; seat++) {
        const seat_state *owner = seat_of(state, seat);
        for (uint32_t index = 0; index < owner->deck_size; index++) {
            const card_id card = owner->deck[index];
            if (card >= CARD_END) {
                return misdeal_refuse(reason, "p%d's deck holds something that is no card", seat);
            }
            sum.copies[card]++;
        }
    }
    uint8_t wrong = 0;
    for (uint32_t slot = 0; slot < CARD_SLOTS; slot++) {
        const uint8_t copies = state->layout.census.copies[slot];
        wrong |= (uint8_t)((sum.copies[slot] != copies) | (greatest.copies[slot] > copies));
    }
    return wrong == 0 || explain_census(state, &sum, &greatest, reason);
}

static bool play_area_sound(const void *any_state, misdeal_text *reason) {
    const game_state *state = any_state;
    for (misdeal_seat seat = 1; seat <= state->layout.seat_count; seat++) {
        if (seat != state->turn_of && !zone_is_empty(&seat_of(state, seat)->play)) {
            return misdeal_refuse(reason, "p%d has cards in play in p%d's turn", seat,
                                  state->turn_of);
        }
    }
    const card_set strays = zone_names(&seat_of(state, state->turn_of)->play) &
                            ~(state->layout.actions | state->layout.treasures);
    return strays == 0 || misdeal_refuse(reason, "%s is in play, but is no Action or Treasure",
                                         card_name(first_card(strays)));
}

static bool nothing_pending(const game_state *state, misdeal_text *reason) {
    const pending_play *pending = &state->pending;
    if ((pending->card | pending->target | pending->subject | pending->max_cost | pending->spared |
         state->owed_count) != 0 ||
        !zone_is_empty(&pending->trashed)) {
        return misdeal_refuse(reason, "work is pending, but no question is open");
    }
    return state->over || state->to_move == state->turn_of ||
           misdeal_refuse(reason, "with no question open, to_move must be turn_of");
}

static bool right_seat_asked(const game_state *state, const question *asked, misdeal_text *reason) {
    const pending_play *pending = &state->pending;
    const bool about_victim = pending->target != state->turn_of;
    if (!is_seat(state, pending->target) ||
        (asked->stage != EACH_SEAT && about_victim != (asked->stage == EACH_VICTIM))) {
        return misdeal_refuse(reason, "pending.target does not fit %s's question",
                              card_name(pending->card));
    }
    const misdeal_seat answerer = asked->victim_answers ? pending->target : state->turn_of;
    if (state->to_move != answerer) {
        return misdeal_refuse(reason, "%s's question is for p%d to answer",
                              card_name(pending->card), answerer);
    }
    const misdeal_seat_set victims =
        has_type(pending->card, ATTACK) ? all_seats(state) & misdeal_all_but(state->turn_of) : 0;
    return (pending->spared & ~(victims & misdeal_all_but(pending->target))) == 0 ||
           misdeal_refuse(reason, "pending.spared names a seat that cannot be spared");
}

static bool question_has_its_cards(const game_state *state, const question *asked,
                                   misdeal_text *reason) {
    const pending_play *pending = &state->pending;
    if (verb_argument(asked->verb) == TAKES_YES_OR_NO && asked->from != NOWHERE) {
        if (pending->subject == NO_CARD || pending->subject >= CARD_END ||
            zone_at(state, pending->target, asked->from)->copies[pending->subject] == 0 ||
            (asked->type != 0 && !has_type(pending->subject, asked->type))) {
            return misdeal_refuse(reason, "pending.subject is not a card that %s can ask about",
                                  card_name(pending->card));
        }
    } else if (pending->subject != NO_CARD) {
        return misdeal_refuse(reason, "this question has no subject");
    }
    if (asked->verb != VERB_GAIN_CARD && pending->max_cost != 0) {
        return misdeal_refuse(reason, "only a gain has a cost limit");
    }
    if (asked->verb == VERB_REVEAL_REACTION && open_choice(state, asked).names == 0) {
        return misdeal_refuse(reason, "p%d is asked for a Reaction, but holds none",
                              pending->target);
    }
    return (zone_names(&pending->trashed) >> (CARD_END - 1) >> 1U == 0 &&
            pending->trashed.copies[NO_CARD] == 0 &&
            zone_excess(&pending->trashed, &state->trash) == NO_CARD) ||
           misdeal_refuse(reason, "pending.trashed names a card that is not in the trash");
}

static bool question_sound(const void *any_state, misdeal_text *reason) {
    const game_state *state = any_state;
    if (!is_asking(state)) {
        return nothing_pending(state, reason);
    }
    if (state->phase != PHASE_ACTION) {
        return misdeal_refuse(reason, "a question is open outside the action phase");
    }
    const question *asked =
        is_action_pile(state, state->pending.card) ? open_question(state) : NULL;
    if (asked == NULL) {
        return misdeal_refuse(reason, "pending.card is no card of this game with that question");
    }
    for (uint32_t index = 0; index < state->owed_count; index++) {
        if (!is_action_pile(state, state->owed[index])) {
            return misdeal_refuse(reason, "a play is owed of a card that is no Action here");
        }
    }
    return right_seat_asked(state, asked, reason) && question_has_its_cards(state, asked, reason);
}

static bool aside_sound(const void *any_state, misdeal_text *reason) {
    const game_state *state = any_state;
    for (misdeal_seat seat = 1; seat <= state->layout.seat_count; seat++) {
        const zone *aside = &seat_of(state, seat)->aside;
        if (!zone_is_empty(aside) &&
            (seat != state->pending.target || zone_size(aside) > open_question(state)->aside_max)) {
            return misdeal_refuse(reason, "p%d has cards aside that no question accounts for",
                                  seat);
        }
    }
    return true;
}

static bool ending_sound(const void *any_state, misdeal_text *reason) {
    const game_state *state = any_state;
    if (state->over != (state->phase == PHASE_OVER) || state->over != (state->winners != 0) ||
        (state->winners & ~all_seats(state)) != 0) {
        return misdeal_refuse(reason, "over, phase and winners disagree");
    }
    if (state->over && (state->to_move | state->actions | state->buys | state->coins) != 0) {
        return misdeal_refuse(reason, "the game is over, but the turn goes on");
    }
    if (state->has_bought && state->phase != PHASE_BUY) {
        return misdeal_refuse(reason, "a purchase is noted outside the buy phase");
    }
    for (misdeal_seat seat = 1; seat <= state->layout.seat_count; seat++) {
        const int32_t score = state->over ? victory_points(state, seat) : 0;
        if (seat_of(state, seat)->score != score) {
            return misdeal_refuse(reason, "p%d's score should be %d", seat, score);
        }
    }
    return true;
}

const misdeal_invariant game_invariants[] = {{"in-range", in_range},
                                             {"cards-conserved", cards_conserved},
                                             {"play-area", play_area_sound},
                                             {"open-question", question_sound},
                                             {"cards-aside", aside_sound},
                                             {"phase-and-score", ending_sound},
                                             {0}};
