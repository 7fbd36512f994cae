/* Shortening a game that reaches a goal. */
#ifndef MISDEAL_SEARCH_SHORTEN_H
#define MISDEAL_SEARCH_SHORTEN_H

#include "search/goal.h"
#include "search/kept.h"

/* Leaves out runs of moves for as long as the goal is still reached, and passes each shorter game
 * to `improved`. The same game gives the same results. Calls the plugin. */
void misdeal_shorten(const misdeal_plugin *plugin, const misdeal_goal *goal,
                     const misdeal_kept *game,
                     void (*improved)(const misdeal_kept *game, void *context), void *context);

#endif
