/* What each seat may see: of the paths, and of the cards that events name. */
#include "promises.h"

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

/* One look at the declarations, on behalf of one seat. */
typedef struct inspection {
    const void *state;
    misdeal_seat viewer;
    misdeal_text *reason;
} inspection;

static bool refuse_view(const inspection *look, const misdeal_field *field, misdeal_seat owner,
                        bool may_see) {
    misdeal_text_format(look->reason, "p%d %s ", look->viewer,
                        may_see ? "is not shown" : "is shown");
    if (owner != 0) {
        misdeal_text_format(look->reason, "p%d", owner);
    }
    return misdeal_refuse(look->reason, "%s, against the rules",
                          field->path + (owner != 0 ? strlen("pN") : 0));
}

/* Asks about a path of `count` items. To stay cheap it asks about one, which varies with the cards.
 */
static inline bool is_shown_to(const inspection *look, const misdeal_field *field,
                               misdeal_seat owner, int count, misdeal_seat_set audience) {
    const uint32_t lot = deal_of(look->state)->hand[1] * UINT32_C(0x9e3779b9);
    const uint32_t index = (uint32_t)(((uint64_t)lot * (uint32_t)count) >> 32U);
    const bool may_see = (audience & misdeal_only(look->viewer)) != 0;
    return count == 0 ||
           misdeal_field_visible(field, look->state, owner, look->viewer, index) == may_see ||
           refuse_view(look, field, owner, may_see);
}

static bool is_declared_public(const misdeal_field *field) {
    return field->visible == NULL && field->seen_by == MISDEAL_EVERYBODY;
}

/* A secret field is known by where it lies, which is much quicker than by its name. */
static bool is_shown_rightly(const inspection *look, const misdeal_field *field) {
    const deal_state *deal = deal_of(look->state);
    switch (field->place.offset) {
    case offsetof(match_state, deal.hand[1]):
        for (misdeal_seat owner = 1; owner != SEAT_END; owner++) {
            if (!is_shown_to(look, field, owner, count_cards(deal->hand[owner]),
                             audience_of_hand(deal, owner))) {
                return false;
            }
        }
        return true;
    case offsetof(match_state, deal.talon):
        return is_shown_to(look, field, 0, deal->talon != 0 ? TALON_SIZE : 0,
                           audience_of_talon(deal));
    case offsetof(match_state, deal.packet):
        return is_shown_to(look, field, 0, deal->packet_count, 0);
    case offsetof(match_state, deal.table):
        return is_shown_to(look, field, 0, deal->table != 0, audience_of_trump(deal));
    case offsetof(match_state, deal.trump):
        return is_shown_to(look, field, 0, 1, audience_of_trump(deal));
    default:
        return is_declared_public(field) ||
               misdeal_refuse(look->reason, "%s is not declared public", field->path);
    }
}

/* Asking about every seat after every move would be the dearest of all promises. So a position has
 * one seat's view looked at; during play, where nothing is revealed, only one position in four has.
 * The position draws the lots, so a replay looks at the same views. */
static bool some_view_is_right(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    const uint64_t lot = misdeal_mix(((uint64_t)deal->hand[2] << 32U | deal->hand[1]) +
                                     deal->hand[3] + deal->to_move);
    if (deal->phase == PHASE_PLAYING_TRICKS && lot % 4 != 0) {
        return true;
    }
    const inspection look = {state, (misdeal_seat)(1 + lot % SEAT_COUNT), reason};
    /* A secret that is declared public is so all the time. Each is there to be seen in one of the
     * first two phases. */
    const bool is_thorough = deal->phase <= PHASE_GAME_SELECTION;
    for (const misdeal_field *field = mariash_fields; field->path != NULL; field++) {
        if ((is_thorough || !is_declared_public(field)) && !is_shown_rightly(&look, field)) {
            return false;
        }
    }
    return true;
}

bool mariash_promise_views(const misdeal_step *step, misdeal_breach *breach) {
    /* No move leads to a match's first position, so its own first move answers for it. */
    return (deal_of(step->before)->phase != PHASE_CHOOSING_TRUMP ||
            some_view_is_right(step->before, breach->reason)) &&
           some_view_is_right(step->after, breach->reason);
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

/* An event names its card only to seats that see that card before the move or after it. A promise
 * is not given the events, so this one makes the move again. It does so until play begins: from
 * then on, no card moves face down. */
bool mariash_promise_discreet_events(const misdeal_step *step, misdeal_breach *breach) {
    enum { EVENTS_MAX = 16 };
    if (deal_of(step->before)->phase > PHASE_CONTRACT_SELECTION) {
        return true;
    }
    match_state copy;
    /* The fixed deals are most of the state, and only `next_deal` reads them. */
    memcpy(&copy, step->before, offsetof(match_state, fixed_deals));
    misdeal_event items[EVENTS_MAX];
    misdeal_events events = {.items = items, .capacity = EVENTS_MAX};
    mariash_reduce(&copy, step->seat, step->move, &events);
    for (uint32_t index = 0; index < events.count; index++) {
        const card_id card = (card_id)items[index].card;
        const unsigned entitled = audience_of_card(deal_of(step->before), card) |
                                  audience_of_card(deal_of(step->after), card);
        if ((entitled | (items[index].hidden_from & ALL_SEATS)) != ALL_SEATS) {
            return misdeal_refuse(breach->reason, "an event names %s to a seat that cannot see it",
                                  card_name(card));
        }
    }
    return true;
}
