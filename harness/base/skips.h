/* The checks and signatures that `--skip` names. They hold for the whole program and its children.
 * A whole law is not among them: it is left unchecked, while these are checked and gone past. */
#ifndef MISDEAL_BASE_SKIPS_H
#define MISDEAL_BASE_SKIPS_H

#include "base/fault.h"

typedef struct misdeal_skips {
    uint32_t count;
    misdeal_signature items[64];
} misdeal_skips;

/* Those of this process. */
extern misdeal_skips misdeal_skipped;

/* Adds `law/check` or `law/check/subject`. An ending such as `#coins` is left off. */
bool misdeal_skip(const char *name, misdeal_text *error);

/* Fails if one names an invariant or a promise that the plugin lacks. */
bool misdeal_skips_fit(const misdeal_plugin *plugin, misdeal_text *error);

/* Returns whether faults with this signature are skipped. */
bool misdeal_is_skipped(const char *signature);

/* Returns whether this fault is skipped. */
bool misdeal_fault_is_skipped(const misdeal_fault *fault);

#endif
