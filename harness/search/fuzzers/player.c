/* Playing an input: dealing its game, and making the moves of its genes under the referee.
 *
 * A gene's key gives every move a rank, by hashing the two together, and the best legal move is
 * made. For a random key each legal move is as likely as another. */
#include "search/fuzzers/player.h"
#include "process/process.h"
#include "run/bots.h"
#include "run/options.h"

#include <stdlib.h>

/* ---- Genes ---- */

/* It takes about as many tries as there are moves to find the key for one. */
enum { FINDABLE_MOVE_MAX = 1 << 18, TRY_MAX = 1 << 24 };

static bool is_accepted(misdeal_seat seat, const void *move, void *runner) {
    return misdeal_runner_validate(runner, seat, move, NULL);
}

/* Returns the length of the whole list. The runner knows which candidate a crash is over. */
static uint64_t read_page(const misdeal_runner *runner, uint64_t first, misdeal_gene_page *page) {
    const misdeal_page wanted = {first, MISDEAL_GENE_PAGE, page->moves, 0};
    const uint64_t total = misdeal_has_candidates(runner->plugin)
                               ? misdeal_list_accepted(runner->plugin, runner->state, wanted,
                                                       is_accepted, (void *)runner)
                               : misdeal_call_list(runner->plugin, runner->state, first,
                                                   page->moves, MISDEAL_GENE_PAGE);
    const uint64_t left = total > first ? total - first : 0;
    page->count = left < MISDEAL_GENE_PAGE ? (uint32_t)left : MISDEAL_GENE_PAGE;
    return total;
}

static uint64_t page_start(uint64_t key, uint64_t total) {
    return misdeal_mix(key) % ((total - 1) / MISDEAL_GENE_PAGE + 1) * MISDEAL_GENE_PAGE;
}

static const unsigned char *best_move(const misdeal_gene_page *page, size_t size, uint64_t key) {
    const unsigned char *best = page->moves;
    uint64_t best_rank = 0;
    for (size_t index = 0; index < page->count && page->count > 1; index++) {
        const unsigned char *move = page->moves + index * size;
        const uint64_t rank = misdeal_mix(misdeal_hash_bytes(move, size) + key);
        if (rank > best_rank) {
            best = move;
            best_rank = rank;
        }
    }
    return best;
}

bool misdeal_gene_choose(misdeal_gene gene, misdeal_runner *runner, misdeal_gene_page *page,
                         misdeal_move *move) {
    const misdeal_plugin *plugin = runner->plugin;
    const uint64_t key = gene.key;
    page->count = 0;
    if (gene.way % MISDEAL_WAY_COUNT == MISDEAL_BY_BOT && plugin->bot_count > 0) {
        const misdeal_bot *bot = &plugin->game.bots[gene.bot % plugin->bot_count];
        misdeal_stream random = {.key = misdeal_mix(key)};
        misdeal_fault refusal;
        if (misdeal_bot_choose(runner, bot, &random, move, &refusal)) {
            return true;
        }
    }
    const uint64_t total = read_page(runner, 0, page);
    if (total > MISDEAL_GENE_PAGE) {
        read_page(runner, page_start(key, total), page);
    }
    if (page->count == 0) {
        return false;
    }
    memcpy(move->bytes, best_move(page, plugin->game.move_size, key), plugin->game.move_size);
    return true;
}

static bool is_on_page(const misdeal_gene_page *page, size_t size, const misdeal_move *move) {
    for (size_t index = 0; index < page->count; index++) {
        if (memcmp(page->moves + index * size, move->bytes, size) == 0) {
            return true;
        }
    }
    return false;
}

