/* Laws, and what is known when one is broken. docs/laws.md says what each law demands. */
#ifndef MISDEAL_BASE_FAULT_H
#define MISDEAL_BASE_FAULT_H

#include "base/base.h"

#include <misdeal/core.h>

/* The laws from `listed-is-valid` to `promise`. */
enum { MISDEAL_SKIPPABLE_LAWS = (2U << MISDEAL_LAW_PROMISE) - (1U << MISDEAL_LAW_LISTED_IS_VALID) };

/* Returns the set that holds `law` alone. */
static inline misdeal_law_set misdeal_law_bit(misdeal_law law) {
    return 1U << (unsigned)law;
}

/* Writes the names of `laws`, with commas between. */
void misdeal_law_set_format(misdeal_law_set laws, misdeal_text *text);

/* Returns the laws that the plugin waives. misdeal_plugin_load has checked their names. */
misdeal_law_set misdeal_waived_laws(const misdeal_plugin *plugin);

/* Returns what a run of `plugin` that skips these laws does not check. */
misdeal_unchecked misdeal_unchecked_laws(const misdeal_plugin *plugin, misdeal_law_set skipped);

/* Returns the optional member of a plugin's table that the law of this name needs, or null. */
const char *misdeal_law_needs(const char *name);

/* What to do about an engine that is not deterministic, in a few lines. */
extern const char misdeal_determinism_cures[];

/* Starts a fault afresh, with no detail, moves or witness. Returns false, for use in `return`. */
MISDEAL_PRINTF(5, 6)
bool misdeal_fault_set(misdeal_fault *fault, misdeal_law law, const char *check,
                       const char *subject, const char *format, ...);

#endif
