/* Telling what a move is about, quickly, whether or not the plugin says. */
#ifndef MISDEAL_SEARCH_CLASSIFIER_H
#define MISDEAL_SEARCH_CLASSIFIER_H

#include "search/coverage.h"

typedef struct misdeal_classifier misdeal_classifier;

/* Returns a classifier, to free(). `plugin` must outlive it. */
misdeal_classifier *misdeal_classifier_new(const misdeal_plugin *plugin);

/* Has the classifier tell `coverage` the names of the verbs that the plugin does not declare. */
void misdeal_classifier_tell_words(misdeal_classifier *classifier, misdeal_coverage *coverage);

/* As misdeal_classify, but a plugin without `classify` or verbs gets verbs too, from the first word
 * of each move. If it declares none, their numbers are arbitrary. Calls the plugin. */
misdeal_move_class misdeal_classifier_ask(misdeal_classifier *classifier, const void *state,
                                          const void *move);

/* As misdeal_classifier_ask, for `count` moves that lie side by side. */
void misdeal_classifier_ask_all(misdeal_classifier *classifier, const void *state,
                                const unsigned char *moves, uint32_t count,
                                misdeal_move_class *classes);

/* Returns a move's kind: its whole class as one number. */
static inline uint64_t misdeal_kind_of(misdeal_move_class class) {
    return (uint64_t) class.decision << 48U | (uint64_t) class.verb << 32U |
           (uint64_t) class.source << 16U | class.card;
}

#endif
