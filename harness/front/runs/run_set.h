/* The fuzz runs of one game that a merge has met, each of them once. */
#ifndef MISDEAL_FRONT_RUN_SET_H
#define MISDEAL_FRONT_RUN_SET_H

#include "front/runs/summary.h"

/* A set is a JSON value, to release with json_decref. */

/* Returns a set of no runs. */
json_t *front_run_set_new(void);

/* Adds the run that `summary` tells of, or all the runs of a merge. It was read from `folder`. */
void front_run_set_add(json_t *set, const json_t *summary, const char *folder);

/* Returns the summary of the run that was itself written to `folder`, which now holds `summary`,
 * or null if only merges were. */
json_t *front_own_run(const json_t *summary, const char *folder);

/* Adds what front_own_run gave for the merge's own folder. Later merges there will keep it too. */
void front_run_set_add_own(json_t *set, const json_t *summary);

/* Returns the joined summary. Writes to `error` if some runs had to be left out of it. */
json_t *front_run_set_join(const json_t *set, const char *game, misdeal_text *error);

/* Writes `joined` to `folder`, and beside it the summary of each of its runs. */
bool front_run_set_write(const json_t *set, const json_t *joined, const char *folder,
                         misdeal_text *error);

#endif
