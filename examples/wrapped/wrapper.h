/* What the two halves of the wrapper share: wrapper.c plays the engine, and checks.c judges it. */
#ifndef WRAPPER_H
#define WRAPPER_H

#include "engine/maumau.h"

#include <misdeal/plugin.h>

/* The engine's struct, and beside it every global that a game depends on. */
typedef struct wrapped_state {
    struct gameState game;
    int generator;
} wrapped_state;

/* A move names its card, and which copy of it. The engine takes a place in the hand, which would
 * mean another card as soon as shrinking dropped an earlier move. */
typedef struct wrapped_move {
    uint8_t card; /* the engine's number + 1, or 0 to draw */
    uint8_t copy; /* how many copies of the card lie before it in the hand */
    uint8_t wish; /* the engine's suit + 1, or 0 for none */
} wrapped_move;

extern const misdeal_card *const wrapped_cards[];
extern const misdeal_invariant wrapped_invariants[];
extern const misdeal_promise wrapped_promises[];

/* Returns how many of the first `count` cards are `card`. */
int wrapped_copies(const int *cards, int count, int card);

/* Shuffles the stock and the other hands into each other, for the law `no-leak`. */
void wrapped_redeal(void *state, misdeal_seat viewer, misdeal_stream *random);

#endif
