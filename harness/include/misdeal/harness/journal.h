/* A journal: the opening and moves of the game in progress, in memory that is shared with children.
 * Make it before the child that plays. If the plugin then kills that child, the trace is still
 * there.
 */
#ifndef MISDEAL_HARNESS_JOURNAL_H
#define MISDEAL_HARNESS_JOURNAL_H

#include <misdeal/harness/fault.h>
#include <misdeal/harness/opening.h>

typedef struct misdeal_journal misdeal_journal;

/* Returns an empty journal with room for `move_capacity` moves of `plugin`, which must outlive it.
 */
misdeal_journal *misdeal_journal_new(const misdeal_plugin *plugin, uint64_t move_capacity);

/* Accepts null. */
void misdeal_journal_free(misdeal_journal *journal);

/* Starts a new game. A table does this, and misdeal_journal_add, for the journal it was given. */
void misdeal_journal_begin(misdeal_journal *journal, const misdeal_opening *opening);

/* Notes a move before it is made, and forgets the witness. Callers keep within the capacity. */
void misdeal_journal_add(misdeal_journal *journal, misdeal_seat seat, const void *move);

/* Forgets all but the first `move_count` moves. */
void misdeal_journal_cut(misdeal_journal *journal, uint64_t move_count);

/* Notes a move that is being put to the plugin without being made, so that a crash over it has its
 * witness. Seat 0 forgets it. Accepts a null journal. */
void misdeal_journal_consider(misdeal_journal *journal, misdeal_seat seat, const void *move);

/* Returns the number of moves. */
uint64_t misdeal_journal_length(const misdeal_journal *journal);

/* Returns the move at `index`, from 0, and stores its seat. */
const void *misdeal_journal_move(const misdeal_journal *journal, uint64_t index,
                                 misdeal_seat *seat);

/* Replaces `opening` with the journal's. */
void misdeal_journal_opening(const misdeal_journal *journal, misdeal_opening *opening);

/* Gives the fault of a child that died the journal's moves and witness. */
void misdeal_journal_blame(const misdeal_journal *journal, misdeal_fault *fault);

/* Returns the game as a trace without hashes, to free(), with its options spelled out.
 * With a `fault`, the trace is a finding's: the moves up to the fault, then its witness, and the
 * last of them as `try`. Where the plugin dies while writing, the trace has what came before.
 * Isolated. */
char *misdeal_journal_trace(const misdeal_journal *journal, const misdeal_fault *fault);

/* As misdeal_journal_trace, but quicker, and to a stream. Calls the plugin. */
void misdeal_journal_write(const misdeal_journal *journal, const misdeal_fault *fault,
                           FILE *stream);

#endif