bool misdeal_gene_find(const misdeal_runner *runner, const misdeal_move *move,
                       misdeal_gene_page *page, misdeal_gene *gene) {
    const size_t size = runner->plugin->game.move_size;
    const uint64_t total = read_page(runner, 0, page);
    uint64_t first = 0;
    while (!is_on_page(page, size, move)) {
        first += MISDEAL_GENE_PAGE;
        if (first >= total || total > FINDABLE_MOVE_MAX) {
            return false;
        }
        read_page(runner, first, page);
    }
    /* Starting somewhere else each time gives the genes of one game different second choices. */
    const uint32_t start = (uint32_t)misdeal_mix(runner->move_count + runner->opening->seed);
    for (uint32_t tries = 0; tries < TRY_MAX; tries++) {
        *gene = (misdeal_gene){.key = start + tries};
        if (page_start(gene->key, total) == first &&
            memcmp(best_move(page, size, gene->key), move->bytes, size) == 0) {
            return true;
        }
    }
    return false;
}

/* ---- The player ---- */

misdeal_input_player *
misdeal_input_player_new(const misdeal_plugin *plugin, const misdeal_play_settings *settings,
                         bool (*tolerate)(const misdeal_fault *fault, void *context),
                         void *context) {
    const misdeal_referee_settings refereeing = {.skipped = settings->skipped,
                                                 .sampling = true,
                                                 .timeout = settings->timeout,
                                                 .tolerate = tolerate,
                                                 .context = context};
    misdeal_input_player *player = misdeal_allocate(1, sizeof *player);
    player->settings = settings;
    player->runner = misdeal_runner_new(plugin, misdeal_history_share(plugin, settings->max_moves));
    player->runner->wants_events = true;
    player->referee = misdeal_referee_new(player->runner, &refereeing);
    player->classifier = misdeal_classifier_new(plugin);
    player->context = context;
    return player;
}

void misdeal_input_player_free(misdeal_input_player *player) {
    misdeal_history *history = player->runner->history;
    misdeal_referee_free(player->referee);
    misdeal_runner_free(player->runner);
    misdeal_history_free(history);
    misdeal_opening_clear(&player->opening);
    free(player->classifier);
    free(player);
}

static void draw_opening(misdeal_input_player *player, const misdeal_input_header *header) {
    const misdeal_plugin *plugin = player->runner->plugin;
    misdeal_opening *opening = &player->opening;
    misdeal_opening_unpack(player->settings->opening, player->settings->opening_size, opening);
    opening->seed = header->seed;
    opening->wishes = player->settings->wishes;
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

static bool deal(misdeal_input_player *player, const misdeal_input *input) {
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

static bool next_in_input(void *context, misdeal_runner *runner, misdeal_seated_move *next,
                          misdeal_fault *fault) {
    (void)fault;
    misdeal_input_player *player = context;
    if (next->seat == 0 || player->gene_index == player->input->gene_count) {
        return false;
    }
    const misdeal_gene gene = misdeal_gene_after(
        misdeal_input_gene(player->input, player->gene_index), player->gene_step);
    player->gene_step++;
    if (gene.extra == 0) {
        player->gene_index++;
        player->gene_step = 0;
    }
    if (!misdeal_gene_choose(gene, runner, &player->page, &next->move)) {
        return false;
    }
    player->class = misdeal_classifier_ask(player->classifier, runner->state, &next->move);
    return player->moving == NULL || player->moving(&next->move, player->class, player->context);
}

static bool tell_owner(void *context, misdeal_runner *runner, const misdeal_seated_move *made,
                       bool held) {
    (void)runner, (void)made, (void)held;
    const misdeal_input_player *player = context;
    if (player->moved != NULL) {
        player->moved(player->class, player->context);
    }
    return true;
}

bool misdeal_input_player_play(misdeal_input_player *player, const misdeal_input *input,
                               misdeal_fault *fault) {
    if (!deal(player, input)) {
        return true;
    }
    player->input = input;
    player->gene_index = 0;
    player->gene_step = 0;
    const misdeal_move_source source = {next_in_input, tell_owner, player};
    /* Most laws are sampled. By ending an input somewhere, a fuzzer has them all checked there. */
    return misdeal_referee_begin(player->referee, false, fault) &&
           misdeal_runner_run(player->runner, &source, player->settings->max_moves, fault) &&
           misdeal_referee_check_all(player->referee, fault) &&
           misdeal_referee_check_way_on(player->referee, fault) &&
           misdeal_referee_finish(player->referee, fault);
}
