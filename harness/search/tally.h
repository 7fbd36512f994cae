/* Coverage as workers gather it: in shared memory, to be added to the run's. */
#ifndef MISDEAL_SEARCH_TALLY_H
#define MISDEAL_SEARCH_TALLY_H

#include "search/coverage.h"

#include <stdatomic.h>

enum { MISDEAL_VERB_WORD_COUNT = 32, MISDEAL_VERB_WORD_MAX = 32 };

/* The first words of moves, which stand in for the verbs of a plugin that declares none. Processes
 * that share it agree on each word's place, so their counters can be added. */
typedef struct misdeal_verb_words {
    _Atomic uint16_t verbs[MISDEAL_VERB_WORD_COUNT]; /* as a classifier numbers them, or 0 */
    char words[MISDEAL_VERB_WORD_COUNT][MISDEAL_VERB_WORD_MAX];
} misdeal_verb_words;

/* Returns the words that a coverage has met. */
misdeal_verb_words *misdeal_coverage_words(misdeal_coverage *coverage);

/* Has a coverage use `words` from now on, which must outlive it. */
void misdeal_coverage_use_words(misdeal_coverage *coverage, misdeal_verb_words *words);

/* Gives a place to a word that a classifier has numbered `verb`, while there is room. */
void misdeal_coverage_note_word(misdeal_coverage *coverage, uint16_t verb, const char *word);

/* Returns which of the counters misdeal_coverage_note_try raises. */
size_t misdeal_coverage_try_counter(const misdeal_coverage *coverage, misdeal_move_class tried);

/* Returns empty coverage like `model` that stays shared with later children. */
misdeal_coverage *misdeal_coverage_share(const misdeal_coverage *model);

/* As misdeal_coverage_note_offer, for `count` moves. */
void misdeal_coverage_note_offers(misdeal_coverage *coverage, const misdeal_move_class *offered,
                                  uint32_t count);

/* Adds the counts of `part`, which is of the same plugin. */
void misdeal_coverage_add(misdeal_coverage *whole, const misdeal_coverage *part);

/* Returns the counters and stores how many there are, for moving counts between programs. */
uint64_t *misdeal_coverage_counters(misdeal_coverage *coverage, size_t *count);

#endif
