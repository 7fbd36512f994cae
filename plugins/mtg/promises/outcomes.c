/* Whole promises that many cards have in common. */
#include "promises/forecast.h"

void you_draw(forecast *next) {
    draws(next, next->you, next->amount);
}

void you_take_damage(forecast *next) {
    takes_damage(next, seat_reference(next->you), next->amount);
}

void target_takes_damage(forecast *next) {
    takes_damage(next, next->target, next->amount);
}

void target_dies(forecast *next) {
    goes_to(next, next->target, ZONE_GRAVEYARD);
}

void target_is_exiled(forecast *next) {
    goes_to(next, next->target, ZONE_EXILE);
}

void target_is_bounced(forecast *next) {
    goes_to(next, next->target, ZONE_HAND);
}

void target_is_countered(forecast *next) {
    if ((promise_of(card_of(next->target))->keywords & UNCOUNTERABLE) == 0) {
        goes_to(next, next->target, ZONE_GRAVEYARD);
    }
}

void target_is_taxed(forecast *next) {
    const int index = find_on_stack(&next->state, unplaced(next->target));
    const question payment = {.kind = DECISION_PAY,
                              .seat = next->state.stack[index].controller,
                              .count = next->amount,
                              .may_decline = true};
    if (settles(next, payment) && next->move->verb == VERB_DECLINE) {
        target_is_countered(next);
    }
}
