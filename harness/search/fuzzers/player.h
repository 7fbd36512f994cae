/* A player turns an input into a game. */
#ifndef MISDEAL_SEARCH_FUZZERS_PLAYER_H
#define MISDEAL_SEARCH_FUZZERS_PLAYER_H

#include "search/classifier.h"
#include "search/fuzzers/board.h"
#include "search/fuzzers/genes.h"

typedef struct misdeal_player {
    const misdeal_terms *terms;
    misdeal_runner *runner; /* with a history */
    misdeal_referee *referee;
    misdeal_classifier *classifier;
    misdeal_opening opening;
    misdeal_gene_page page;

    /* Optional, and the owner's to set. The first returns false to end the game before a move. */
    bool (*moving)(const misdeal_move *move, misdeal_move_class class, void *context);
    void (*moved)(misdeal_move_class class, void *context);
    void *context;
} misdeal_player;

/* Returns a player. `plugin` and `terms` must outlive it. `tolerate` may be null; it is as in
 * misdeal_referee_settings, and gets `context`, as the player's own callbacks do. */
misdeal_player *misdeal_player_new(const misdeal_plugin *plugin, const misdeal_terms *terms,
                                   bool (*tolerate)(const misdeal_fault *fault, void *context),
                                   void *context);

/* Frees the player and its history. */
void misdeal_player_free(misdeal_player *player);

/* Plays an input, and leaves its game in the history. Returns false if that broke a law.
 * Calls the plugin. */
bool misdeal_player_play(misdeal_player *player, const misdeal_input *input, misdeal_fault *fault);

#endif
