/* What a game's moves cost. Every budget of work is a number of moves that goes through here, so
 * that a slow engine gets fewer of them and takes about as long. */
#ifndef MISDEAL_RUN_COST_H
#define MISDEAL_RUN_COST_H

#include <misdeal/core.h>

/* Returns the share of `moves`, at least 1, that this plugin gets. Budgets are set for a move of
 * about a microsecond, and a game whose moves take under 16 gets them whole: its results then do
 * not depend on the machine. A slower one gets a 16th, a 64th and so on.
 *
 * The first call for a plugin measures it, and children that start later know the result. Isolated.
 */
uint64_t misdeal_budget(const misdeal_plugin *plugin, uint64_t moves);

#endif
