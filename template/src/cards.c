/* The cards. Each has an effect, which changes the game, and a promise, which says what must come
 * of it. Write both from the card's text and let them share no code: then a slip in one shows
 * against the other, in any game that misdeal plays. */
#include "game.h"

static void purse_effect(const card_play *play) {
    play->own->coins += 2;
}

static card_result purse_promise(const card_outlook *before) {
    (void)before;
    return (card_result){.gained = 2};
}

static void guard_effect(const card_play *play) {
    play->own->coins += 1;
    play->own->guarded = true;
}

static card_result guard_promise(const card_outlook *before) {
    (void)before;
    return (card_result){.gained = 1, .guards = true};
}

static void thief_effect(const card_play *play) {
    if (play->rival->guarded) {
        return;
    }
    const int32_t loot = (play->rival->coins + 1) / 2;
    play->rival->coins -= loot;
    play->own->coins += loot;
}

static card_result thief_promise(const card_outlook *before) {
    const int32_t had = before->rival->coins;
    const int32_t keeps = before->rival->guarded ? had : had / 2;
    return (card_result){.gained = had - keeps, .lost = had - keeps};
}

static void informer_effect(const card_play *play) {
    const pile *hand = &play->rival->hand;
    for (uint32_t index = 0; index < hand->count; index++) {
        if (hand->cards[index] == play->move.guess) {
            play->own->coins += 3;
        }
    }
}

static card_result informer_promise(const card_outlook *before) {
    return (card_result){.gained = 3 * copies_in(&before->rival->hand, before->move.guess)};
}

#define CARD(...) (&(const card_definition){__VA_ARGS__}.card)

/* The rules never ask for a card by name, so a new card is one more entry, in any place. */
const misdeal_card *const game_cards[] = {
    CARD({"Guard", .summary = "Gain 1 coin. You are guarded until your next turn."},
         .effect = guard_effect, .promise = guard_promise),
    CARD({"Informer", .summary = "Name a card. Gain 3 coins for each in your rival's hand."},
         .guesses = true, .effect = informer_effect, .promise = informer_promise),
    CARD({"Purse", .summary = "Gain 2 coins."}, .effect = purse_effect, .promise = purse_promise),
    CARD({"Thief", .summary = "Take half the coins of an unguarded rival, rounded up."},
         .effect = thief_effect, .promise = thief_promise),
    NULL,
};
