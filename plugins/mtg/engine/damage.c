/* Life totals, and damage to creatures. */
#include "engine/engine.h"

void lose_life(running_game *game, misdeal_seat seat, uint32_t amount) {
    if (amount > 0) {
        side_of(game, seat)->life -= (int32_t)amount;
        report(game, EVENT_LOSE_LIFE, seat, NO_CARD, amount);
    }
}

void gain_life(running_game *game, misdeal_seat seat, uint32_t amount) {
    if (amount > 0) {
        seat_state *side = side_of(game, seat);
        const int32_t life = side->life + (int32_t)amount;
        side->life = life < LIFE_MAX ? life : LIFE_MAX;
        report(game, EVENT_GAIN_LIFE, seat, NO_CARD, amount);
    }
}

bool is_protected(card_id card, reference source) {
    return (definition_of(card)->keywords & PROTECTION_FROM_COLORED_SPELLS) != 0 &&
           form_of(source) <= FORM_COPY && colors_of(definition_of(card_of(source))) != 0;
}

void damage_creature(running_game *game, misdeal_seat controller, uint32_t index, card_id source,
                     uint32_t amount) {
    if (amount == 0) {
        return;
    }
    permanent *creature = &side_of(game, controller)->battlefield[index];
    report(game, EVENT_DAMAGE, controller, creature->card, amount);
    /* The creature dies before anybody can read its damage, so deathtouch needs no mark. */
    const bool deadly = (definition_of(source)->keywords & DEATHTOUCH) != 0;
    creature->damage = add_capped(creature->damage, deadly ? UINT8_MAX : amount);
}
