/* A key gives every move a rank, by hashing the two together, and the best legal move is made.
 * For a random key each legal move is as likely as another. */
#include "search/fuzzers/genes.h"
#include "process/process.h"
#include "run/bots.h"

/* It takes about as many tries as there are moves to find the key for one. */
enum { FINDABLE_MOVE_MAX = 1 << 18, TRY_MAX = 1 << 24 };

/* Returns the length of the whole list. */
static uint64_t read_page(const misdeal_runner *runner, uint64_t first, misdeal_gene_page *page) {
    misdeal_beat("list");
    const uint64_t total =
        misdeal_call_list(runner->plugin, runner->state, first, page->moves, MISDEAL_GENE_PAGE);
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
