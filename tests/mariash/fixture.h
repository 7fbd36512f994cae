/* A table with the built Mariash plugin on it, and a referee. */
#ifndef TESTS_MARIASH_FIXTURE_H
#define TESTS_MARIASH_FIXTURE_H

#include "laws/referee.h"

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { SEATS = 3, CHOICES_MAX = 66 };

/* A copy of a state. */
typedef struct snapshot {
    _Alignas(16) unsigned char bytes[2048];
} snapshot;

/* A text that can be returned by value. */
typedef struct line {
    char text[512];
} line;

/* The deck of most cases in corpus/mariash/rules. */
extern const char *const fixed_deck;

/* These stand between set_table and clear_table, the set-up and tear-down of a cmocka group. */
extern misdeal_plugin *mariash;
extern misdeal_runner *runner;
extern misdeal_referee *referee;

int set_table(void **unused);
int clear_table(void **unused);

/* Deals a match of two deals. `deck` fixes the first, unless it is null. */
void start_match(uint64_t seed, const char *deck);

/* Returns a copy of the state on the table. */
snapshot take_snapshot(void);

/* Returns a move, which must parse. */
misdeal_move parsed(const char *text);

/* Returns the spelling of a move. */
line spelt(const misdeal_move *move);

/* Returns the value of a path on the table. */
line value_of(const char *path);

/* Writes the legal moves on the table, and returns how many there are. */
uint32_t list_choices(misdeal_move choices[CHOICES_MAX]);

/* Returns the move of `steady`, or of a random player one time in `whim_in`, unless that is 0. */
misdeal_move some_move(misdeal_stream *random, uint64_t whim_in);

/* Makes a move for the seat to move. No law may be broken. */
void play_lawfully(const misdeal_move *move);

/* Fails the test with the fault's message, unless the laws `held`. */
void assert_lawful(bool held, const misdeal_fault *fault);

/* Returns whether a step keeps every promise in full, also those that a referee would sample. The
 * events of the last move count if `after` is the state on the table. */
bool keeps_promises(const snapshot *before, const misdeal_move *move, const void *after);

#endif
