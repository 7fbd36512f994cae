/* Choosing the moves of fresh games. Each seat of each game has lopsided tastes of its own, which
 * reach positions that even-handed play never does. */
#ifndef MISDEAL_TOOLS_DIFF_TASTES_H
#define MISDEAL_TOOLS_DIFF_TASTES_H

#include "tools/diff/player.h"

enum { DIFF_HABIT_COUNT = 1 << 14 };

/* How often each kind of move has been made, by its hash. */
typedef struct diff_habits {
    uint32_t counts[DIFF_HABIT_COUNT];
} diff_habits;

typedef struct diff_tastes {
    uint64_t salt;
    /* How many doublings of weight lie between the least and the best liked. */
    uint32_t verb_spread, card_spread, move_spread;
    bool is_curious;        /* a kind of move weighs less the more it has been made */
    const misdeal_bot *bot; /* may be null */
    uint32_t bot_lapses;    /* of 16 moves, how many the bot leaves to the tastes */
    misdeal_wishes wishes;  /* moves of these cards weigh more */
} diff_tastes;

/* Draws tastes, and adds the cards that their bot needs to `wishes`. */
diff_tastes diff_tastes_draw(const misdeal_plugin *plugin, misdeal_stream *random,
                             misdeal_wishes *wishes);

/* Chooses a move for the seat to move. Returns false if it has none. Calls the plugin. */
bool diff_tastes_choose(const diff_tastes *tastes, diff_habits *habits, diff_player *player,
                        misdeal_stream *random, misdeal_move *move);

#endif
