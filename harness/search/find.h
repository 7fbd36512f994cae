/* Finding a short game that reaches a described position. */
#ifndef MISDEAL_SEARCH_FIND_H
#define MISDEAL_SEARCH_FIND_H

#include "search/fuzz.h"

enum { MISDEAL_CONDITION_MAX = 64 };

typedef struct misdeal_found {
    char *trace; /* to free(); null if no game was found */
    uint64_t move_count;
    uint64_t ever_held;    /* a bit for each condition that some position met, from bit 0 on */
    uint64_t ever_present; /* and for each whose path some position had, as an engine's need not */
} misdeal_found;

/* Searches as the fuzzer `swarm` does, but toward a position in which all `conditions` hold. Each
 * is
 * `[as pN] PATH OP VALUE`. The trace is played from the deal, and ends with them as `expect` lines.
 * Faults met on the way are findings, in `result`. The settings' `engine`, `from` and `corpus` are
 * not used. Returns MISDEAL_FAILED if no game was found, or a fault was. Always fills in `result`
 * and `found`. Isolated. */
misdeal_status misdeal_find(const misdeal_fuzz_settings *settings, const char *const *conditions,
                            size_t condition_count, misdeal_fuzz_result *result,
                            misdeal_found *found, misdeal_text *error);

#endif
