/* Sorting items, so that the order of an unordered list tells nothing. */
#include "internal/views.h"

#include <stdlib.h>

enum { INSERTION_SORT_MAX = 48 };

static int compare_items(const void *left, const void *right) {
    const int64_t first = *(const int64_t *)left;
    const int64_t second = *(const int64_t *)right;
    return (first > second) - (first < second);
}

/* Sorts by counting, if the items are all small or hidden, as cards mostly are. */
static bool sort_small_items(int64_t *items, uint32_t count) {
    enum { SMALL_ITEM_END = 256 };
    uint16_t copies[SMALL_ITEM_END] = {0};
    uint32_t hidden = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (items[index] == MISDEAL_HIDDEN) {
            hidden++;
        } else if ((uint64_t)items[index] < SMALL_ITEM_END) {
            copies[items[index]]++;
        } else {
            return false;
        }
    }
    uint32_t place = 0;
    while (place < hidden) {
        items[place++] = MISDEAL_HIDDEN;
    }
    for (int64_t item = 0; place < count; item++) {
        for (uint32_t left = copies[item]; left > 0; left--) {
            items[place++] = item;
        }
    }
    return true;
}

static bool is_sorted(const int64_t *items, uint32_t count) {
    uint32_t next = 1;
    while (next < count && items[next - 1] <= items[next]) {
        next++;
    }
    return next >= count;
}

void core_sort_items(int64_t *items, uint32_t count) {
    /* Most lists are short and nearly sorted, and then qsort's calls cost more than the work. */
    if (count > INSERTION_SORT_MAX) {
        if (!is_sorted(items, count) && !sort_small_items(items, count)) {
            qsort(items, count, sizeof *items, compare_items);
        }
        return;
    }
    for (uint32_t next = 1; next < count; next++) {
        const int64_t item = items[next];
        uint32_t index = next;
        for (; index > 0 && items[index - 1] > item; index--) {
            items[index] = items[index - 1];
        }
        items[index] = item;
    }
}
