/* Making a hang show, and naming the card or verb that a plugin hangs over. */
#ifndef MISDEAL_SHARED_HANGS_H
#define MISDEAL_SHARED_HANGS_H

#include <misdeal/harness/process.h>

/* Writes the card or verb at fault for a hang in `activity`, or nothing. It runs in a signal
 * handler, in the middle of the call that hangs, so it must not allocate. */
typedef void misdeal_hang_blamer(const char *activity, void *context, misdeal_text *subject);

/* In a child: has `blamer`, which may be null, name the subject of a hang from now on. */
void misdeal_blame_hangs_with(misdeal_hang_blamer *blamer, void *context);

/* From now on a SIGTSTP, SIGTTIN or SIGTTOU that this process sends itself always stops it. */
void misdeal_heed_own_stop_signals(void);

#endif
