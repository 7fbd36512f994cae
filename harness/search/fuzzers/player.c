/* Dealing an input's game, and making its moves under the referee. */
#include "search/fuzzers/player.h"
#include "run/options.h"

#include <stdlib.h>

misdeal_player *misdeal_player_new(const misdeal_plugin *plugin, const misdeal_terms *terms,
                                   bool (*tolerate)(const misdeal_fault *fault, void *context),
                                   void *context) {
    const misdeal_referee_settings refereeing = {.skipped = terms->skipped,
                                                 .sampling = true,
                                                 .timeout = terms->timeout,
                                                 .tolerate = tolerate,
                                                 .context = context};
    misdeal_player *player = misdeal_allocate(1, sizeof *player);
    player->terms = terms;
    player->runner = misdeal_runner_new(plugin, misdeal_history_share(plugin, terms->max_moves));
    player->runner->wants_events = true;
    player->referee = misdeal_referee_new(player->runner, &refereeing);
    player->classifier = misdeal_classifier_new(plugin);
    player->context = context;
    return player;
}

void misdeal_player_free(misdeal_player *player) {
    misdeal_history *history = player->runner->history;
    misdeal_referee_free(player->referee);
    misdeal_runner_free(player->runner);
    misdeal_history_free(history);
    misdeal_opening_clear(&player->opening);
    free(player->classifier);
    free(player);
}

static void draw_opening(misdeal_player *player, const misdeal_input_header *header) {
    const misdeal_plugin *plugin = player->runner->plugin;
    misdeal_opening *opening = &player->opening;
    misdeal_opening_unpack(player->terms->opening, player->terms->opening_size, opening);
    opening->seed = header->seed;
    opening->wishes = player->terms->wishes;
    const uint32_t rules = misdeal_opening_setup(opening, plugin).rules;
    for (size_t index = 0; index < MISDEAL_INPUT_WISH_COUNT; index++) {
        const uint16_t card = header->wishes[index];
        if (card >= 1 && card <= plugin->card_count &&
            plugin->game.cards[card - 1]->since <= rules) {
            misdeal_wishes_add_card(&opening->wishes, (misdeal_card_id)card);
        }
    }
    /* Should `draw` crash, the last game is not to blame. */
    misdeal_history_begin(player->runner->history, opening);
    misdeal_stream random = misdeal_stream_open(header->option_seed, "options");
    misdeal_draw_options(plugin, &random, opening);
}

static bool deal(misdeal_player *player, const misdeal_input *input) {
    misdeal_opening *opening = &player->opening;
    if (input->header.opening_size > 0) {
        misdeal_opening_unpack(input->opening, input->header.opening_size, opening);
        opening->seed = input->header.seed;
    } else {
        draw_opening(player, &input->header);
    }
    misdeal_input_error refusal;
    return misdeal_runner_open(player->runner, opening, &refusal);
}

typedef enum progress { GOES_ON, ENDED, BROKE_LAW } progress;

static progress make_move(misdeal_player *player, misdeal_gene gene, misdeal_fault *fault) {
    misdeal_runner *runner = player->runner;
    const uint64_t move_count = runner->move_count;
    const misdeal_seat seat = misdeal_to_move(runner->plugin, runner->state);
    misdeal_move move;
    if (seat == 0 || move_count >= player->terms->max_moves ||
        misdeal_is_over(runner->plugin, runner->state) ||
        !misdeal_gene_choose(gene, runner, &player->page, &move)) {
        return ENDED;
    }
    const misdeal_move_class class =
        misdeal_classifier_ask(player->classifier, runner->state, &move);
    if (player->moving != NULL && !player->moving(&move, class, player->context)) {
        return ENDED;
    }
    const bool held = misdeal_runner_play(player->runner, seat, &move, fault);
    if (player->moved != NULL && runner->move_count > move_count) {
        player->moved(class, player->context);
    }
    return held ? GOES_ON : BROKE_LAW;
}

bool misdeal_player_play(misdeal_player *player, const misdeal_input *input, misdeal_fault *fault) {
    if (!deal(player, input)) {
        return true;
    }
    progress game = misdeal_referee_begin(player->referee, false, fault) ? GOES_ON : BROKE_LAW;
    for (size_t index = 0; index < input->gene_count && game == GOES_ON; index++) {
        const misdeal_gene gene = misdeal_input_gene(input, index);
        for (uint32_t step = 0; step <= gene.extra && game == GOES_ON; step++) {
            game = make_move(player, misdeal_gene_after(gene, step), fault);
        }
    }
    /* Most laws are sampled. By ending an input somewhere, a fuzzer has them all checked there. */
    return game != BROKE_LAW && misdeal_referee_look_closely(player->referee, fault) &&
           misdeal_referee_finish(player->referee, fault);
}
