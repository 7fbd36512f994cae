/* A scoresheet: a game's opening and moves as text. It needs no plugin to be written as a trace, so
 * it outlives one that has died. */
#ifndef MISDEAL_HARNESS_SCORESHEET_H
#define MISDEAL_HARNESS_SCORESHEET_H

#include <misdeal/harness/replay.h>

typedef struct misdeal_sheet_move {
    char *text;
    char *comment; /* may be null */
    uint64_t hash;
    misdeal_seat seat;
    bool automatic; /* a bot's, or a later move of a shorthand */
} misdeal_sheet_move;

/* It owns its strings. All zero is an empty one. */
typedef struct misdeal_scoresheet {
    char *comment; /* above the trace; may be null */
    misdeal_opening opening;
    uint64_t start_hash;
    misdeal_sheet_move *moves;
    size_t count, capacity;
} misdeal_scoresheet;

/* Frees all but the first `count` moves. */
void misdeal_scoresheet_cut(misdeal_scoresheet *sheet, size_t count);

/* Frees everything, and leaves the sheet empty. */
void misdeal_scoresheet_clear(misdeal_scoresheet *sheet);

#define MISDEAL_AT_END UINT64_MAX

/* The beginning of the first trace of a file, or of a text. */
typedef struct misdeal_excerpt {
    const char *path; /* `-` is standard input; null for `text` */
    const char *text;
    size_t length;
    uint64_t at; /* the number of moves wanted, or MISDEAL_AT_END */
    /* Hears of each failed check, and of an illegal or fatal move, at which the sheet ends. */
    void (*warn)(const misdeal_verdict *verdict, void *context);
    void *context;
} misdeal_excerpt;

/* Fills an empty sheet, without hashes, as far as the moves are legal. Of `settings` it uses the
 * plugin, the fallback, `ignore_hashes` and the child's. Returns false, with the cause in
 * `problem`, if the trace cannot be used or is too short. Isolated. */
bool misdeal_scoresheet_read(misdeal_scoresheet *sheet, const misdeal_excerpt *excerpt,
                             const misdeal_replay_settings *settings, misdeal_verdict *problem);

#endif
