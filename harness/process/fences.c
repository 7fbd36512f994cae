/* Fenced memory. Each has a mapping of its own. */
#include "shared/fences.h"
#include "process/last_words.h"
#include "shared/fatal.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    GUARD_SIZE = 1 << 20, /* costs addresses, and no memory */
    BLOCK_SIZE = sizeof(misdeal_fence_block),
    NEAR_FENCE_SIZE = 2 * BLOCK_SIZE,
    /* An odd multiple of the widest alignment, so that successive offsets differ in many bits. */
    OFFSET_STEP = 9 * 64,
    ADDRESS_STEP = 3 * MISDEAL_STATE_SIZE_MAX + 2 * GUARD_SIZE,
    ADDRESS_COUNT = 4096
};

/* Null unless the program runs under AddressSanitizer, which then sees a read of a fence too. */
void __asan_poison_memory_region(const volatile void *start, size_t size) __attribute__((weak));
void __asan_unpoison_memory_region(const volatile void *start, size_t size) __attribute__((weak));

static misdeal_fenced *all_fenced;
/* What was wrong with memory that has been freed since, if anything. */
static misdeal_fault freed_fault;

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static void poison_fences(const misdeal_fenced *fenced) {
    if (__asan_poison_memory_region != NULL && __asan_unpoison_memory_region != NULL) {
        __asan_poison_memory_region(fenced->start, (size_t)(fenced->end - fenced->start));
        __asan_unpoison_memory_region(fenced->bytes, fenced->size);
    }
}

static void unpoison_fences(const misdeal_fenced *fenced) {
    if (__asan_unpoison_memory_region != NULL) {
        __asan_unpoison_memory_region(fenced->start, (size_t)(fenced->end - fenced->start));
    }
}

static void build_fences(const misdeal_fenced *fenced) {
    unsigned char *back = fenced->bytes + fenced->size;
    unpoison_fences(fenced);
    memset(fenced->start, (unsigned char)fenced->pattern[0],
           (size_t)(fenced->bytes - fenced->start));
    memset(back, (unsigned char)fenced->pattern[0], (size_t)(fenced->end - back));
    poison_fences(fenced);
}

/* Returns where the mapping with this number should lie. The system takes it as a hint, and mostly
 * follows it, so a fault that depends on a state's address shows alike from one run to the next. */
static void *wanted_address(size_t number) {
#if UINTPTR_MAX > UINT32_MAX
    return (void *)(UINT64_C(0x200000000000) + number % ADDRESS_COUNT * ADDRESS_STEP);
#else
    (void)number;
    return NULL;
#endif
}

static unsigned char *map_between_guards(size_t size) {
    static size_t mappings_made;
    unsigned char *mapping = mmap(wanted_address(mappings_made++), size + (size_t)2 * GUARD_SIZE,
                                  PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED ||
        mprotect(mapping + GUARD_SIZE, size, PROT_READ | PROT_WRITE) != 0) {
        misdeal_fatal("cannot get memory for a state");
    }
    return mapping + GUARD_SIZE;
}

misdeal_fenced *misdeal_fenced_new(size_t size, uint32_t placement) {
    const size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    const size_t steps = placement < MISDEAL_BETWEEN_GUARDS ? 0 : placement - 1;
    const size_t to_end = round_up(size, BLOCK_SIZE) + steps * OFFSET_STEP % page_size;
    const size_t whole =
        round_up(to_end + (placement == MISDEAL_AT_BACK_GUARD ? NEAR_FENCE_SIZE : 0), page_size);

    misdeal_fenced *fenced = misdeal_allocate(1, sizeof *fenced);
    fenced->start = map_between_guards(whole);
    fenced->end = fenced->start + whole;
    fenced->bytes = placement == MISDEAL_AT_FRONT_GUARD ? fenced->start : fenced->end - to_end;
    fenced->size = size;
    /* A write that leaves one pattern as it is, such as setting a bit, changes the other. */
    memset(&fenced->pattern, placement % 2 == 0 ? 0xA5 : 0x5A, BLOCK_SIZE);
    const size_t padding = round_up(size, BLOCK_SIZE) - size;
    memset((unsigned char *)&fenced->back_mask + BLOCK_SIZE - padding, 0xFF, padding);
    build_fences(fenced);
    fenced->next = all_fenced;
    all_fenced = fenced;
    return fenced;
}

