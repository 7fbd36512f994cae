/* libFuzzer's interface to a fuzz target. afl_main.c serves AFL++ through it too. */
#ifndef MISDEAL_FUZZ_ENTRY_H
#define MISDEAL_FUZZ_ENTRY_H

#include "target.h"

/* What the last input showed beside the edges of the game's code. The fuzzer clears it. */
extern uint8_t misdeal_feedback[MISDEAL_TARGET_FEEDBACK_SIZE];

int LLVMFuzzerInitialize(int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *child, size_t capacity,
                                 unsigned seed);

#endif
