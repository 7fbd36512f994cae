/* What the fuzz targets of the parsers share: the games, and the checks on what was accepted. */
#ifndef MISDEAL_TESTS_PARSERS_COMMON_H
#define MISDEAL_TESTS_PARSERS_COMMON_H

#include "run/runner.h"

enum { GAME_MAX = 16 };

/* A table for each game in plugins/, as it was compiled for coverage. */
extern misdeal_runner *tables[GAME_MAX];
extern size_t table_count;

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t size_max, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t size_max);
/* NOLINTEND(readability-identifier-naming) */

/* Unless `holds`, prints the message and aborts, so that libFuzzer keeps the input. */
MISDEAL_PRINTF(2, 3) void require(bool holds, const char *format, ...);

/* Returns a stream over `bytes`, to fclose(). */
FILE *stream_over(const void *bytes, size_t size);

/* Returns the input as a plugin would be given it, to free(); or null if it is no text. */
char *text_of(const uint8_t *bytes, size_t size);

/* Makes up to `count` random moves. Returns whether it made them all. */
bool play_randomly(misdeal_runner *runner, misdeal_stream *random, int count);

/* Deals with these options. They must be refused with a reason, or else give a sound position that
 * the header of its recording deals again. */
void check_options(misdeal_runner *runner, const misdeal_assignments *options);

#endif
