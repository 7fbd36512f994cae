/* Lessons: traces in files, read into games that a search can follow. */
#ifndef MISDEAL_SEARCH_LESSONS_H
#define MISDEAL_SEARCH_LESSONS_H

#include "search/search.h"

/* Reads the run's `from` and its corpus into the search's lessons. Fails if one of `from` cannot be
 * used, or they hold no game. Isolated. */
bool misdeal_lessons_read(misdeal_search *search, misdeal_text *error);

/* Replaces the corpus that was read by the games on the shelf that show most. Isolated. */
bool misdeal_corpus_write(const misdeal_search *search, misdeal_text *error);

#endif
