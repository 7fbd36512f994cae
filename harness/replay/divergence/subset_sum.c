/* Meeting in the middle. A sum is two halves, each a pair of light numbers or a single number.
 * There are millions of halves, too many for a cache, so they are taken one residue at a time: a
 * half whose low byte is r can only meet one whose low byte is that of the target less r. */
#include "base/base.h"
#include "replay/divergence/solver.h"

#include <stdlib.h>

enum { RESIDUE_COUNT = 256, FILTER_BITS = 21 };

#define NO_PART UINT32_MAX

typedef struct half {
    uint64_t sum;
    uint32_t first, second; /* indices, or NO_PART */
} half;

typedef struct halves {
    half *items;
    size_t count, capacity;
} halves;

typedef struct meeting {
    halves singles[RESIDUE_COUNT]; /* every number, the light ones first */
    size_t light_counts[RESIDUE_COUNT];
    halves left, right;
    /* A bit for the top bits of each left half, which turns most right halves away. */
    uint64_t filter[(1U << FILTER_BITS) / 64];
} meeting;

static void reserve(halves *list, size_t more) {
    if (list->count + more > list->capacity) {
        list->capacity = 2 * (list->count + more);
        list->items = misdeal_reallocate(list->items, list->capacity, sizeof *list->items);
    }
}

static void append(halves *list, half item) {
    reserve(list, 1);
    list->items[list->count++] = item;
}

static void add_pairs(const meeting *work, size_t low, size_t high, halves *list) {
    const half *firsts = work->singles[low].items;
    const half *seconds = work->singles[high].items;
    const size_t second_count = work->light_counts[high];
    reserve(list, work->light_counts[low] * second_count);
    size_t count = list->count;
    for (size_t first = 0; first < work->light_counts[low]; first++) {
        for (size_t second = low == high ? first : 0; second < second_count; second++) {
            list->items[count++] = (half){firsts[first].sum + seconds[second].sum,
                                          firsts[first].first, seconds[second].first};
        }
    }
    list->count = count;
}

static void gather(const meeting *work, size_t residue, halves *list) {
    list->count = 0;
    for (size_t index = 0; index < work->singles[residue].count; index++) {
        append(list, work->singles[residue].items[index]);
    }
    for (size_t low = 0; low < RESIDUE_COUNT; low++) {
        const size_t high = (residue - low) % RESIDUE_COUNT;
        if (low <= high) {
            add_pairs(work, low, high, list);
        }
    }
}

static void mark(uint64_t *filter, uint64_t sum) {
    const uint64_t bit = sum >> (64U - FILTER_BITS);
    filter[bit / 64] |= UINT64_C(1) << (bit % 64);
}

static bool is_marked(const uint64_t *filter, uint64_t sum) {
    const uint64_t bit = sum >> (64U - FILTER_BITS);
    return (filter[bit / 64] >> (bit % 64) & 1U) != 0;
}

/* Keeps those halves of `list` that may be what one of `others` lacks. */
static void sift(meeting *work, halves *list, const halves *others, uint64_t target) {
    memset(work->filter, 0, sizeof work->filter);
    for (size_t index = 0; index < others->count; index++) {
        mark(work->filter, target - others->items[index].sum);
    }
    size_t kept = 0;
    for (size_t index = 0; index < list->count; index++) {
        if (is_marked(work->filter, list->items[index].sum)) {
            list->items[kept++] = list->items[index];
        }
    }
    list->count = kept;
}

static int compare_halves(const void *left, const void *right) {
    const uint64_t left_sum = ((const half *)left)->sum;
    const uint64_t right_sum = ((const half *)right)->sum;
    return (left_sum > right_sum) - (left_sum < right_sum);
}

static uint32_t list_parts(const half *left, const half *right, uint32_t *parts) {
    const uint32_t all[] = {left->first, left->second, right->first, right->second};
    uint32_t count = 0;
    for (size_t index = 0; index < DIVERGENCE_SUM_PART_MAX; index++) {
        if (all[index] != NO_PART) {
            parts[count++] = all[index];
        }
    }
    return count;
}

static uint32_t meet(meeting *work, uint64_t target, uint32_t *parts) {
    sift(work, &work->right, &work->left, target);
    sift(work, &work->left, &work->right, target);
    if (work->left.count == 0) {
        return 0;
    }
    qsort(work->left.items, work->left.count, sizeof(half), compare_halves);
    for (size_t index = 0; index < work->right.count; index++) {
        const half *right = &work->right.items[index];
        const half lacking = {.sum = target - right->sum};
        const half *left =
            bsearch(&lacking, work->left.items, work->left.count, sizeof(half), compare_halves);
        if (left != NULL) {
            return list_parts(left, right, parts);
        }
    }
    return 0;
}

uint32_t divergence_find_sum(const divergence_summands *summands, uint64_t target,
                             uint32_t parts[DIVERGENCE_SUM_PART_MAX]) {
    meeting *work = misdeal_allocate(1, sizeof *work);
    for (uint32_t index = 0; index < summands->count; index++) {
        const uint64_t number = summands->numbers[index];
        append(&work->singles[number % RESIDUE_COUNT], (half){number, index, NO_PART});
        work->light_counts[number % RESIDUE_COUNT] += index < summands->light_count;
    }
    append(&work->singles[0], (half){0, NO_PART, NO_PART});
    uint32_t count = 0;
    for (size_t residue = 0; residue < RESIDUE_COUNT && count == 0; residue++) {
        const size_t other = (size_t)((target - residue) % RESIDUE_COUNT);
        if (residue <= other) {
            gather(work, residue, &work->left);
            gather(work, other, &work->right);
            count = meet(work, target, parts);
        }
    }
    for (size_t residue = 0; residue < RESIDUE_COUNT; residue++) {
        free(work->singles[residue].items);
    }
    free(work->left.items);
    free(work->right.items);
    free(work);
    return count;
}
