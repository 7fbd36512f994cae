/* Variants of the toy game, each with one planted fault. signatures.txt says what each breaks.
 * All are called "toy", so that a trace which fails on one can be replayed on the real toy. */
#ifndef FAULTY_H
#define FAULTY_H

#include "toy/toy.h"

#include <stdlib.h>

/* Defines the plugin faulty/VARIANT.so. The arguments replace entries of the toy's table. */
#define FAULTY(variant, ...)                                                                       \
    MISDEAL_EXPORT extern const misdeal_game faulty_##variant;                                     \
    TOY_TABLE(faulty_##variant, .name = "toy", .title = "The toy game, with a planted fault",      \
              __VA_ARGS__)

/* Returns the number that a test has put in an environment variable, or else `fallback`. */
static inline long faulty_setting(const char *name, long fallback) {
    const char *value = getenv(name);
    return value != NULL ? strtol(value, NULL, 10) : fallback;
}

/* Returns whether `move` has the verb. */
static inline bool faulty_is(const void *move, uint8_t verb) {
    return ((const toy_move *)move)->verb == verb;
}

/* Returns whether `move` plays the card. */
static inline bool faulty_plays(const void *move, uint8_t card) {
    return ((const toy_move *)move)->card == card;
}

/* Returns whether the seat to move holds five cards, which takes it two turns at least. */
static inline bool faulty_hand_is_full(const void *state) {
    const toy_state *game = state;
    return game->to_move != 0 && toy_count(game->seats[game->to_move - 1].hand) == TOY_HAND_MAX;
}

/* Five cards can be swapped in at most 23 ways. */
enum { FAULTY_MOVE_MAX = 32 };

/* All the moves that the real toy lists, for a variant to tamper with. */
typedef struct faulty_list {
    toy_move moves[FAULTY_MOVE_MAX];
    uint64_t count;
} faulty_list;

/* Returns the real toy's moves. */
static inline faulty_list faulty_real_list(const void *state) {
    faulty_list list = {0};
    misdeal_page page = {.capacity = FAULTY_MOVE_MAX, .moves = list.moves};
    toy_list(state, &page);
    list.count = page.total;
    return list;
}

/* Lists the real toy's moves, starting at the one with index `first` and going round. */
static inline void faulty_list_rotated(const void *state, misdeal_page *page, uint64_t first) {
    const faulty_list list = faulty_real_list(state);
    for (uint64_t index = 0; index < list.count; index++) {
        misdeal_offer(page, &list.moves[(first % list.count + index) % list.count],
                      sizeof(toy_move));
    }
}

enum { FAULTY_FIELD_MAX = 16 };

/* Fills `fields` with the toy's, where `field` replaces the one of its path or else is added.
 * C cannot do this in an initialiser, so a variant calls it from a constructor. */
static inline void faulty_declare(misdeal_field fields[FAULTY_FIELD_MAX], misdeal_field field) {
    size_t count = 0;
    for (const misdeal_field *real = toy_fields; real->path != NULL; real++) {
        if (strcmp(real->path, field.path) != 0) {
            fields[count++] = *real;
        }
    }
    fields[count] = field;
}

#endif