static misdeal_fenced **link_to(const void *bytes) {
    misdeal_fenced **link = &all_fenced;
    while (*link != NULL && (*link)->bytes != bytes) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        misdeal_fatal("a state did not come from misdeal_state_new");
    }
    return link;
}

misdeal_fenced *misdeal_fenced_find(const void *bytes) {
    return *link_to(bytes);
}

static void describe_side(const misdeal_fenced *fenced, bool is_front, misdeal_text *text) {
    misdeal_text_format(text, "%s of its state of %zu bytes",
                        is_front ? "before the start" : "past the end", fenced->size);
}

/* Compares the fence with itself, since memcmp has wider vectors than a portable loop would get. A
 * distance of one cache line keeps its loads aligned alike. */
static bool fence_stands(const unsigned char *start, const unsigned char *end, unsigned char byte) {
    enum { LINE_SIZE = 64 };
    const size_t size = (size_t)(end - start);
    const size_t head = size < LINE_SIZE ? size : LINE_SIZE;
    return size == 0 || (*start == byte && memcmp(start, start + 1, head - 1) == 0 &&
                         (size == head || memcmp(start, start + head, size - head) == 0));
}

/* Sets the fault, if there is one, and leaves the fences as they are. */
static bool look_at(const misdeal_fenced *fenced, misdeal_fault *fault) {
    const unsigned char byte = (unsigned char)fenced->pattern[0];
    unpoison_fences(fenced);
    const bool front_stands = fence_stands(fenced->start, fenced->bytes, byte);
    const bool stand =
        front_stands && fence_stands(fenced->bytes + fenced->size, fenced->end, byte);
    poison_fences(fenced);
    if (!stand) {
        misdeal_fault_set(fault, MISDEAL_LAW_CRASH, MISDEAL_PAST_STATE, "", "the plugin wrote ");
        misdeal_text message = {fault->message, sizeof fault->message, strlen(fault->message),
                                false};
        describe_side(fenced, !front_stands, &message);
    }
    return stand;
}

void misdeal_fenced_free(misdeal_fenced *fenced) {
    look_at(fenced, &freed_fault);
    *link_to(fenced->bytes) = fenced->next;
    unpoison_fences(fenced);
    munmap(fenced->start - GUARD_SIZE,
           (size_t)(fenced->end - fenced->start) + (size_t)2 * GUARD_SIZE);
    free(fenced);
}

/* A callback that broke one fence has mostly broken those of other copies too, and a later game
 * must not take the blame for them. Returns false, for use in `return`. */
static bool mend_all(void) {
    freed_fault.law = MISDEAL_NO_LAW;
    for (const misdeal_fenced *fenced = all_fenced; fenced != NULL; fenced = fenced->next) {
        build_fences(fenced);
    }
    return false;
}

bool misdeal_fences_stand(const misdeal_fenced *fenced, misdeal_fault *fault) {
    return look_at(fenced, fault) || mend_all();
}

bool misdeal_all_fences_stand(misdeal_fault *fault) {
    if (freed_fault.law != MISDEAL_NO_LAW) {
        *fault = freed_fault;
        return mend_all();
    }
    for (const misdeal_fenced *fenced = all_fenced; fenced != NULL; fenced = fenced->next) {
        if (!look_at(fenced, fault)) {
            return mend_all();
        }
    }
    return true;
}

void misdeal_die_if_fence_broken(const misdeal_fenced *fenced) {
    misdeal_fault fault;
    if (!(fenced != NULL ? misdeal_fences_stand(fenced, &fault)
                         : misdeal_all_fences_stand(&fault))) {
        misdeal_die_of_broken_fence(fault.message);
    }
}

bool misdeal_describe_overreach(const void *address, misdeal_text *text) {
    const uintptr_t place = (uintptr_t)address;
    for (const misdeal_fenced *fenced = all_fenced; fenced != NULL; fenced = fenced->next) {
        if (place >= (uintptr_t)fenced->start - GUARD_SIZE &&
            place < (uintptr_t)fenced->end + GUARD_SIZE) {
            describe_side(fenced, place < (uintptr_t)fenced->bytes, text);
            return true;
        }
    }
    return false;
}
