/* What misdeal's own engines know of a run, beyond what every engine does. */
#ifndef MISDEAL_SEARCH_RUN_H
#define MISDEAL_SEARCH_RUN_H

#include <misdeal/harness/fuzz.h>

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
