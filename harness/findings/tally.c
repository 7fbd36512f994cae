/* Counting faults by a hash of their signature. */
#include "findings/tally.h"

/* Before so many moves, one game decides too much. */
enum { DEALT_MOVES_MIN = 200 };

uint16_t misdeal_tally_slot(const char *signature, const char *other) {
    const uint64_t hash = misdeal_hash_bytes(signature, strlen(signature)) +
                          (other[0] != '\0' ? misdeal_hash_bytes(other, strlen(other)) : 0);
    return (uint16_t)(hash % MISDEAL_TALLY_SLOT_COUNT);
}

bool misdeal_tally_is_common(const misdeal_tally *tally, const char *signature) {
    return tally != NULL && tally->dealt_moves >= DEALT_MOVES_MIN &&
           2 * tally->slots[misdeal_tally_slot(signature, "")].dealt_moves > tally->dealt_moves;
}

void misdeal_tally_add(misdeal_tally *whole, const misdeal_tally *part, bool has_faults) {
    whole->dealt_moves += part->dealt_moves;
    for (size_t slot = 0; has_faults && slot < MISDEAL_TALLY_SLOT_COUNT; slot++) {
        whole->slots[slot].count += part->slots[slot].count;
        whole->slots[slot].dealt_moves += part->slots[slot].dealt_moves;
    }
}
