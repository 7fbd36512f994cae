/* Memory for a plugin to work in, where a write outside it does not go unnoticed:
 *
 *     guard pages | front red zone | bytes | back red zone | guard pages
 *
 * Touching a guard page is a crash at once. The red zones are what is left of the first and the
 * last page. They hold a pattern, and have to be looked at. */
#ifndef MISDEAL_PROCESS_RED_ZONES_H
#define MISDEAL_PROCESS_RED_ZONES_H

#include "base/fault.h"

/* The check in the signature of such a `crash`. */
#define MISDEAL_PAST_STATE "past-state"

typedef uint64_t misdeal_red_zone_block __attribute__((vector_size(16), may_alias));

typedef struct misdeal_guarded {
    unsigned char *bytes;
    size_t size;
    unsigned char *start, *end; /* of all that lies between the guard pages */
    misdeal_red_zone_block pattern;
    misdeal_red_zone_block back_mask; /* the bytes of the last block that are red zone */
    struct misdeal_guarded *next;     /* in the list of this process's */
} misdeal_guarded;

typedef enum misdeal_placement {
    MISDEAL_AT_BACK_GUARD, /* the back red zone is only what alignment needs: under 16 bytes */
    MISDEAL_AT_FRONT_GUARD,
    MISDEAL_BETWEEN_GUARDS /* this, and each number after it, is another offset in the page */
} misdeal_placement;

/* Returns `size` zeroed bytes, aligned for any type. `placement` is as misdeal_placement says. */
misdeal_guarded *misdeal_guarded_new(size_t size, uint32_t placement)
    __attribute__((returns_nonnull));

/* Returns the memory whose `bytes` these are. */
misdeal_guarded *misdeal_guarded_find(const void *bytes) __attribute__((returns_nonnull));

/* Frees it. If a red zone is broken, the next misdeal_all_red_zones_intact says so. */
void misdeal_guarded_free(misdeal_guarded *guarded);

/* Returns whether both red zones are untouched. If not, mends every red zone and sets a `crash`
 * fault. */
bool misdeal_red_zones_intact(const misdeal_guarded *guarded, misdeal_fault *fault);

/* The same, of all this process's guarded memory. */
bool misdeal_all_red_zones_intact(misdeal_fault *fault);

/* If `address` lies in a red zone or a guard page, writes on which side of what, such as "past the
 * end of its state of 80 bytes", and returns true. In a red zone its offset is written to
 * `symptoms`. Safe in a signal handler. */
bool misdeal_describe_overrun(const void *address, misdeal_text *text, misdeal_text *symptoms);

/* A quick look at memory that lies MISDEAL_AT_BACK_GUARD: at the whole back red zone, and the
 * nearest 32 bytes of the front one. */
__attribute__((no_sanitize_address)) static inline bool
misdeal_near_red_zones_intact(const misdeal_guarded *guarded) {
    const misdeal_red_zone_block *front = (const misdeal_red_zone_block *)guarded->bytes;
    const misdeal_red_zone_block *back = (const misdeal_red_zone_block *)guarded->end;
    const misdeal_red_zone_block pattern = guarded->pattern;
    const misdeal_red_zone_block changed =
        ((back[-1] ^ pattern) & guarded->back_mask) | (front[-1] ^ pattern) | (front[-2] ^ pattern);
    return (changed[0] | changed[1]) == 0;
}

/* ---- States ---- */

/* Returns room for a state, aligned for any type. A write of up to 1 MiB outside it faults on a
 * guard page, or else lands in a red zone, where misdeal_state_intact sees it. The red zones are
 * under 16 bytes after the state, and the rest of its first page before it. */
void *misdeal_state_new(const misdeal_plugin *plugin) __attribute__((returns_nonnull));

/* Accepts null. */
void misdeal_state_free(void *state);

/* Returns whether the red zones are untouched. If not, mends them and sets a `crash` fault. */
bool misdeal_state_intact(const void *state, misdeal_fault *fault);

#endif
