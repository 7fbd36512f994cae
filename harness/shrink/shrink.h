/* Shrinking a failing trace to a short one that fails in the same way. */
#ifndef MISDEAL_SHRINK_SHRINK_H
#define MISDEAL_SHRINK_SHRINK_H

#include "replay/replay.h"

typedef struct misdeal_shrink_settings {
    const misdeal_plugin *plugin;    /* required */
    const misdeal_plugin *good;      /* optional: a fixed build, on which the results must pass */
    const char *signature;           /* optional: the fault to keep, if not the trace's first */
    const misdeal_opening *fallback; /* optional: for moves with no header */
    bool ignore_hashes;
    misdeal_law_set skipped;
    double timeout;       /* as in misdeal_child_settings */
    const char *symptoms; /* optional, with `signature`: those of the fault to keep */
    bool aims;            /* without `signature`: keep the fault that the trace's comment names */
    bool keeps_deal;      /* the game from the deal keeps its seed and options */
    /* If not 0, a game whose moves take over a millisecond gets no new candidate after so long. */
    double seconds_max;
} misdeal_shrink_settings;

/* A trace without hashes or opening comment, and how it fails. */
typedef struct misdeal_shrunk {
    char *trace; /* to free() */
    uint64_t move_count;
    misdeal_fault fault;
    bool is_behind; /* another law is broken before it */
} misdeal_shrunk;

/* Shrinks the first trace of `text`, in two stages. `from_deal` has no other `set` lines than the
 * original, but may have another seed and simpler options. `scenario` jumps to a position shortly
 * before the fault; its trace is null if no jump keeps the fault. The same input gives the same
 * results, unless the game is slow (see misdeal_budget). If this process is asked to stop, they are
 * the best so far. Fails if the trace cannot be read, or does not fail. Isolated. */
bool misdeal_shrink(const char *text, size_t length, const misdeal_shrink_settings *settings,
                    misdeal_shrunk *from_deal, misdeal_shrunk *scenario,
                    misdeal_input_error *error);

/* Shrinks a trace whose own last checks fail, by `law`, in the one way that needs no good build:
 * `set` lines take the place of the moves that led to the position, and all else stays. The checks
 * are then as right as they were. The scenario's trace is null if the position cannot be set, or no
 * move would be saved. Isolated. */
void misdeal_shrink_in_place(const char *text, misdeal_law law,
                             const misdeal_shrink_settings *settings, misdeal_shrunk *scenario);

#endif
