/* Holding the list of legal moves against a set of moves that a promise has written. */
#ifndef MARIASH_PROMISES_MENU_H
#define MARIASH_PROMISES_MENU_H

#include "../move.h"

/* A set of moves without discards. Bit N of a verb's row stands for the argument N. */
typedef struct menu {
    uint64_t rows[VERB_END];
    uint32_t count;
} menu;

static inline void allow(menu *wanted, uint8_t verb, int argument) {
    wanted->rows[verb] |= UINT64_C(1) << (unsigned)argument;
    wanted->count++;
}

static inline void allow_cards(menu *wanted, uint8_t verb, card_set cards) {
    wanted->rows[verb] = (uint64_t)cards << 1U;
    wanted->count += (uint32_t)count_cards(cards);
}

/* Returns whether the list has each move of `wanted` once, and no other. Uses the menu up. */
bool mariash_offers_menu(const void *state, menu *wanted, misdeal_text *reason);

/* The same, where the moves are to play any of `cards`. */
bool mariash_offers_plays(const void *state, card_set cards, misdeal_text *reason);

/* The same, where the moves are to discard any two of `cards`. */
bool mariash_offers_discards(const void *state, card_set cards, misdeal_text *reason);

#endif
