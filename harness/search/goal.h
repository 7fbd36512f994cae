/* A goal: some conditions on a position, and how far a position is from meeting them all.
 * Everything here but freeing and writing calls the plugin. */
#ifndef MISDEAL_SEARCH_GOAL_H
#define MISDEAL_SEARCH_GOAL_H

#include "run/runner.h"

typedef struct misdeal_goal misdeal_goal;

/* Reads conditions of the form `[as pN] PATH OP VALUE`. Returns null if one cannot be read. */
misdeal_goal *misdeal_goal_new(const misdeal_plugin *plugin, const char *const *conditions,
                               size_t count, misdeal_text *error);

/* Accepts null. */
void misdeal_goal_free(misdeal_goal *goal);

/* Adds the cards that the conditions name, and returns the highest seat that they do. */
uint32_t misdeal_goal_wish(const misdeal_goal *goal, misdeal_wishes *wishes);

/* Returns false if a condition is neither true nor false in the runner's position. */
bool misdeal_goal_makes_sense(const misdeal_goal *goal, const misdeal_runner *runner,
                              misdeal_text *error);

/* How near a position is to a goal. */
typedef struct misdeal_goal_progress {
    uint32_t distance; /* 0 if all conditions hold, and more the further it is from that */
    uint64_t digest;   /* tells apart positions that fall short in different ways */
    uint64_t held;     /* a bit for each condition that holds */
    uint64_t present;  /* and for each whose path the position has */
} misdeal_goal_progress;

/* Measures the runner's position. */
misdeal_goal_progress misdeal_goal_measure(const misdeal_goal *goal, const misdeal_runner *runner);

/* Writes the conditions as `expect` lines. */
void misdeal_goal_write(const misdeal_goal *goal, FILE *stream);

#endif
