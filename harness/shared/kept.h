/* Reading a game that the search has kept. */
#ifndef MISDEAL_SHARED_KEPT_H
#define MISDEAL_SHARED_KEPT_H

#include <misdeal/harness/opening.h>

typedef struct misdeal_kept misdeal_kept;

/* Replaces `opening` with the game's. */
void misdeal_kept_opening(const misdeal_kept *kept, const misdeal_plugin *plugin,
                          misdeal_opening *opening);

/* A place among the moves of a kept game. All zero is at the end of one. */
typedef struct misdeal_bookmark {
    const unsigned char *next;
    uint32_t moves_left;
    uint32_t move_size;
} misdeal_bookmark;

/* Returns the place before the first move. */
misdeal_bookmark misdeal_kept_moves(const misdeal_kept *kept);

/* Reads the next move, and returns its seat; or 0 at the end. */
misdeal_seat misdeal_next_move(misdeal_bookmark *place, misdeal_move *move);

#endif
