/* When a sampling referee checks the dear laws. The choice depends on the game alone. */
#ifndef MISDEAL_LAWS_SCHEDULE_H
#define MISDEAL_LAWS_SCHEDULE_H

#include <misdeal/plugin.h>

/* The dear checks, in the order in which a position gets them. */
typedef enum laws_look {
    LOOK_PURE,
    LOOK_LISTED,
    LOOK_TEXT,
    LOOK_NEAR_MISSES,
    LOOK_DETERMINISTIC,
    LOOK_SNAPSHOT,
    LOOK_LEAKS,
    LOOK_COUNT
} laws_look;

/* Bit N stands for the look N. */
typedef uint32_t laws_look_set;

enum {
    LOOK_ALL = (1U << LOOK_COUNT) - 1,
    SCHEDULE_PERIOD = 64, /* each look comes at least once in so many moves */
    SCHEDULE_KIND_MAX = 256
};

typedef struct laws_schedule {
    uint64_t key;
    bool only_periodic;
    uint8_t visits[SCHEDULE_KIND_MAX]; /* in this game, by kind of decision */
} laws_schedule;

/* Starts a game. `key` tells it from other games. */
void laws_schedule_begin(laws_schedule *schedule, uint64_t key, bool only_periodic);

/* Returns one look, picked by the random bits of `lot`. */
laws_look_set laws_schedule_draw(uint64_t lot);

/* Returns the looks that are due after `move_count` moves, where `open` is the open decision. */
laws_look_set laws_schedule_next(laws_schedule *schedule, uint64_t move_count,
                                 misdeal_move_class open, bool has_choice);

#endif
