/* Memory for a plugin to work in, where a write outside it does not go unnoticed:
 *
 *     guard pages | front fence | bytes | back fence | guard pages
 *
 * Touching a guard page is a crash at once. The fences are what is left of the first and the last
 * page. They hold a pattern, and have to be looked at. */
#ifndef MISDEAL_SHARED_FENCES_H
#define MISDEAL_SHARED_FENCES_H

#include <misdeal/harness/fault.h>

typedef uint64_t misdeal_fence_block __attribute__((vector_size(16), may_alias));

typedef struct misdeal_fenced {
    unsigned char *bytes;
    size_t size;
    unsigned char *start, *end; /* of all that lies between the guard pages */
    misdeal_fence_block pattern;
    misdeal_fence_block back_mask; /* the bytes of the last block that are fence */
    struct misdeal_fenced *next;   /* in the list of this process's */
} misdeal_fenced;

typedef enum misdeal_placement {
    MISDEAL_AT_BACK_GUARD, /* the back fence is only what alignment needs: under 16 bytes */
    MISDEAL_AT_FRONT_GUARD,
    MISDEAL_BETWEEN_GUARDS /* this, and each number after it, is another offset in the page */
} misdeal_placement;

/* Returns `size` zeroed bytes, aligned for any type. `placement` is as misdeal_placement says. */
misdeal_fenced *misdeal_fenced_new(size_t size, uint32_t placement)
    __attribute__((returns_nonnull));

/* Returns the memory whose `bytes` these are. */
misdeal_fenced *misdeal_fenced_find(const void *bytes) __attribute__((returns_nonnull));

/* Frees it. If a fence is broken, the next misdeal_all_fences_stand says so. */
void misdeal_fenced_free(misdeal_fenced *fenced);

/* Returns whether both fences are untouched. If not, mends every fence and sets a `crash` fault. */
bool misdeal_fences_stand(const misdeal_fenced *fenced, misdeal_fault *fault);

/* The same, of all this process's fenced memory. */
bool misdeal_all_fences_stand(misdeal_fault *fault);

/* For a caller that cannot return a fault: if a fence of `fenced` is broken, or of any memory if
 * that is null, the process dies of that `crash`. */
void misdeal_die_if_fence_broken(const misdeal_fenced *fenced);

/* If `address` lies in a fence or a guard page, writes on which side of what, such as "past the end
 * of its state of 80 bytes", and returns true. Safe in a signal handler. */
bool misdeal_describe_overreach(const void *address, misdeal_text *text);

/* A quick look at memory that lies MISDEAL_AT_BACK_GUARD: at the whole back fence, and the nearest
 * 32 bytes of the front one. */
__attribute__((no_sanitize_address)) static inline bool
misdeal_near_fences_stand(const misdeal_fenced *fenced) {
    const misdeal_fence_block *front = (const misdeal_fence_block *)fenced->bytes;
    const misdeal_fence_block *back = (const misdeal_fence_block *)fenced->end;
    const misdeal_fence_block pattern = fenced->pattern;
    const misdeal_fence_block changed =
        ((back[-1] ^ pattern) & fenced->back_mask) | (front[-1] ^ pattern) | (front[-2] ^ pattern);
    return (changed[0] | changed[1]) == 0;
}

#endif
