/* What one fault means for the rest of its game, and for the other faults of its move. */
#ifndef MISDEAL_BASE_CAUSES_H
#define MISDEAL_BASE_CAUSES_H

#include "base/fault.h"

/* Returns whether a search goes on with a game after this fault. */
bool misdeal_can_go_past(const misdeal_fault *fault);

/* Returns whether a breach of this law leaves a state that the rules cannot reach, so that any
 * later fault may be its consequence. */
bool misdeal_law_does_damage(misdeal_law law);

/* Returns whether `later` is what cards or chips that are not conserved add up to over a long game:
 * a list or number out of its range. No shorter trace shows that, so shrinking cannot tell. */
bool misdeal_adds_up_to(const misdeal_fault_brief *earlier, const misdeal_fault *later);

/* Returns whether the fault is in which moves are on offer. */
bool misdeal_is_about_offers(const misdeal_fault_brief *fault);

/* Returns whether the fault is the work of a candidate that was tried. It has the number of the
 * last move that was made, but belongs to the next. */
bool misdeal_is_of_attempt(const misdeal_plugin *plugin, const misdeal_fault_brief *fault);

/* Returns whether `later` looks like a second report of what `earlier` did wrong in the same move.
 */
bool misdeal_fault_restates(const misdeal_plugin *plugin, const misdeal_fault_brief *earlier,
                            const misdeal_fault_brief *later);

#endif
