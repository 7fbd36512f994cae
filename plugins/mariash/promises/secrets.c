/* What each seat may see: of the paths, and of the cards that events name. */
#include "promises.h"

#include "../events.h"
#include "../table.h"

/* Each of these returns the seats that see a zone. */

static misdeal_seat_set audience_of_hand(const deal_state *deal, misdeal_seat owner) {
    const bool lies_open = deal->open_hand != NO_OPEN_HAND && owner == deal->declarer;
    return lies_open || deal->phase == PHASE_SCORING ? ALL_SEATS : misdeal_only(owner);
}

static misdeal_seat_set audience_of_talon(const deal_state *deal) {
    return deal->phase == PHASE_SCORING ? ALL_SEATS : misdeal_only(deal->declarer);
}

static misdeal_seat_set audience_of_trump(const deal_state *deal) {
    const bool is_face_down = deal->table != 0 && deal->phase < PHASE_CONTRACT_SELECTION;
    return is_face_down ? misdeal_only(chooser_of(deal)) : ALL_SEATS;
}

/* ---- Paths ---- */

/* Returns whether each of the `count` items of a path is shown to `audience`, and to nobody else.
 */
static bool is_shown_to(const void *state, const misdeal_field *field, misdeal_seat owner,
                        int count, misdeal_seat_set audience, misdeal_text *reason) {
    for (misdeal_seat viewer = 1; viewer != SEAT_END; viewer++) {
        const bool may_see = (audience & misdeal_only(viewer)) != 0;
        for (uint32_t index = 0; index < (uint32_t)count; index++) {
            if (misdeal_field_visible(field, state, owner, viewer, index) == may_see) {
                continue;
            }
            misdeal_text_format(reason, "p%d %s ", viewer, may_see ? "is not shown" : "is shown");
            if (owner != 0) {
                misdeal_text_format(reason, "p%d", owner);
            }
            return misdeal_refuse(reason, "%s, against the rules",
                                  field->path + (owner != 0 ? strlen("pN") : 0));
        }
    }
    return true;
}

/* A secret field is known by where it lies, which is much quicker than by its name. */
static bool is_shown_rightly(const void *state, const misdeal_field *field, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    switch (field->place.offset) {
    case offsetof(match_state, deal.hand[1]):
        for (misdeal_seat owner = 1; owner != SEAT_END; owner++) {
            if (!is_shown_to(state, field, owner, count_cards(deal->hand[owner]),
                             audience_of_hand(deal, owner), reason)) {
                return false;
            }
        }
        return true;
    case offsetof(match_state, deal.talon):
        return is_shown_to(state, field, 0, count_cards(deal->talon), audience_of_talon(deal),
                           reason);
    case offsetof(match_state, deal.packet):
        return is_shown_to(state, field, 0, deal->packet_count, 0, reason);
    case offsetof(match_state, deal.table):
        return is_shown_to(state, field, 0, deal->table != 0, audience_of_trump(deal), reason);
    case offsetof(match_state, deal.trump):
        return is_shown_to(state, field, 0, 1, audience_of_trump(deal), reason);
    default:
        return (field->visible == NULL && field->seen_by == MISDEAL_EVERYBODY) ||
               misdeal_refuse(reason, "%s is not declared public", field->path);
    }
}

static bool views_are_right(const void *state, misdeal_breach *breach) {
    for (const misdeal_field *field = mariash_fields; field->path != NULL; field++) {
        if (!is_shown_rightly(state, field, breach->reason)) {
            breach->subject = field->path;
            return false;
        }
    }
    return true;
}

bool mariash_promise_views(const misdeal_step *step, misdeal_breach *breach) {
    if (step->brief) {
        return true;
    }
    /* No move leads to a match's first position, so its own first move answers for it. */
    const bool is_first = deal_of(step->before)->phase == PHASE_CHOOSING_TRUMP;
    return (!is_first || views_are_right(step->before, breach)) &&
           views_are_right(step->after, breach);
}

/* ---- Events ---- */

static misdeal_seat_set audience_of_card(const deal_state *deal, card_id card) {
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        if (has_card(deal->hand[seat], card)) {
            return audience_of_hand(deal, seat);
        }
    }
    if (has_card(deal->talon, card)) {
        return audience_of_talon(deal);
    }
    if (has_card(deal->table, card)) {
        return audience_of_trump(deal);
    }
    return has_card(set_of(deal->packet, deal->packet_count), card) ? 0 : ALL_SEATS;
}

/* An event names its card to just those seats that see the card before the move or after it. */
static bool events_are_discreet(const misdeal_step *step, misdeal_breach *breach) {
    for (uint32_t index = 0; index < step->events->count; index++) {
        const misdeal_event *event = &step->events->items[index];
        const card_id card = (card_id)event->card;
        if (card == 0) {
            continue;
        }
        const unsigned entitled = audience_of_card(deal_of(step->before), card) |
                                  audience_of_card(deal_of(step->after), card);
        const unsigned told = ALL_SEATS & ~(unsigned)event->hidden_from;
        if (told != entitled) {
            breach->subject = mariash_event_kinds[event->kind - 1].name;
            return misdeal_refuse(breach->reason,
                                  (told & ~entitled) != 0
                                      ? "the event %s names %s to a seat that cannot see it"
                                      : "the event %s hides %s from a seat that can see it",
                                  breach->subject, card_name(card));
        }
    }
    return true;
}

bool mariash_promise_discreet_events(const misdeal_step *step, misdeal_breach *breach) {
    /* Once play has begun no card moves face down, so the sample of moves is enough. */
    const bool may_pass = step->brief && deal_of(step->before)->phase == PHASE_PLAYING_TRICKS;
    return step->events == NULL || may_pass || events_are_discreet(step, breach);
}
