/* What each seat may see: of the paths, and of the cards that events name. */
#include "../events.h"
#include "../fields.h"
#include "promises.h"

/* ---- Paths ---- */

/* Returns whether a field is shown to the seats of `audience`, and to no other. */
static bool shown_to(const game_state *state, const misdeal_field *field, misdeal_seat owner,
                     misdeal_seat_set audience, misdeal_text *reason) {
    for (misdeal_seat viewer = 1; viewer <= state->layout.seat_count; viewer++) {
        const bool due = (audience & misdeal_only(viewer)) != 0;
        if (misdeal_field_visible(field, state, owner, viewer, 0) != due) {
            return misdeal_refuse(reason, "%s should be %s p%d", field->path,
                                  due ? "shown to" : "hidden from", viewer);
        }
    }
    return true;
}

/* Returns the audience of something that is either a secret of `seat`, or public. */
static misdeal_seat_set audience_of(bool secret, misdeal_seat seat) {
    return secret ? misdeal_only(seat) : misdeal_all_but(0);
}

bool shows_question_as_due(const game_state *state, const due_question *due, misdeal_text *reason) {
    const misdeal_seat target = state->pending.target;
    return shown_to(state, &game_fields[FIELD_ASIDE], target,
                    audience_of(due->secret_aside, target), reason) &&
           shown_to(state, &game_fields[FIELD_SUBJECT], 0, audience_of(due->secret_subject, target),
                    reason);
}

/* Hands and discard piles are their owners' secret, and decks are nobody's to see. All else is
 * public, but for what an open question hides. */
static bool shows_field(const game_state *state, uint32_t index, misdeal_text *reason) {
    const misdeal_field *field = &game_fields[index];
    if (is_asking(state) && (index == FIELD_ASIDE || index == FIELD_SUBJECT)) {
        return true;
    }
    if (field->visible == NULL && field->seen_by == MISDEAL_EVERYBODY && index > FIELD_DISCARD) {
        return true; /* the usual case, which needs no seat to be asked about */
    }
    const bool secret = index == FIELD_HAND || index == FIELD_DISCARD;
    if (strncmp(field->path, "pN.", strlen("pN.")) != 0) {
        return shown_to(state, field, 0, audience_of(false, 0), reason);
    }
    for (misdeal_seat owner = 1; owner <= state->layout.seat_count; owner++) {
        if (!shown_to(state, field, owner, index == FIELD_DECK ? 0 : audience_of(secret, owner),
                      reason)) {
            return false;
        }
    }
    return true;
}

bool views_are_right(const misdeal_step *step, misdeal_breach *breach) {
    for (uint32_t index = 0; !step->brief && game_fields[index].path != NULL; index++) {
        if (is_promised(&game_fields[index]) && !shows_field(step->after, index, breach->reason)) {
            breach->subject = game_fields[index].path;
            return false;
        }
    }
    return true;
}

/* ---- Events ---- */

/* Returns whether an event's card lay in the open before the move, or came into the open in one of
 * the events before it. */
static bool was_in_the_open(const misdeal_step *step, const misdeal_event *event) {
    const game_state *before = step->before;
    const seat_state *own = seat_of(before, event->seat);
    const bool aside_is_open = misdeal_field_visible(&game_fields[FIELD_ASIDE], before, event->seat,
                                                     left_of(before, event->seat), 0);
    bool found =
        own->play.copies[event->card] > 0 || (aside_is_open && own->aside.copies[event->card] > 0);
    for (const misdeal_event *earlier = step->events->items; !found && earlier < event; earlier++) {
        found = earlier->card == event->card && earlier->seat == event->seat &&
                earlier->hidden_from == 0;
    }
    return found;
}

/* Returns whether the right seats are told an event's card. Its own seat always is. */
static bool is_told_rightly(const misdeal_step *step, const misdeal_event *event) {
    const bool is_secret = event->hidden_from == misdeal_all_but(event->seat);
    const bool is_open = event->hidden_from == 0;
    switch (event->kind) {
    case EVENT_DRAW:
    case EVENT_LOOK:
        return is_secret;
    case EVENT_KEEP:
    case EVENT_DISCARD:
    case EVENT_TOPDECK:
        return is_secret || (is_open && event->seat != 0 && was_in_the_open(step, event));
    default:
        return is_open;
    }
}

static bool seat_shows(const zone *due, misdeal_seat seat, const misdeal_events *events,
                       misdeal_text *reason) {
    zone shown = {0};
    for (const misdeal_event *event = events->items; event < events->items + events->count;
         event++) {
        if ((event->kind == EVENT_REVEAL || event->kind == EVENT_TURN_UP) && event->seat == seat &&
            event->hidden_from == 0 && event->card < CARD_END) {
            shown.copies[event->card]++;
        }
    }
    const card_id missing = zone_excess(due, &shown);
    const card_id card = missing != NO_CARD ? missing : zone_excess(&shown, due);
    return card == NO_CARD ||
           misdeal_refuse(reason, "p%d should show %d %s but shows %d", seat, due->copies[card],
                          card_name(card), shown.copies[card]);
}

bool shows_what_is_due(const forecast *must, const misdeal_events *events, misdeal_text *reason) {
    if (must->showers == 0 || events == NULL || events->dropped > 0) {
        return true;
    }
    for (misdeal_seat seat = 1; seat <= must->next.layout.seat_count; seat++) {
        if ((must->showers & misdeal_only(seat)) != 0 &&
            !seat_shows(&must->shown[seat - 1], seat, events, reason)) {
            return false;
        }
    }
    return true;
}

bool events_are_discreet(const misdeal_step *step, misdeal_breach *breach) {
    /* Treasures, purchases and clean-ups are most moves and all alike, so a sample is enough. */
    const bool is_routine = ((const game_move *)step->move)->verb > VERB_PLAY_ACTION;
    if (step->events == NULL || (step->brief && is_routine)) {
        return true;
    }
    for (uint32_t index = 0; index < step->events->count; index++) {
        const misdeal_event *event = &step->events->items[index];
        if (event->card != NO_CARD && !is_told_rightly(step, event)) {
            breach->subject = misdeal_game_table.event_kinds[event->kind - 1].name;
            return misdeal_refuse(breach->reason, "the event %s names p%d's %s to the wrong seats",
                                  breach->subject, event->seat, card_name((card_id)event->card));
        }
    }
    return true;
}
