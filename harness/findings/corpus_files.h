/* The corpus of a fuzz run: a folder of small traces, which carries what one run learned into the
 * next. Each is named GAME-HASH.trace after its text. Other files there are read, and left alone.
 */
#ifndef MISDEAL_FINDINGS_CORPUS_FILES_H
#define MISDEAL_FINDINGS_CORPUS_FILES_H

#include "base/base.h"

/* A run writes up to this many traces, and a folder keeps up to this many of one game. */
enum { MISDEAL_CORPUS_RUN_MAX = 256, MISDEAL_CORPUS_MAX = 2048 };

/* Returns whether `file` is a trace that a run wrote into its corpus, and unchanged since; if
 * `game` is not null, one of that game. */
bool misdeal_is_corpus_file(const char *file, const char *game);

/* Copies such files into the corpus in `folder`, which is made if need be. Then removes those that
 * are too many, and stores how many are left. */
bool misdeal_corpus_join(const char *const *files, size_t count, const char *folder,
                         size_t *kept_count, misdeal_text *error);

#endif
