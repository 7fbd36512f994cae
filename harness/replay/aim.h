/* Aiming a replay at one fault, so that a finding stays itself in a build that has others. */
#ifndef MISDEAL_REPLAY_AIM_H
#define MISDEAL_REPLAY_AIM_H

#include "base/fault.h"
#include "trace/trace.h"

/* It lies where the parent can read it after the plugin has died. */
typedef struct misdeal_aim {
    misdeal_law law;        /* MISDEAL_NO_LAW for a replay that stops at any fault */
    misdeal_heading wanted; /* with a fault's own signature */
    bool is_stored;         /* it was read from a file, which another build or release wrote */
    bool is_at_try;         /* the replay has reached the closing `try` */
    bool is_narrow;         /* no law but its own may ask about further moves */
} misdeal_aim;

/* Sets the aim of a trace, but for `is_narrow`. `heading` is null if it does not count. */
void misdeal_aim_take(misdeal_aim *aim, const misdeal_replay_settings *settings,
                      const misdeal_heading *heading);

/* Returns whether the replay is to stop at this fault. */
bool misdeal_aim_hits(const misdeal_aim *aim, const misdeal_fault *fault);

/* Returns whether the file is a test, which no fault may pass: it lies below a folder `corpus`. */
bool misdeal_is_regression_test(const char *path);

/* Lists a fault with those that the verdict's replay went past, if there is room. */
void misdeal_verdict_pass(misdeal_verdict *verdict, const misdeal_fault *fault);

#endif
