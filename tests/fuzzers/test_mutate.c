/* The mutator keeps an input whole, whatever it is given. */
#include "mutate.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>

#include <cmocka.h>

enum { ROUNDS = 20000, RUN_EXTRA = 99 };

static const uint8_t opening[] = "some packed options";

/* Writes an input with an opening and one run of moves, and returns its size. */
static size_t write_input(uint8_t *bytes) {
    const misdeal_input_header header = {.opening_size = sizeof opening,
                                         .opening_check =
                                             misdeal_input_check(opening, sizeof opening)};
    const misdeal_gene run = {.key = 1000, .way = MISDEAL_BY_CHANCE, .extra = RUN_EXTRA};
    memcpy(bytes, &header, sizeof header);
    memcpy(bytes + sizeof header, opening, sizeof opening);
    memcpy(bytes + sizeof header + sizeof opening, &run, sizeof run);
    return sizeof header + sizeof opening + sizeof run;
}

static void any_bytes_stay_within_capacity_and_become_whole_genes(void **state) {
    (void)state;
    misdeal_stream random = {.key = 1};
    for (int round = 0; round < ROUNDS; round++) {
        const size_t capacity = 1 + (size_t)misdeal_random_below(&random, 200);
        uint8_t *bytes = malloc(capacity);
        uint8_t other[100];
        for (size_t index = 0; index < capacity; index++) {
            bytes[index] = (uint8_t)misdeal_random(&random);
        }
        memset(other, round, sizeof other);
        const size_t before = (size_t)misdeal_random_below(&random, capacity + 1);
        const size_t size = misdeal_mutate(bytes, before, capacity, other, sizeof other, &random);
        free(bytes);
        assert_in_range(size, 0, capacity);
        if (capacity >= sizeof(misdeal_input_header)) {
            assert_int_equal((size - sizeof(misdeal_input_header)) % sizeof(misdeal_gene), 0);
        }
    }
}

static void an_opening_is_kept_or_dropped_whole(void **state) {
    (void)state;
    misdeal_stream random = {.key = 2};
    int dropped = 0;
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t bytes[1024];
        const size_t size =
            misdeal_mutate(bytes, write_input(bytes), sizeof bytes, NULL, 0, &random);
        const misdeal_input input = misdeal_input_split(bytes, size);
        if (input.header.opening_size > 0) {
            assert_memory_equal(input.opening, opening, sizeof opening);
        }
        dropped += input.header.opening_size == 0;
    }
    assert_in_range(dropped, 1, ROUNDS / 3);
}

static void a_damaged_opening_counts_as_none(void **state) {
    (void)state;
    uint8_t bytes[1024];
    const size_t size = write_input(bytes);
    assert_int_equal(misdeal_input_split(bytes, size).header.opening_size, sizeof opening);
    bytes[sizeof(misdeal_input_header) + 3] ^= 1U;
    assert_int_equal(misdeal_input_split(bytes, size).header.opening_size, 0);
}

static void every_move_of_a_run_can_be_changed_alone(void **state) {
    (void)state;
    misdeal_stream random = {.key = 3};
    bool changed[RUN_EXTRA + 1] = {false};
    for (int round = 0; round < 5 * ROUNDS; round++) {
        uint8_t bytes[1024];
        const size_t size =
            misdeal_mutate(bytes, write_input(bytes), sizeof bytes, NULL, 0, &random);
        const misdeal_input input = misdeal_input_split(bytes, size);
        uint32_t move_count = 0;
        uint32_t difference_count = 0;
        uint32_t difference = 0;
        for (size_t index = 0; index < input.gene_count; index++) {
            const misdeal_gene gene = misdeal_input_gene(&input, index);
            for (uint32_t step = 0; step <= gene.extra; step++, move_count++) {
                if (misdeal_gene_after(gene, step).key != 1000 + move_count) {
                    difference = move_count;
                    difference_count++;
                }
            }
        }
        if (move_count == RUN_EXTRA + 1 && difference_count == 1) {
            changed[difference] = true;
        }
    }
    for (int move = 0; move <= RUN_EXTRA; move++) {
        assert_true(changed[move]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_stay_within_capacity_and_become_whole_genes),
        cmocka_unit_test(an_opening_is_kept_or_dropped_whole),
        cmocka_unit_test(a_damaged_opening_counts_as_none),
        cmocka_unit_test(every_move_of_a_run_can_be_changed_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
