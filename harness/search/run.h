/* A fuzz run, as its engine sees it. */
#ifndef MISDEAL_SEARCH_RUN_H
#define MISDEAL_SEARCH_RUN_H

#include "search/fuzz.h"

struct misdeal_run {
    misdeal_fuzz_settings settings;
    bool max_moves_given;
    bool drops_findings; /* the run is only after the games that it keeps */
    misdeal_fuzz_result *result;
    bool coverage_may_differ; /* from what the totals say of it */
    double start;             /* on the wall clock, moved on by the time that does not count */
    double history_period;    /* seconds from one point of the history to the next */
    size_t history_capacity;
};

/* Readies a run: checks the settings, and replays the known findings. Always fills in `result`. */
bool misdeal_run_begin(misdeal_run *run, const misdeal_fuzz_settings *settings,
                       misdeal_fuzz_result *result, misdeal_text *error);

/* Brings the totals and the history up to date for the last time. */
void misdeal_run_end(misdeal_run *run);

/* Returns the run's settings, with the defaults filled in. `seconds` and `games` may still be 0. */
const misdeal_fuzz_settings *misdeal_run_settings(const misdeal_run *run);

/* Shows progress, and returns false once a limit is reached or a signal asks to stop.
 * Call it a few times a second. */
bool misdeal_run_goes_on(misdeal_run *run);

/* Adds to the totals. Do so before adding a finding, which is stamped with their CPU seconds. */
void misdeal_run_count(misdeal_run *run, uint64_t games, uint64_t moves, double cpu_seconds);

/* As misdeal_findings_add. After false the engine must give up, with that error. Isolated. */
bool misdeal_run_add_finding(misdeal_run *run, const char *trace, const misdeal_fault *seen,
                             misdeal_text *error);

/* Returns the run's coverage, to add to. */
misdeal_coverage *misdeal_run_coverage(misdeal_run *run);

/* Adds to the coverage, but not to the totals, what the traces in `text` reach. Isolated. */
void misdeal_run_cover(misdeal_run *run, const char *text, size_t length);

/* Tells the user of something that does not end the run. */
MISDEAL_PRINTF(2, 3) void misdeal_run_warn(misdeal_run *run, const char *format, ...);

/* Shows progress, and returns whether the time is up or a signal asks to stop. */
bool misdeal_run_is_interrupted(misdeal_run *run);

/* Returns whether the run was to end once all is reached, and it is. */
bool misdeal_run_is_covered(const misdeal_run *run);

/* Returns whether the run was to end at its first finding, and has one. */
bool misdeal_run_has_first(const misdeal_run *run);

/* Returns how many games are this shard's, or UINT64_MAX if there is no limit. */
uint64_t misdeal_run_game_limit(const misdeal_run *run);

/* The engines. */
bool misdeal_fuzz_swarm(misdeal_run *run, misdeal_text *error);
bool misdeal_fuzz_uniform(misdeal_run *run, misdeal_text *error);

#endif
