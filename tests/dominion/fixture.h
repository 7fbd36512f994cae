/* Driving the built Dominion plugin through the core, as any host does. */
#ifndef TESTS_DOMINION_FIXTURE_H
#define TESTS_DOMINION_FIXTURE_H

#include "position/position.h"

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { POSITION_SIZE_MAX = 8192, SETS_MAX = 128 };

/* Room for a state. Copying it takes a snapshot. */
typedef struct position {
    _Alignas(16) unsigned char bytes[POSITION_SIZE_MAX];
} position;

/* A text that can be returned by value. */
typedef struct phrase {
    char text[2048];
} phrase;

/* A list of `set` lines or options that ends with {0}. */
#define LINES(...) ((const misdeal_assignment[]){__VA_ARGS__, {0}})

/* The plugin, between load_dominion and unload_dominion. */
extern misdeal_plugin *dominion;

/* The set-up and the tear-down of a cmocka group. */
int load_dominion(void **unused);
int unload_dominion(void **unused);

/* Deals with `options`, and applies `sets` unless that is null. Returns why it could not, or why
 * the position breaks an invariant, or else an empty text. */
phrase try_position(position *game, uint64_t seed, const misdeal_assignment *options,
                    const misdeal_assignment *sets, bool exact);

/* Returns a game for two with this kingdom and these `set` lines, which must be sound. */
position set_up(const char *kingdom, const misdeal_assignment *sets);

/* Deals a game whose options the plugin has drawn, as for a fuzzer. */
position deal_drawn(uint64_t seed, const misdeal_setup *wishes);

/* Returns a move, which must parse. */
misdeal_move move_of(const char *text);

/* Makes a move, which must be legal, for the seat to move. `events` may be null. */
void play(position *game, const char *text, misdeal_events *events);

/* Returns the number of legal moves. */
uint64_t count_moves(const position *game);

/* Returns the legal move at `index`, from 0. */
misdeal_move move_at(const position *game, uint64_t index);

/* Returns the spelling of a move. */
phrase text_of(const void *move);

/* Returns the value of an option in a dealt game. */
phrase option_of(const position *game, const char *name);

/* Returns the name of the first promise that a step breaks, with its reason, or an empty text.
 * `events` may be null. */
phrase broken_promise(const position *before, const misdeal_move *move, const position *after,
                      const misdeal_events *events);

/* Fails unless `text` contains `part`. */
void assert_contains(const char *text, const char *part);

#endif
