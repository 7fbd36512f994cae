/* The bytes of a state that no stored field covers: padding, caches, and what was forgotten. */
#ifndef MISDEAL_LAWS_UNDECLARED_H
#define MISDEAL_LAWS_UNDECLARED_H

#include "internal/views.h"
#include <misdeal/harness/position.h>

typedef struct laws_undeclared {
    struct laws_gap *gaps; /* to free() */
    size_t count;
} laws_undeclared;

/* Finds the undeclared bytes of the plugin's states. */
laws_undeclared laws_undeclared_find(const misdeal_plugin *plugin);

/* Returns whether, of two states with equal fields, `played` has changed one of those bytes since
 * it was `dealt`, to something else than `rebuilt` has. What is left in a record beyond the end of
 * its list does not count. */
bool laws_undeclared_differ(const laws_undeclared *undeclared, const void *played,
                            const void *rebuilt, const void *dealt);

#endif
