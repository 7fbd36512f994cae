/* A state with every kind of field, and helpers that let the core's tests speak in text. */
#ifndef TESTS_CORE_SAMPLE_H
#define TESTS_CORE_SAMPLE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "position/position.h"
#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Not in name order. The last is of revision 2. */
enum { THRONE_ROOM = 1, COPPER, EMRAKUL, SEVEN, ESTATE, NOVELTY, SAMPLE_CARD_END };
enum { SAMPLE_SEATS = 3, SAMPLE_REVISION = 2 };

typedef struct sample_record {
    uint8_t card;
    uint8_t face_down; /* hides the record from all but p1 */
    int16_t target;
    uint8_t modes[2], mode_count;
    uint8_t note; /* not hashed */
} sample_record;

typedef struct sample_seat {
    int32_t score;
    uint8_t hand[SAMPLE_CARD_END];
    uint16_t deck[6];
} sample_seat;

typedef struct sample_state {
    uint64_t wide;
    int64_t signed_wide;
    sample_seat seats[SAMPLE_SEATS];
    uint8_t deck_counts[SAMPLE_SEATS]; /* apart from the decks, as in many old engines */
    sample_record stack[5];
    uint16_t supply[SAMPLE_CARD_END];
    int16_t pool[3];
    int16_t numbers[4];
    uint8_t table[4], trick[3];
    uint8_t stack_count, number_count, table_count, trick_count;
    uint8_t seat_count, to_move, over, winners, phase, turn, limit, cache, novelty;
    int8_t dealer; /* from 0 */
} sample_state;

/* The game, which has three moves. It is dealt for two seats, and only the first three cards have
 * a pile in the supply. */
extern const misdeal_game sample_game;

/* Set up by sample_load, which with sample_unload is a cmocka fixture for a group. */
extern misdeal_plugin *sample;
int sample_load(void **unused);
int sample_unload(void **unused);

/* Returns an empty text that lasts until the next call. */
misdeal_text *fresh_text(void);

/* Fails the test unless `text` contains `part`. */
void assert_contains(const char *text, const char *part);

/* Returns a path of the sample game, which must be valid. */
misdeal_path path_of(const char *text);

/* Applies lines of the form `PATH=VALUE|PATH=VALUE` to a new deal. Returns "", or the index of the
 * line at fault and the error. */
const char *try_set(sample_state *state, const char *lines, bool exact);

/* Returns the state that `exact` lines give. */
sample_state state_of(const char *lines);

/* Returns the text of a value as `viewer` sees it. It lasts as a fresh_text does. */
const char *read_as(const sample_state *state, const char *path, misdeal_seat viewer);

/* Rebuilds `state` of the sample game in `copy`, a dealt state of `other`, through `exact` lines.
 */
void copy_by_text(const sample_state *state, const misdeal_plugin *other, void *copy);

/* Gives one field of the state a random value that its declaration allows. */
void change_at_random(sample_state *state, misdeal_stream *random);

#endif
