/* Good verdicts on their way from a child to its parent. Waking the parent costs more than checking
 * the hashes of a short trace, so they can be sent many at a time. They wait in shared memory,
 * where the parent finds the last of them however the child ends. */
#ifndef MISDEAL_REPLAY_PASSES_H
#define MISDEAL_REPLAY_PASSES_H

#include <misdeal/harness/replay.h>

/* The kinds of a replaying child's own messages: one whole verdict, or the bytes of some passes. */
enum { MISDEAL_VERDICT_MESSAGE, MISDEAL_PASSES_MESSAGE };

/* A good verdict says all that it has to say before its `move`. */
enum { MISDEAL_PASS_SIZE = offsetof(misdeal_verdict, move), MISDEAL_PASS_MAX = 256 };

/* All zero is empty. */
typedef struct misdeal_passes {
    uint64_t move_count;
    size_t length;
    unsigned char bytes[MISDEAL_PASS_MAX * MISDEAL_PASS_SIZE];
} misdeal_passes;

/* In the child: adds a good verdict, and sends all that wait once they are many or took long. */
void misdeal_passes_add(misdeal_passes *passes, const misdeal_verdict *verdict);

/* In the child: sends all that wait. */
void misdeal_passes_send(misdeal_passes *passes);

/* In the parent: calls `visit` with each verdict in the bytes of a message, or in those left. */
void misdeal_passes_each(const void *bytes, size_t length,
                         void (*visit)(const misdeal_verdict *verdict, void *context),
                         void *context);

#endif
