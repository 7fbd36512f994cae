/* Comparing two states that are expected to read the same. */
#ifndef MISDEAL_LAWS_LIKENESS_H
#define MISDEAL_LAWS_LIKENESS_H

#include "laws/parts.h"

/* As misdeal_first_difference, and several times faster where there is none. */
bool laws_first_difference(const laws_parts *parts, const void *left, const void *right,
                           misdeal_seat viewer, misdeal_path *path);

#endif
