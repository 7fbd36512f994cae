/* A script: the steps of one or more games, in memory that is shared with children. The old build
 * goes through it first and notes what it sees at each step; then the new build checks the notes.
 * Steps are text, so the two need not agree on any struct or id. */
#ifndef MISDEAL_TOOLS_DIFF_SCRIPT_H
#define MISDEAL_TOOLS_DIFF_SCRIPT_H

#include "tools/diff/diff.h"

/* How many aspects have a digest. */
enum { DIFF_DIGEST_COUNT = 5 };

typedef enum diff_step_kind {
    DIFF_OPEN,  /* starts a game; the text is its opening */
    DIFF_MOVE,  /* is made */
    DIFF_PROBE, /* is only put to `validate` */
    DIFF_VOID   /* means nothing to the old build, and is passed over */
} diff_step_kind;

typedef struct diff_step {
    const char *text; /* not owned */
    /* For an opening that leaves options out: the same with all that the old build writes. */
    const char *spelled_out;
    uint64_t line; /* in the trace that it came from, or 0 */
    diff_step_kind kind;
    misdeal_seat seat;
    /* The old build's notes. */
    bool is_accepted;
    misdeal_card_id subject; /* the card that asks for the move, or else the move's own */
    uint64_t digests[DIFF_DIGEST_COUNT];
} diff_step;

typedef struct diff_script {
    size_t capacity;
    size_t count;
    /* How far the last child got. If it died or met a difference, that was in the next step. */
    size_t done;
    misdeal_aspect aspect; /* the difference that it met */
    misdeal_fault fault;   /* why it died, unless the law is MISDEAL_NO_LAW */
    diff_step steps[];
} diff_script;

/* Returns an empty script with room for `capacity` steps. */
diff_script *diff_script_new(size_t capacity);

void diff_script_free(diff_script *script);

/* Appends the steps of `source` from `first` up to `end`, but for the void ones. */
void diff_script_append(diff_script *script, const diff_script *source, size_t first, size_t end);

/* Returns the index of the step that opens the game of the step at `index`. */
size_t diff_script_game_start(const diff_script *script, size_t index);

/* Returns how many steps of a kind there are from `first` up to `end`. */
uint64_t diff_script_tally(const diff_script *script, size_t first, size_t end,
                           diff_step_kind kind);

#endif
