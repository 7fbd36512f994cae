/* The corpus of a fuzz run: a folder of small traces, which carries what one run learned into the
 * next. Each is named GAME-HASH.trace after its text. Other files there are read, and left alone.
 */
#ifndef MISDEAL_HARNESS_CORPUS_H
#define MISDEAL_HARNESS_CORPUS_H

#include <misdeal/harness/support.h>

/* A run writes up to this many traces, and a folder keeps up to this many of one game. */
enum { MISDEAL_CORPUS_RUN_MAX = 256, MISDEAL_CORPUS_MAX = 512 };

/* Returns whether `file` is named as a run names a trace of its corpus; if `game` is not null, a
 * trace of that game. */
bool misdeal_is_corpus_file(const char *file, const char *game);

/* Removes traces of `game` from a corpus that has too many. */
bool misdeal_corpus_trim(const char *folder, const char *game, misdeal_text *error);

#endif
