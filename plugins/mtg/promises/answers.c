/* What the rules let a seat aim at, and pick in answer to a question. */
#include "promises/forecast.h"

static void offer_aimed(misdeal_page *page, mtg_move move, reference target) {
    *(move.verb == VERB_CHOOSE ? &move.object : &move.target) = target;
    offer(page, move);
}

static void offer_targets_of_seat(const mtg_state *state, misdeal_seat seat, reference source,
                                  const promised_ability *rules, mtg_move move,
                                  misdeal_page *page) {
    const seat_state *side = seat_of(state, seat);
    if ((rules->aims & TARGET_SEAT) != 0) {
        offer_aimed(page, move, seat_reference(seat));
    }
    for (uint32_t index = 0; (rules->aims & TARGET_PERMANENT) != 0 && index < side->permanent_count;
         index++) {
        const card_id card = side->battlefield[index].card;
        if (fits(rules->fits, promise_of(card)) && !is_safe_from(card, source)) {
            offer_aimed(page, move, permanent_at(state, seat, index));
        }
    }
    for (uint32_t card = 1; (rules->aims & TARGET_GRAVEYARD_CARD) != 0 && card < CARD_SLOTS;
         card++) {
        for (uint32_t rank = 0; rank < side->graveyard[card]; rank++) {
            if (fits(rules->fits, promise_of((card_id)card))) {
                offer_aimed(page, move, ranked(card, rank) | seat_reference(seat));
            }
        }
    }
}

void offer_each_target(const mtg_state *state, reference source, const promised_ability *rules,
                       mtg_move move, misdeal_page *page) {
    if (rules->aims == 0) {
        offer(page, move);
        return;
    }
    for (uint32_t index = 0; (rules->aims & TARGET_SPELL) != 0 && index < state->stack_count;
         index++) {
        const reference name = state->stack[index].name;
        if (form_of(name) < FORM_ACTIVATED && fits(rules->fits, promise_of(card_of(name)))) {
            offer_aimed(page, move, placed(stack_name(state, index), 0, ZONE_STACK));
        }
    }
    for (misdeal_seat seat = 1; seat <= SEAT_COUNT && rules->aims != TARGET_SPELL; seat++) {
        offer_targets_of_seat(state, seat, source, rules, move, page);
    }
}

reference held_target(const promised_ability *rules, reference written) {
    const bool names_card_of_seat = card_of(written) != NO_CARD && seat_in(written) != 0;
    return (rules->aims & TARGET_GRAVEYARD_CARD) != 0 && names_card_of_seat
               ? placed(written, seat_in(written), ZONE_GRAVEYARD)
               : written;
}

static zone_kind zone_asked_about(const question *asked) {
    switch (asked->kind) {
    case DECISION_PUT:
    case DECISION_PUT_BACK:
    case DECISION_DISCARD:
        return ZONE_HAND;
    case DECISION_SACRIFICE:
        return ZONE_BATTLEFIELD;
    default:
        return ZONE_LIBRARY;
    }
}

/* Returns what a copy of the card whose trigger is resolving does. */
static const promised_ability *copied_spell(const mtg_state *state) {
    return &promise_of(card_of(top_of_stack(state)->name))->spell[0];
}

reference pick_of_move(const mtg_state *state, const question *asked, const mtg_move *move) {
    if (asked->kind == DECISION_TARGET) {
        return move->verb == VERB_DECLINE ? top_of_stack(state)->target
                                          : held_target(copied_spell(state), move->object);
    }
    const zone_kind zone = asked->kind == DECISION_EXTRACT ? zone_of(move->object)
                           : move->verb == VERB_BOTTOM     ? ZONE_BOTTOM
                                                           : zone_asked_about(asked);
    return placed(move->object, asked->owner, zone);
}

/* Offers a move unless all `copies` of what it names are picked. */
static void offer_unpicked(const mtg_state *state, const question *asked, reference object,
                           uint32_t copies, misdeal_page *page) {
    const mtg_move move = {.verb = VERB_CHOOSE, .object = object};
    if (times_picked(state, pick_of_move(state, asked, &move)) < copies) {
        offer(page, move);
    }
}

static void offer_namesakes(const mtg_state *state, const question *asked, misdeal_page *page) {
    const seat_state *side = seat_of(state, asked->owner);
    const card_id card = card_of(top_of_stack(state)->target);
    card_tally library;
    tally_library(side, DECK_MAX, library);
    offer_unpicked(state, asked, placed(card, 0, ZONE_LIBRARY), library[card], page);
    offer_unpicked(state, asked, placed(card, 0, ZONE_HAND), side->hand[card], page);
    for (uint32_t rank = 0; rank < side->graveyard[card]; rank++) {
        offer_unpicked(state, asked, placed(ranked(card, rank), 0, ZONE_GRAVEYARD), 1, page);
    }
}

static void offer_cards(const mtg_state *state, const question *asked, misdeal_page *page) {
    const seat_state *side = seat_of(state, asked->owner);
    card_tally cards;
    if (asked->kind == DECISION_GIVE || zone_asked_about(asked) == ZONE_HAND) {
        memcpy(cards, asked->kind == DECISION_GIVE ? state->revealed : side->hand, sizeof cards);
    } else {
        tally_library(side, asked->kind == DECISION_SEARCH ? DECK_MAX : asked->count, cards);
    }
    for (uint32_t index = 0; index < state->pick_count; index++) {
        if (seat_in(state->picks[index]) == asked->owner) {
            cards[card_of(state->picks[index])]--;
        }
    }
    for (uint32_t card = 1; card < CARD_SLOTS; card++) {
        if (cards[card] == 0 || !fits(asked->fits, promise_of((card_id)card))) {
            continue;
        }
        const bool has_two_ends = asked->kind == DECISION_SCRY;
        offer(page, (mtg_move){.verb = has_two_ends ? VERB_TOP : VERB_CHOOSE, .object = card});
        if (has_two_ends) {
            offer(page, (mtg_move){.verb = VERB_BOTTOM, .object = card});
        }
    }
}

void offer_picks(const mtg_state *state, const question *asked, misdeal_page *page) {
    const seat_state *side = seat_of(state, asked->owner);
    switch (asked->kind) {
    case DECISION_EXTRACT:
        offer_namesakes(state, asked, page);
        break;
    case DECISION_SACRIFICE:
        for (uint32_t index = 0; index < side->permanent_count; index++) {
            offer_unpicked(state, asked, permanent_name(side, index), 1, page);
        }
        break;
    case DECISION_TARGET:
        offer_each_target(state, named(card_of(top_of_stack(state)->name), FORM_COPY),
                          copied_spell(state), (mtg_move){.verb = VERB_CHOOSE}, page);
        break;
    default:
        offer_cards(state, asked, page);
    }
}
