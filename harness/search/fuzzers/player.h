/* Inputs and games. An input is the bytes that an external fuzzer mutates: an opening, and genes
 * that each choose some moves. player.c plays one, and seeds.c converts many, both ways. */
#ifndef MISDEAL_SEARCH_FUZZERS_PLAYER_H
#define MISDEAL_SEARCH_FUZZERS_PLAYER_H

#include "fuzz/input.h"
#include "run/runner.h"
#include "search/classifier.h"
#include "search/corpus.h"
#include "search/fuzzers/status.h"

/* ---- Genes ---- */

/* A gene chooses among this many moves. In a longer list it first chooses the page. */
enum { MISDEAL_GENE_PAGE = 64 };

/* The moves that a gene chose among. */
typedef struct misdeal_gene_page {
    uint32_t count;
    _Alignas(8) unsigned char moves[MISDEAL_GENE_PAGE * MISDEAL_MOVE_SIZE_MAX];
} misdeal_gene_page;

/* Writes the first move of `gene` in the runner's position. Returns false if no move is listed.
 * Calls the plugin. */
bool misdeal_gene_choose(misdeal_gene gene, misdeal_runner *runner, misdeal_gene_page *page,
                         misdeal_move *move);

/* Finds a gene for `move`. Fails if that is not listed, or the list is vast. Calls the plugin. */
bool misdeal_gene_find(const misdeal_runner *runner, const misdeal_move *move,
                       misdeal_gene_page *page, misdeal_gene *gene);

/* ---- Playing an input ---- */

typedef struct misdeal_input_player {
    const misdeal_play_settings *settings;
    misdeal_runner *runner; /* with a history */
    misdeal_referee *referee;
    misdeal_classifier *classifier;
    misdeal_opening opening;
    misdeal_gene_page page;

    /* The input in play, the gene that is next, and how many of its moves are made. */
    const misdeal_input *input;
    size_t gene_index;
    uint32_t gene_step;
    misdeal_move_class class; /* of the move in hand */

    /* Optional, and the owner's to set. The first returns false to end the game before a move. */
    bool (*moving)(const misdeal_move *move, misdeal_move_class class, void *context);
    void (*moved)(misdeal_move_class class, void *context);
    void *context;
} misdeal_input_player;

/* Returns a player. `plugin` and `settings` must outlive it. `tolerate` may be null; it is as in
 * misdeal_referee_settings, and gets `context`, as the player's own callbacks do. */
misdeal_input_player *
misdeal_input_player_new(const misdeal_plugin *plugin, const misdeal_play_settings *settings,
                         bool (*tolerate)(const misdeal_fault *fault, void *context),
                         void *context);

/* Frees the player and its history. */
void misdeal_input_player_free(misdeal_input_player *player);

/* Plays an input, and leaves its game in the history. Returns false if that broke a law.
 * Calls the plugin. */
bool misdeal_input_player_play(misdeal_input_player *player, const misdeal_input *input,
                               misdeal_fault *fault);

/* ---- Converting ---- */

/* Writes an input for each of the games, and a few new deals, into `folder`. Isolated. */
bool misdeal_seeds_write(const misdeal_fuzz_settings *settings, const misdeal_seed_inputs *inputs,
                         const char *folder, misdeal_text *error);

/* Adds the game of each input in `folder` to `corpus`. Isolated. */
void misdeal_inputs_import(const misdeal_plugin *plugin, const misdeal_play_settings *settings,
                           const char *folder, misdeal_corpus *corpus);

#endif
