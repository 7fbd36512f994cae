/* Serves entry.c to AFL++, in persistent mode.
 *
 * A game is instrumented once, with the counters that libFuzzer reads. After each input this copies
 * them, and the events' feedback, into AFL++'s map. So one build serves both fuzzers, and AFL++
 * need not know of the plugin before it is loaded. */
#include "entry.h"

#include <stdlib.h>

enum { INPUTS_PER_PROCESS = 100000, REGION_MAX = 64 };

/* AFL++'s runtime, afl-compiler-rt.o. */
extern uint8_t *__afl_area_ptr;
extern uint32_t __afl_map_size;
extern uint8_t *__afl_fuzz_ptr;
extern uint32_t *__afl_fuzz_len;
void __afl_manual_init(void);
int __afl_persistent_loop(unsigned input_count);

/* Asks for inputs in shared memory. */
int __afl_sharedmem_fuzzing = 1;

/* afl-fuzz looks for these in the executable. */
__attribute__((used)) static const char *volatile signatures[] = {"##SIG_AFL_PERSISTENT##",
                                                                  "##SIG_AFL_DEFER_FORKSRV##"};

/* Instrumented code calls these as it is loaded. */
void __sanitizer_cov_8bit_counters_init(uint8_t *start, const uint8_t *end);
void __sanitizer_cov_pcs_init(const uintptr_t *start, const uintptr_t *end);

static struct region {
    uint8_t *counters;
    size_t count;
} regions[REGION_MAX] = {{misdeal_feedback, sizeof misdeal_feedback}};
static size_t region_count = 1;

void __sanitizer_cov_8bit_counters_init(uint8_t *start, const uint8_t *end) {
    if (region_count < REGION_MAX && regions[region_count - 1].counters != start) {
        regions[region_count].counters = start;
        regions[region_count++].count = (size_t)(end - start);
    }
}

void __sanitizer_cov_pcs_init(const uintptr_t *start, const uintptr_t *end) {
    (void)start, (void)end;
}

/* Marks the edges that were taken, and clears the counters. How often a whole game takes an edge
 * says little but how long the game was. A game too large for the map wraps round. */
__attribute__((no_sanitize("address", "undefined"))) static void publish_counters(void) {
    size_t place = 1; /* the first byte is AFL++'s own */
    for (struct region *region = regions; region < regions + region_count; region++) {
        for (size_t done = 0; done < region->count;) {
            const size_t left = region->count - done;
            const size_t count = left < __afl_map_size - place ? left : __afl_map_size - place;
            uint8_t *restrict map = __afl_area_ptr + place;
            const uint8_t *restrict counters = region->counters + done;
            for (size_t index = 0; index < count; index++) {
                map[index] |= counters[index] != 0;
            }
            done += count;
            place = place + count < __afl_map_size ? place + count : 1;
        }
        memset(region->counters, 0, region->count);
    }
}

int main(int argument_count, char **arguments) {
    LLVMFuzzerInitialize(&argument_count, &arguments);
    if (getenv("__AFL_SHM_ID") == NULL) {
        fputs("misdeal: this target is run by afl-fuzz; try --help\n", stderr);
        return 2;
    }
    /* What ran while loading is no part of the first input. */
    publish_counters();
    __afl_manual_init();
    while (__afl_persistent_loop(INPUTS_PER_PROCESS)) {
        if (__afl_fuzz_ptr == NULL) {
            fputs("misdeal: this target takes its inputs from shared memory\n", stderr);
            return 2;
        }
        LLVMFuzzerTestOneInput(__afl_fuzz_ptr, *__afl_fuzz_len);
        publish_counters();
    }
    return 0;
}
