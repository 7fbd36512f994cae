/* The bytes that libFuzzer and AFL++ mutate, and how they stand for a game.
 *
 *     header | opening (optional) | genes, each one move or a run of moves
 *
 * Any bytes are a legal game. Inputs are scratch: what is kept is traces.
 * This header needs no library, since the mutator is loaded into afl-fuzz on its own. */
#ifndef MISDEAL_FUZZ_INPUT_H
#define MISDEAL_FUZZ_INPUT_H

#include <misdeal/plugin/random.h>
#include <string.h>

enum { MISDEAL_INPUT_SIZE_MAX = 1 << 18, MISDEAL_INPUT_WISH_COUNT = 4 };

typedef struct misdeal_input_header {
    uint64_t seed;
    uint64_t option_seed; /* of the stream that the plugin's `draw` gets */
    /* Cards to have in the game. Any number that is no card's id means none. */
    uint16_t wishes[MISDEAL_INPUT_WISH_COUNT];
    /* An input made from a trace has its options and `set` lines, and draws nothing. The check
     * keeps a blind mutation from making up a position that no game can reach. */
    uint32_t opening_size;
    uint32_t opening_check;
} misdeal_input_header;

/* How the moves of a gene are chosen. */
typedef enum misdeal_way {
    MISDEAL_BY_CHANCE, /* each by the next key */
    MISDEAL_BY_HABIT,  /* all by one key, which favours some moves and avoids others */
    MISDEAL_BY_BOT,    /* by the plugin's bot that `bot` picks, if it has any */
    MISDEAL_WAY_COUNT
} misdeal_way;

/* One move, or a run of them. A key ranks all moves, and picks the first that is legal. Unlike an
 * index into the list, it goes on meaning the same move after a change earlier in the game. */
typedef struct misdeal_gene {
    uint32_t key;
    uint16_t bot;
    uint8_t way;   /* a misdeal_way, modulo their number */
    uint8_t extra; /* moves after the first */
} misdeal_gene;

/* Returns the gene for what is left of a run after `step` moves, which is at most its `extra`. */
static inline misdeal_gene misdeal_gene_after(misdeal_gene gene, uint32_t step) {
    gene.key += gene.way % MISDEAL_WAY_COUNT == MISDEAL_BY_HABIT ? 0 : step;
    gene.extra = (uint8_t)(gene.extra - step);
    return gene;
}

/* The parts of an input, into which it points. */
typedef struct misdeal_input {
    misdeal_input_header header; /* with an `opening_size` of 0 if the check failed */
    const uint8_t *opening;
    const uint8_t *genes; /* not aligned */
    size_t gene_count;
} misdeal_input;

/* Returns the `opening_check` of an opening. */
static inline uint32_t misdeal_input_check(const uint8_t *opening, size_t size) {
    uint64_t check = size;
    for (size_t index = 0; index < size; index++) {
        check = (check ^ opening[index]) * UINT64_C(0x100000001b3);
    }
    return (uint32_t)misdeal_mix(check);
}

/* Splits bytes into their parts. If there are too few for a header, the rest of that is zero. */
static inline misdeal_input misdeal_input_split(const uint8_t *bytes, size_t size) {
    misdeal_input input = {0};
    misdeal_input_header *header = &input.header;
    const size_t header_size = size < sizeof *header ? size : sizeof *header;
    if (size > 0) {
        memcpy(header, bytes, header_size);
        input.opening = bytes + header_size;
        size -= header_size;
    }
    if (header->opening_size > size ||
        header->opening_check != misdeal_input_check(input.opening, header->opening_size)) {
        header->opening_size = 0;
    }
    if (size > 0) {
        input.genes = input.opening + header->opening_size;
        input.gene_count = (size - header->opening_size) / sizeof(misdeal_gene);
    }
    return input;
}

/* Returns the gene at `index`, which is below the input's `gene_count`. */
static inline misdeal_gene misdeal_input_gene(const misdeal_input *input, size_t index) {
    misdeal_gene gene;
    memcpy(&gene, input->genes + index * sizeof gene, sizeof gene);
    return gene;
}

#endif
