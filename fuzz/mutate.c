/* The mutator of both fuzzers. It knows no game: every gene is a legal move in any position. */
#include "mutate.h"

enum { STRETCH_MAX = 16, RUN_ONE_IN = 4, ANOTHER_ONE_IN = 3, GENE_SIZE = sizeof(misdeal_gene) };

/* An input that is being changed in place. */
typedef struct mutant {
    uint8_t *bytes;
    size_t capacity;
    misdeal_stream *random;
    misdeal_input_header header;
    size_t gene_count;
    misdeal_input donor;
} mutant;

static size_t below(const mutant *input, size_t bound) {
    return (size_t)misdeal_random_below(input->random, bound);
}

/* Returns a number from 1 to `limit`, which must be at least 1; most often a small one. */
static size_t a_few(const mutant *input, size_t limit) {
    return 1 + below(input, 1 + below(input, limit < STRETCH_MAX ? limit : STRETCH_MAX));
}

static size_t offset_of(const mutant *input, size_t gene) {
    return sizeof input->header + input->header.opening_size + gene * GENE_SIZE;
}

static misdeal_gene gene_at(const mutant *input, size_t place) {
    misdeal_gene gene;
    memcpy(&gene, input->bytes + offset_of(input, place), GENE_SIZE);
    return gene;
}

/* Inserts as many of the genes as there is room for. They must not lie in the input. */
static void insert(mutant *input, size_t place, const void *genes, size_t count) {
    const size_t room = (input->capacity - offset_of(input, input->gene_count)) / GENE_SIZE;
    count = count < room ? count : room;
    uint8_t *gap = input->bytes + offset_of(input, place);
    memmove(gap + count * GENE_SIZE, gap, (input->gene_count - place) * GENE_SIZE);
    memcpy(gap, genes, count * GENE_SIZE);
    input->gene_count += count;
}

/* Erases up to `count` genes. */
static void erase(mutant *input, size_t place, size_t count) {
    count = count < input->gene_count - place ? count : input->gene_count - place;
    input->gene_count -= count;
    uint8_t *gap = input->bytes + offset_of(input, place);
    memmove(gap, gap + count * GENE_SIZE, (input->gene_count - place) * GENE_SIZE);
}

/* Splits the run at `place` after `step` of its moves, without changing any, if there is room. */
static void split(mutant *input, size_t place, uint32_t step) {
    const size_t gene_count = input->gene_count;
    misdeal_gene gene = gene_at(input, place);
    const misdeal_gene rest = misdeal_gene_after(gene, step);
    insert(input, place + 1, &rest, 1);
    if (input->gene_count > gene_count) {
        gene.extra = (uint8_t)(step - 1);
        memcpy(input->bytes + offset_of(input, place), &gene, GENE_SIZE);
    }
}

/* Picks a place between two moves, and makes it one between two genes. What is new in an input is
 * often near its end; but the game may also be over long before the genes are. */
static size_t pick_place(mutant *input) {
    size_t move_count = 0;
    for (size_t place = 0; place < input->gene_count; place++) {
        move_count += 1U + gene_at(input, place).extra;
    }
    const size_t anywhere = below(input, move_count + 1);
    const size_t choices[] = {anywhere, below(input, anywhere + 1),
                              move_count + 1 - a_few(input, move_count + 1)};
    size_t moves_before = choices[below(input, sizeof choices / sizeof *choices)];
    size_t place = 0;
    for (; moves_before > 0; place++) {
        const size_t length = 1U + gene_at(input, place).extra;
        if (moves_before < length) {
            split(input, place, (uint32_t)moves_before);
            return place + 1;
        }
        moves_before -= length;
    }
    return place;
}

static misdeal_gene any_run(const mutant *input) {
    const uint64_t bits = misdeal_random(input->random);
    misdeal_gene run;
    memcpy(&run, &bits, GENE_SIZE);
    return run;
}

static void insert_new(mutant *input, size_t place, size_t count) {
    for (; count > 0; count--) {
        misdeal_gene gene = any_run(input);
        gene.extra = below(input, RUN_ONE_IN) == 0 ? (uint8_t)(gene.extra >> below(input, 6)) : 0;
        insert(input, place, &gene, 1);
    }
}

