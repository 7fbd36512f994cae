/* Joining what several fuzz runs left in their folders: findings, corpora and summaries. */
#ifndef MISDEAL_FRONT_MERGING_H
#define MISDEAL_FRONT_MERGING_H

#include "front/summary.h"

typedef struct front_merge front_merge;

/* Returns a merge of nothing, into `folder`, which must outlive it. */
front_merge *front_merge_new(const char *folder);

void front_merge_free(front_merge *merge);

/* Takes in all that is below `folder`, and stores how many files that is. What lies in the merge's
 * own folder is left out, unless that is `folder`. Fails if something cannot be read, after taking
 * in the rest. */
bool front_merge_add(front_merge *merge, const char *folder, size_t *file_count,
                     misdeal_text *error);

/* Hears of each game that has been written. */
typedef struct front_merge_listener {
    void (*finding)(const misdeal_finding *finding, void *context);
    void (*summary)(const json_t *summary, const char *folder, void *context);
    void (*corpus)(const char *folder, size_t trace_count, void *context);
    void *context;
} front_merge_listener;

/* Writes the shortest finding of each signature and one summary; for several games, into a
 * subfolder for each. Corpora go to the subfolder `corpus`, unless there is nothing else. */
bool front_merge_write(const front_merge *merge, const front_merge_listener *listener,
                       misdeal_text *error);

#endif
