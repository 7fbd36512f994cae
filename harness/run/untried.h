/* The candidates of a position that have not been refused yet, for whoever looks for a legal one.
 */
#ifndef MISDEAL_RUN_UNTRIED_H
#define MISDEAL_RUN_UNTRIED_H

#include "run/runner.h"

/* All zero is empty. Release `moves` with free(). */
typedef struct misdeal_untried {
    unsigned char *moves; /* `move_size` bytes apart */
    uint32_t count, capacity;
} misdeal_untried;

/* Starts again with all the candidates of the runner's position. Calls the plugin. */
void misdeal_untried_fill(misdeal_untried *untried, const misdeal_runner *runner);

/* Drops a move, if it is there. The others keep their order. */
void misdeal_untried_drop(misdeal_untried *untried, const misdeal_plugin *plugin, const void *move);

/* Writes a legal move of the seat to move, each as likely as another; or for a null `random`, the
 * first. Returns false if there is none. Calls the plugin. */
bool misdeal_find_legal_move(misdeal_runner *runner, misdeal_stream *random, misdeal_move *move);

#endif
