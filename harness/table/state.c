/* Fenced room for states. Each lies in a mapping of its own:
 *
 *     guard page | offset | front fence | state | back fence | rest of page | guard page */
#include "shared/fatal.h"

#include <misdeal/harness/table.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    FRONT_FENCE_SIZE = 64,
    BACK_FENCE_SIZE = 256,
    FENCE_BYTE = 0xA5,
    /* Successive states start this much further into their page, aligned for any type. */
    OFFSET_STEP = 64,
    OFFSET_COUNT = 61,
    ADDRESS_STEP = 2 * MISDEAL_STATE_SIZE_MAX,
    ADDRESS_COUNT = 4096
};

/* Null unless the program runs under AddressSanitizer, which then guards the fences itself. */
void __asan_poison_memory_region(const volatile void *start, size_t size) __attribute__((weak));
void __asan_unpoison_memory_region(const volatile void *start, size_t size) __attribute__((weak));

/* What a whole fence looks like. memcmp has wider vectors than a portable loop would get. */
static unsigned char sound_fence[BACK_FENCE_SIZE];

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

/* Returns the bytes between the two guard pages. */
static size_t usable_size(const misdeal_plugin *plugin) {
    const size_t needed =
        (size_t)OFFSET_STEP * OFFSET_COUNT + FRONT_FENCE_SIZE + plugin->game.state_size;
    return (needed + BACK_FENCE_SIZE + page_size() - 1) / page_size() * page_size();
}

static void build_fences(const misdeal_plugin *plugin, unsigned char *state) {
    memset(sound_fence, FENCE_BYTE, sizeof sound_fence);
    memset(state - FRONT_FENCE_SIZE, FENCE_BYTE, FRONT_FENCE_SIZE);
    memset(state + plugin->game.state_size, FENCE_BYTE, BACK_FENCE_SIZE);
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

void *misdeal_state_new(const misdeal_plugin *plugin) {
    static size_t states_made;
    const size_t size = usable_size(plugin);
    unsigned char *mapping = mmap(wanted_address(states_made), size + 2 * page_size(), PROT_NONE,
                                  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED ||
        mprotect(mapping + page_size(), size, PROT_READ | PROT_WRITE) != 0) {
        misdeal_fatal("cannot get memory for a state");
    }
    unsigned char *usable = mapping + page_size();
    unsigned char *state = usable + states_made++ % OFFSET_COUNT * OFFSET_STEP + FRONT_FENCE_SIZE;
    build_fences(plugin, state);
    if (__asan_poison_memory_region != NULL) {
        __asan_poison_memory_region(usable, size);
        __asan_unpoison_memory_region(state, plugin->game.state_size);
    }
    return state;
}

void misdeal_state_free(const misdeal_plugin *plugin, void *state) {
    if (state == NULL) {
        return;
    }
    unsigned char *usable = (unsigned char *)state - (uintptr_t)state % page_size();
    if (__asan_unpoison_memory_region != NULL) {
        __asan_unpoison_memory_region(usable, usable_size(plugin));
    }
    munmap(usable - page_size(), usable_size(plugin) + 2 * page_size());
}

static bool fence_stands(const unsigned char *fence, size_t size) {
    return memcmp(fence, sound_fence, size) == 0;
}

bool misdeal_state_intact(const misdeal_plugin *plugin, void *state, misdeal_fault *fault) {
    if (__asan_poison_memory_region != NULL) {
        return true;
    }
    unsigned char *bytes = state;
    const bool front_stands = fence_stands(bytes - FRONT_FENCE_SIZE, FRONT_FENCE_SIZE);
    if (front_stands && fence_stands(bytes + plugin->game.state_size, BACK_FENCE_SIZE)) {
        return true;
    }
    build_fences(plugin, bytes);
    return misdeal_fault_set(
        fault, MISDEAL_LAW_CRASH, "past-state", "", "the plugin wrote %s of its state of %u bytes",
        front_stands ? "past the end" : "before the start", (unsigned)plugin->game.state_size);
}
