/* A batch, as the parent sees it: a worker, and all that it has sent. */
#ifndef MISDEAL_SEARCH_BATCH_H
#define MISDEAL_SEARCH_BATCH_H

#include "search/search.h"

/* A copy of a worker's message. */
typedef struct misdeal_letter {
    misdeal_worker_message kind;
    void *bytes;
} misdeal_letter;

typedef struct misdeal_batch {
    misdeal_task task;
    double timeout;
    misdeal_child *child; /* null once the worker has ended */
    misdeal_fault *death; /* how it died, or null */
    misdeal_letter *letters;
    size_t letter_count;
    size_t letter_capacity;
} misdeal_batch;

/* Starts a worker on `span`. Returns null if the system refuses. */
misdeal_batch *misdeal_batch_start(misdeal_search *search, misdeal_span span, double timeout,
                                   misdeal_text *error);

/* Takes note of what misdeal_children_wait said of the batch's worker. */
void misdeal_batch_hear(misdeal_batch *batch, misdeal_child_news news,
                        const misdeal_message *message);

/* Kills the worker if it still runs. What it has done so far stays. */
void misdeal_batch_halt(misdeal_batch *batch);

/* Adds what a finished batch learned to its search and its run. Returns the games that it left
 * unplayed. */
misdeal_span misdeal_batch_merge(misdeal_batch *batch);

/* Halts the batch and frees it. */
void misdeal_batch_free(misdeal_batch *batch);

#endif
