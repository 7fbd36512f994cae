/* A fuzzer's corpus, made from traces when a run begins and turned into traces when it ends. */
#ifndef MISDEAL_SEARCH_FUZZERS_SEEDS_H
#define MISDEAL_SEARCH_FUZZERS_SEEDS_H

#include "search/fuzzers/board.h"
#include "search/lessons.h"

/* Writes an input for each lesson of the search, and a few new deals, into `folder`. Isolated. */
bool misdeal_seeds_write(const misdeal_search *search, const char *folder, misdeal_text *error);

/* Puts the game of each input in `folder` on the search's shelf. Isolated. */
void misdeal_seeds_harvest(misdeal_search *search, const misdeal_terms *terms, const char *folder);

#endif
