/* A campaign: a fuzzer's jobs at work for a run, in a temporary folder. */
#ifndef MISDEAL_SEARCH_FUZZERS_CAMPAIGN_H
#define MISDEAL_SEARCH_FUZZERS_CAMPAIGN_H

#include "search/fuzzers/board.h"
#include "search/fuzzers/fuzzers.h"

typedef struct misdeal_campaign {
    misdeal_run *run;
    const misdeal_fuzzer *fuzzer;
    misdeal_parts parts;
    char *folder;
    misdeal_board *board;
    misdeal_stream seeds; /* for the fuzzer, a new one each time that a job starts */
    misdeal_program jobs[MISDEAL_FUZZ_JOB_MAX];
    /* What the run has been told of. */
    double cpu_seconds;
    uint64_t moves;
} misdeal_campaign;

/* Keeps the jobs going until the run ends, and gives it what they find. Fails if the fuzzer dies,
 * or a file cannot be written. No job is left running. */
bool misdeal_campaign_conduct(misdeal_campaign *campaign, misdeal_text *error);

#endif
