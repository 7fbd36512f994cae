/* A fuzz target: the program in which libFuzzer or AFL++ plays a game. fuzz/entry.c joins these
 * functions to the fuzzers, and docs/fuzzers.md is the manual. */
#ifndef MISDEAL_FUZZ_TARGET_H
#define MISDEAL_FUZZ_TARGET_H

#include <misdeal/plugin.h>

/* The bytes in which a target marks the kinds of move and event that an input showed. */
enum { MISDEAL_TARGET_FEEDBACK_SIZE = 1 << 14 };

typedef struct misdeal_target misdeal_target;

/* Reads the arguments that start with `--`, which libFuzzer leaves alone, and loads the game: that
 * of `--plugin=FILE`, or else `linked`, which may be null. The game is never unloaded.
 *
 * Returns null if the program should end with `*status`. Then either the arguments asked for
 * something else than fuzzing, which is done, or they cannot be used. `log` gets the errors. */
misdeal_target *misdeal_target_open(int argument_count, char *const *arguments,
                                    const misdeal_game *linked, FILE *results, FILE *log,
                                    int *status);

/* Plays an input under the referee, and marks `feedback`. Calls the plugin.
 * If `misdeal fuzz` started the target, a broken law goes there. If not, its trace goes to the log,
 * and this returns false. */
bool misdeal_target_play(misdeal_target *target, const uint8_t *bytes, size_t size,
                         uint8_t *feedback);

#endif
