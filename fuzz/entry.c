/* The one entry point, for any game and either fuzzer. docs/fuzzers.md is the manual. */
#include "entry.h"
#include "mutate.h"

#include <stdlib.h>

/* The table's address is null unless a game is linked in. */
#pragma weak misdeal_game_table

/* libFuzzer finds this section by its name. */
__attribute__((used, section("__libfuzzer_extra_counters")))
uint8_t misdeal_feedback[MISDEAL_TARGET_FEEDBACK_SIZE];

static misdeal_target *target;

/* This runs before a fork server starts, so every child has the game and its counters. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is libFuzzer's. */
int LLVMFuzzerInitialize(int *argument_count, char ***arguments) {
    int status = EXIT_SUCCESS;
    target = misdeal_target_open(*argument_count, *arguments, &misdeal_game_table, stdout, stderr,
                                 &status);
    if (target == NULL) {
        exit(status);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!misdeal_target_play(target, bytes, size, misdeal_feedback)) {
        abort(); /* the only way to tell a fuzzer of a broken law */
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    misdeal_stream random = {.key = misdeal_mix(seed)};
    return misdeal_mutate(bytes, size, capacity, NULL, 0, &random);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *child, size_t capacity,
                                 unsigned seed) {
    misdeal_stream random = {.key = misdeal_mix(seed)};
    const size_t size = first_size < capacity ? first_size : capacity;
    memcpy(child, first, size);
    return misdeal_mutate(child, size, capacity, second, second_size, &random);
}
