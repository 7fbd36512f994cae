/* Short texts for the messages and signatures of faults. All of these call the plugin. */
#ifndef MISDEAL_LAWS_WORDING_H
#define MISDEAL_LAWS_WORDING_H

#include <misdeal/harness/fault.h>

/* A text that is returned by value, and cut off if it is long. */
typedef struct laws_phrase {
    char text[512];
} laws_phrase;

/* Returns a move's text. */
laws_phrase laws_quote(const misdeal_plugin *plugin, const void *move);

/* Returns a move's first word. */
laws_phrase laws_verb(const misdeal_plugin *plugin, const void *move);

/* Returns "PATH is A, but B", where A is the path's value in `left` as `viewer` sees it. */
laws_phrase laws_contrast(const misdeal_plugin *plugin, const misdeal_path *path, const void *left,
                          const void *right, misdeal_seat viewer);

/* As laws_contrast, for values that have been read. */
laws_phrase laws_contrast_values(const misdeal_plugin *plugin, const misdeal_path *path,
                                 const misdeal_value *left, const misdeal_value *right);

/* Returns the card that is asking in `state`, or else the verb of `move`, which may be null. */
laws_phrase laws_asker_or_verb(const misdeal_plugin *plugin, const void *state, const void *move);

/* Returns the name of `card` if the card has rules of its own, and otherwise the verb of `move`.
 * A fault that shows with a card that is only a name would show with any other. */
laws_phrase laws_card_or_verb(const misdeal_plugin *plugin, misdeal_card_id card, const void *move);

#endif
