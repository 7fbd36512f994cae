/* Joining what several fuzz runs left in their folders: findings, corpora and summaries. */
#ifndef MISDEAL_FRONT_MERGE_H
#define MISDEAL_FRONT_MERGE_H

#include "findings/findings.h"
#include "front/runs/summary.h"

typedef struct front_merge front_merge;

typedef struct front_merge_listener {
    /* These hear of what has been written. */
    void (*finding)(const misdeal_finding *finding, void *context);
    void (*summary)(const json_t *summary, const char *folder, void *context);
    void (*corpus)(const char *folder, size_t trace_count, void *context);
    /* Hears of all that is left out: as an error if it could not be used, or else as a warning. */
    void (*problem)(bool is_error, const char *message, void *context);
    void *context;
} front_merge_listener;

/* Returns a merge of nothing, into `folder`. Both arguments must outlive it. */
front_merge *front_merge_new(const char *folder, const front_merge_listener *listener);

void front_merge_free(front_merge *merge);

/* Takes in all that can be used below `folder`, and returns how many files that is. What lies in
 * the merge's own folder is left out, unless that is `folder`. */
size_t front_merge_add(front_merge *merge, const char *folder);

/* Writes the shortest finding of each signature and one summary; for several games, into a
 * subfolder for each. Corpora go to the subfolder `corpus`, unless there is nothing else. */
bool front_merge_write(front_merge *merge, misdeal_text *error);

#endif