/* ---- The mutations ---- */

static void change_move(mutant *input) {
    const size_t place = pick_place(input);
    if (place < input->gene_count && gene_at(input, place).extra > 0) {
        split(input, place, 1);
    }
    erase(input, place, 1);
    insert_new(input, place, 1);
}

static void add_moves(mutant *input) {
    const size_t place = pick_place(input);
    insert_new(input, place, a_few(input, 4));
}

static void drop_moves(mutant *input) {
    const size_t place = pick_place(input);
    erase(input, place, a_few(input, STRETCH_MAX));
}

static void play_on(mutant *input) {
    insert_new(input, input->gene_count, a_few(input, 4));
}

static void cut_short(mutant *input) {
    input->gene_count = pick_place(input);
}

static void branch_off(mutant *input) {
    cut_short(input);
    play_on(input);
}

/* Doing the same again is how a game piles things up. */
static void repeat_moves(mutant *input) {
    const size_t end = pick_place(input);
    if (end == 0) {
        return;
    }
    misdeal_gene stretch[STRETCH_MAX];
    const size_t count = a_few(input, end);
    memcpy(stretch, input->bytes + offset_of(input, end - count), count * GENE_SIZE);
    for (size_t times = a_few(input, 8); times > 0; times--) {
        insert(input, end, stretch, count);
    }
}

static void deal_again(mutant *input) {
    input->header.seed = misdeal_random(input->random);
}

static void change_options(mutant *input) {
    memmove(input->bytes + sizeof input->header, input->bytes + offset_of(input, 0),
            input->gene_count * GENE_SIZE);
    input->header.opening_size = 0;
    input->header.option_seed = misdeal_random(input->random);
    /* The number of cards is not known here, so ids of every size are tried. */
    const size_t id_limit = (size_t)8 << below(input, 10);
    const size_t wish = below(input, MISDEAL_INPUT_WISH_COUNT);
    input->header.wishes[wish] = (uint16_t)below(input, id_limit);
}

/* A fuzzer dwells on one input for long, and a card that is not in that game would have to wait. */
static void start_afresh(mutant *input) {
    input->gene_count = 0;
    deal_again(input);
    change_options(input);
    for (size_t count = a_few(input, 4); count > 0; count--) {
        const misdeal_gene run = any_run(input);
        insert(input, 0, &run, 1);
    }
}

static void borrow_moves(mutant *input) {
    if (input->donor.gene_count == 0) {
        change_move(input);
        return;
    }
    const size_t place = pick_place(input);
    const size_t first = below(input, input->donor.gene_count);
    size_t count = input->donor.gene_count - first;
    if (below(input, 2) == 0) {
        input->gene_count = place;
    } else {
        count = a_few(input, count);
    }
    insert(input, place, input->donor.genes + first * GENE_SIZE, count);
}

size_t misdeal_mutate(uint8_t *bytes, size_t size, size_t capacity, const uint8_t *other,
                      size_t other_size, misdeal_stream *random) {
    static void (*const mutations[])(mutant *) = {
        change_move,  change_move, add_moves,      drop_moves,  play_on,
        branch_off,   branch_off,  branch_off,     cut_short,   repeat_moves,
        borrow_moves, deal_again,  change_options, start_afresh};
    if (capacity < sizeof(misdeal_input_header)) {
        return size;
    }
    const misdeal_input parts = misdeal_input_split(bytes, size < capacity ? size : capacity);
    mutant input = {.bytes = bytes,
                    .capacity = capacity,
                    .random = random,
                    .header = parts.header,
                    .gene_count = parts.gene_count,
                    .donor = misdeal_input_split(other, other != NULL ? other_size : 0)};
    do {
        mutations[below(&input, sizeof mutations / sizeof *mutations)](&input);
    } while (below(&input, ANOTHER_ONE_IN) == 0);
    memcpy(bytes, &input.header, sizeof input.header);
    return offset_of(&input, input.gene_count);
}
