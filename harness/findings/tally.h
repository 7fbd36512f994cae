/* How often each fault has occurred in a run, which tells a common fault from a rare one. */
#ifndef MISDEAL_FINDINGS_TALLY_H
#define MISDEAL_FINDINGS_TALLY_H

#include "base/fault.h"

enum { MISDEAL_TALLY_SLOT_COUNT = 16384 };

/* Flat, so that processes can share one. Faults are counted by a hash, and a rare collision only
 * makes one seem commoner. All zero is empty. */
typedef struct misdeal_tally {
    uint64_t dealt_moves; /* of the games that were played from their deal */
    struct misdeal_tally_slot {
        uint64_t count;       /* of the occurrences */
        uint64_t dealt_moves; /* by signature: of those of the games above that had it */
    } slots[MISDEAL_TALLY_SLOT_COUNT];
} misdeal_tally;

/* Returns the slot of a signature. `other` is "", its rank's symptom or all its symptoms; or else a
 * second signature, for the positions in which both find fault with what is offered, in either
 * order. */
uint16_t misdeal_tally_slot(const char *signature, const char *other);

/* Returns whether the fault with this signature is in most games, where long ones count for more.
 * That another comes after it then says nothing of a cause. A null tally knows of none. */
bool misdeal_tally_is_common(const misdeal_tally *tally, const char *signature);

/* Adds `part` to `whole`. Unless it `has_faults`, its slots are empty and are not read. */
void misdeal_tally_add(misdeal_tally *whole, const misdeal_tally *part, bool has_faults);

#endif
