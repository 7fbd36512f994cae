/* A key gives every move a rank, by hashing the two together, and the best legal move is made.
 * For a random key each legal move is as likely as another. */
#include "search/engines/genes.h"

#include <misdeal/harness/process.h>

/* It takes about as many tries as there are moves to find the key for one. */
enum { FINDABLE_MOVE_MAX = 1 << 18, TRY_MAX = 1 << 24 };

/* Returns the length of the whole list. */
static uint64_t read_page(const misdeal_table *table, uint64_t first, misdeal_gene_page *page) {
    misdeal_beat("list");
    const uint64_t total =
        misdeal_list(table->plugin, table->state, first, page->moves, MISDEAL_GENE_PAGE);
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

bool misdeal_gene_choose(misdeal_gene gene, misdeal_table *table, misdeal_gene_page *page,
                         misdeal_move *move) {
    const misdeal_plugin *plugin = table->plugin;
    const uint64_t key = gene.key;
    page->count = 0;
    if (gene.way % MISDEAL_WAY_COUNT == MISDEAL_BY_BOT && plugin->bot_count > 0) {
        const misdeal_bot *bot = &plugin->game.bots[gene.bot % plugin->bot_count];
        misdeal_stream random = {.key = misdeal_mix(key)};
        misdeal_fault refusal;
        if (misdeal_table_choose(table, bot, &random, move, &refusal)) {
            return true;
        }
    }
    const uint64_t total = read_page(table, 0, page);
    if (total > MISDEAL_GENE_PAGE) {
        read_page(table, page_start(key, total), page);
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

bool misdeal_gene_find(const misdeal_table *table, const misdeal_move *move,
                       misdeal_gene_page *page, misdeal_gene *gene) {
    const size_t size = table->plugin->game.move_size;
    const uint64_t total = read_page(table, 0, page);
    uint64_t first = 0;
    while (!is_on_page(page, size, move)) {
        first += MISDEAL_GENE_PAGE;
        if (first >= total || total > FINDABLE_MOVE_MAX) {
            return false;
        }
        read_page(table, first, page);
    }
    /* Starting somewhere else each time gives the genes of one game different second choices. */
    const uint32_t start = (uint32_t)misdeal_mix(table->move_count + table->opening->seed);
    for (uint32_t tries = 0; tries < TRY_MAX; tries++) {
        *gene = (misdeal_gene){.key = start + tries};
        if (page_start(gene->key, total) == first &&
            memcmp(best_move(page, size, gene->key), move->bytes, size) == 0) {
            return true;
        }
    }
    return false;
}

/* ---- Openings ---- */

/* After this come the names and values of the options and then of the `set` lines, with NULs. */
typedef struct packed_head {
    uint32_t rules;
    uint32_t exact;
    uint32_t option_count;
} packed_head;

static void pack_list(const misdeal_assignments *list, FILE *stream) {
    for (size_t index = 0; index < list->count; index++) {
        fprintf(stream, "%s%c%s%c", list->items[index].name, 0, list->items[index].value, 0);
    }
}

void misdeal_opening_pack(const misdeal_opening *opening, FILE *stream) {
    const packed_head head = {opening->rules, opening->exact, (uint32_t)opening->options.count};
    fwrite(&head, sizeof head, 1, stream);
    pack_list(&opening->options, stream);
    pack_list(&opening->sets, stream);
}

void misdeal_opening_unpack(const uint8_t *bytes, size_t size, misdeal_opening *opening) {
    packed_head head;
    if (size < sizeof head) {
        return;
    }
    memcpy(&head, bytes, sizeof head);
    opening->rules = head.rules;
    opening->exact = head.exact != 0;
    const char *name = NULL;
    const char *text = (const char *)bytes + sizeof head;
    const char *const end = (const char *)bytes + size;
    for (; memchr(text, '\0', (size_t)(end - text)) != NULL; text += strlen(text) + 1) {
        if (name != NULL) {
            const bool is_option = opening->options.count < head.option_count;
            misdeal_assignments_add(is_option ? &opening->options : &opening->sets, name, text, 0);
        }
        name = name == NULL ? text : NULL;
    }
}
