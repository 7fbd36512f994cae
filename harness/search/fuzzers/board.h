/* The board: how `misdeal fuzz` and the targets of its fuzzer keep in touch.
 *
 * They share a folder. In it is the board, a file that each of them maps, and an inbox for what the
 * targets find. A target notes on the board what it is playing, so if the plugin kills it, whoever
 * comes next can post that input. This does not depend on what a fuzzer takes for a new crash. */
#ifndef MISDEAL_SEARCH_FUZZERS_BOARD_H
#define MISDEAL_SEARCH_FUZZERS_BOARD_H

#include "search/fuzz.h"
#include "search/tally.h"

#include "fuzz/input.h"
#include <stdatomic.h>

/* The endings of the files in the inbox. */
#define MISDEAL_POST_FAULT ".fault" /* a misdeal_fault, then its trace */
#define MISDEAL_POST_CRASH ".crash" /* an input that killed a target */
#define MISDEAL_POST_STALL ".stall" /* an input over which a target was stopped for being slow */

enum { MISDEAL_BOARD_HAZARD_COUNT = 1 << 14, MISDEAL_BOARD_DEADLY_COUNT = 1 << 12 };

/* What is the same in every game of a run. */
typedef struct misdeal_terms {
    misdeal_law_set skipped;
    misdeal_wishes wishes;
    uint64_t max_moves;
    double timeout;
    uint32_t opening_size;
    uint8_t opening[MISDEAL_INPUT_SIZE_MAX]; /* packed: the revision and the fixed options */
} misdeal_terms;

/* What one job is doing. */
typedef struct misdeal_slot {
    volatile bool playing;
    volatile uint32_t hazard;    /* of the last move, or 0 before the first */
    volatile size_t try_counter; /* of that move: a target that dies cannot hand in its counts */
    volatile double started;     /* on the wall clock */
    volatile double cpu_seconds; /* of all the targets that have had this slot */
    volatile uint64_t moves;     /* likewise */
    uint32_t input_size;
    uint8_t input[MISDEAL_INPUT_SIZE_MAX];
} misdeal_slot;

/* A move that has killed targets. Starting one again is slow, so games stop short of that move for
 * a while; or else one frequent crash would hide all that lies behind it. */
typedef struct misdeal_board_hazard {
    double until; /* on the wall clock */
    double pause;
    uint64_t deaths;
} misdeal_board_hazard;

typedef struct misdeal_board {
    char version[32]; /* the target may be of another build than the program */
    uint64_t size;
    uint32_t job_count;
    uint32_t counter_count;
    char inbox[MISDEAL_FILE_PATH_MAX];
    misdeal_terms terms;
    uint64_t game_limit;
    misdeal_verb_words verb_words;

    volatile bool broken; /* a target could not post, and has said why in its log */
    _Atomic uint64_t games_begun, post_count;
    _Atomic uint64_t games; /* that have ended since the program last took this count */
    /* Jobs race for these, which at worst costs another death. */
    misdeal_board_hazard hazards[MISDEAL_BOARD_HAZARD_COUNT];
    uint64_t deadly_inputs[MISDEAL_BOARD_DEADLY_COUNT]; /* hashes */
    misdeal_slot slots[];                               /* and then the counters of coverage */
} misdeal_board;

/* Makes the board and the inbox of a run in `folder`. Returns null on failure. */
misdeal_board *misdeal_board_make(const char *folder, misdeal_run *run, misdeal_text *error);

/* Maps the board in `folder`. Returns null if it is of another version or another game than
 * `coverage`. */
misdeal_board *misdeal_board_join(const char *folder, misdeal_coverage *coverage,
                                  misdeal_text *error);

/* Accepts null. */
void misdeal_board_close(misdeal_board *board);

/* Move the counts of a coverage to the board, and from it. */
void misdeal_board_give_coverage(misdeal_board *board, misdeal_coverage *coverage);
void misdeal_board_take_coverage(misdeal_board *board, misdeal_coverage *coverage);

/* Posts a fault with its trace. */
bool misdeal_board_post_fault(misdeal_board *board, const misdeal_fault *fault, const char *trace,
                              misdeal_text *error);

/* Returns whether an input has already killed a target. */
bool misdeal_board_is_deadly(const misdeal_board *board, const uint8_t *bytes, size_t size);

/* Call it when a slot's target is gone. If that was playing, posts its input and notes the hazard.
 * `stalled` says that it was stopped, and did not die. */
bool misdeal_board_recover(misdeal_board *board, misdeal_slot *slot, bool stalled,
                           misdeal_text *error);

#endif
