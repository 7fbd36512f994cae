/* A style: one seat's way of choosing moves for a stretch of a game. Any one style is lopsided,
 * which is how games get to where even-handed play never does. */
#ifndef MISDEAL_SEARCH_STYLE_H
#define MISDEAL_SEARCH_STYLE_H

#include "search/features.h"

#include <misdeal/harness/opening.h>

enum { MISDEAL_TASTE_COUNT = 16 };

typedef struct misdeal_style {
    uint64_t salt;
    /* A verb, a card or a whole move is hashed to one of these weights. Null weighs all alike. */
    const float *verb_tastes, *card_tastes, *move_tastes;
    bool verbs_by_decision; /* a verb has a weight of its own in each decision */
    bool cards_by_verb;     /* and a card with each verb */
    bool curious;           /* a kind of move weighs less the more it has been played */
    bool focused;           /* moves of the wished-for cards weigh more */
    const misdeal_bot *bot; /* may be null */
    uint32_t bot_lapses;    /* of 16 moves, how many the bot leaves to the weights */
} misdeal_style;

/* Returns the style that `seed` stands for. */
misdeal_style misdeal_style_of(const misdeal_plugin *plugin, uint64_t seed);

/* Returns a move's weight, which is above 0. */
float misdeal_style_weigh(const misdeal_style *style, const misdeal_levels *levels,
                          const misdeal_wishes *wishes, misdeal_move_class class, const void *move,
                          size_t move_size);

#endif
