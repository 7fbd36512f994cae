/* From genes to moves and from packed bytes to openings, and back. */
#ifndef MISDEAL_SEARCH_FUZZERS_GENES_H
#define MISDEAL_SEARCH_FUZZERS_GENES_H

#include "run/runner.h"

#include "fuzz/input.h"

/* A gene chooses among this many moves. In a longer list it first chooses the page. */
enum { MISDEAL_GENE_PAGE = 64 };

/* The moves that a gene chose among. */
typedef struct misdeal_gene_page {
    uint32_t count;
    _Alignas(8) unsigned char moves[MISDEAL_GENE_PAGE * MISDEAL_MOVE_SIZE_MAX];
} misdeal_gene_page;

/* Writes the first move of `gene` in the table's position. Returns false if no move is listed.
 * Calls the plugin. */
bool misdeal_gene_choose(misdeal_gene gene, misdeal_runner *runner, misdeal_gene_page *page,
                         misdeal_move *move);

/* Finds a gene for `move`. Fails if that is not listed, or the list is vast. Calls the plugin. */
bool misdeal_gene_find(const misdeal_runner *runner, const misdeal_move *move,
                       misdeal_gene_page *page, misdeal_gene *gene);

#endif
