/* The engines that hand the search to a coverage-guided fuzzer. docs/engines.md is the manual. */
#ifndef MISDEAL_SEARCH_FUZZERS_ENGINES_H
#define MISDEAL_SEARCH_FUZZERS_ENGINES_H

#include "search/run.h"

/* As the `search` of a misdeal_engine. */
bool misdeal_fuzz_libfuzzer(misdeal_run *run, misdeal_text *error);
bool misdeal_fuzz_afl(misdeal_run *run, misdeal_text *error);

#endif
