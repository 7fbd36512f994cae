/* Looking for a way from the deal to a fault that was met in a set position. */
#ifndef MISDEAL_SEARCH_WAY_H
#define MISDEAL_SEARCH_WAY_H

#include "search/set_faults.h"

/* Searches as `find` does, toward the `set` lines of the scenario and wishing for its cards, until
 * the fault occurs or a budget of moves is spent. Isolated. */
misdeal_way_finder misdeal_find_way;

#endif
