/* A style: one seat's way of choosing moves for a stretch of a game. Any one style is lopsided,
 * which is how games get to where even-handed play never does.
 *
 * Most lopsided play is merely idle: it passes, or buys before it has money. So a style's manner,
 * the part that names no card, is inherited from games that showed something new. Over a run, the
 * manners that get things done in this game take over, and are tried with ever other cards. */
#ifndef MISDEAL_SEARCH_STYLE_H
#define MISDEAL_SEARCH_STYLE_H

#include "search/features.h"
#include "trace/opening.h"

enum { MISDEAL_URGE_COUNT = 32 };

/* What a move does its verb to. */
typedef enum misdeal_object {
    MISDEAL_NO_CARD,
    MISDEAL_ANY_CARD,
    MISDEAL_WISHED_CARD,
    MISDEAL_OBJECT_COUNT
} misdeal_object;

/* Weights are kept as powers of two. All zero plays every move alike. */
typedef struct misdeal_manner {
    int8_t urges[MISDEAL_URGE_COUNT][MISDEAL_OBJECT_COUNT]; /* by verb */
    bool verbs_by_decision; /* a verb has urges of its own in each decision */
    /* The tables, from 1, that cards and whole moves are hashed into for further weights. */
    uint8_t card_tastes, move_tastes;
    bool cards_by_verb; /* a card has a weight of its own with each verb */
    uint8_t curiosity;  /* 0 to 2: how much less a kind of move weighs for having been played */
    uint8_t bot_lapses; /* of 16 moves, how many the bot leaves to the weights */
    uint16_t bot;       /* from 1, or 0 */
} misdeal_manner;

typedef struct misdeal_style {
    misdeal_manner manner;
    uint64_t salt; /* for hashing cards and moves */
} misdeal_style;

/* Returns a style that owes nothing to any other. */
misdeal_style misdeal_style_draw(const misdeal_plugin *plugin, misdeal_stream *random);

/* Returns a style with other tastes than `parent`, and its manner but for a few changes. */
misdeal_style misdeal_style_inherit(const misdeal_plugin *plugin, const misdeal_style *parent,
                                    misdeal_stream *random);

/* Moves to choose from, side by side, with the class of each. */
typedef struct misdeal_candidates {
    const misdeal_move_class *classes;
    const unsigned char *moves;
    size_t move_size;
    uint32_t count;
} misdeal_candidates;

/* Writes each candidate's weight, which is above 0. */
void misdeal_style_weigh(const misdeal_style *style, const misdeal_levels *levels,
                         const misdeal_wishes *wishes, misdeal_candidates candidates,
                         float *weights);

#endif
