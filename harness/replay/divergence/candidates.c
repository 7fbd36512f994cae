/* Keeps a list of candidates, and proposes those that are a single fact. */
#include "base/base.h"
#include "replay/divergence/solver.h"

#include <stdlib.h>

/* Bounds the time and memory that a position of huge lists can take. */
enum { EDIT_MAX = 1 << 20 };

static bool is_full(const divergence_candidates *list) {
    return list->count >= list->limit || list->edit_count >= EDIT_MAX;
}

void divergence_edit_fact(divergence_candidates *list, const divergence_slot *slot, uint32_t place,
                          int64_t item, bool adds) {
    if (is_full(list)) {
        return;
    }
    place = slot->is_ordered ? place : 0;
    const uint64_t hash =
        misdeal_fact_hash(list->slots->plugin, list->slots->rules, &slot->path, place, item);
    if (hash != 0) {
        list->edits = misdeal_make_room(list->edits, list->edit_count, &list->edit_capacity,
                                        sizeof *list->edits);
        list->edits[list->edit_count++] = (divergence_edit){slot, item, place, adds};
        list->open_sum += adds ? hash : 0 - hash;
    }
}

/* Edits the facts that `items` has and `others` lacks. */
static void edit_surplus(divergence_candidates *list, const divergence_slot *slot,
                         divergence_items items, divergence_items others, bool adds) {
    for (uint32_t place = 0; place < items.count && !is_full(list); place++) {
        const int64_t item = items.at[place];
        const bool is_shared = slot->is_ordered
                                   ? place < others.count && others.at[place] == item
                                   : divergence_items_copies(items, place, item) <
                                         divergence_items_copies(others, others.count, item);
        if (!is_shared) {
            divergence_edit_fact(list, slot, place, item, adds);
        }
    }
}

void divergence_edit_slot(divergence_candidates *list, const divergence_slot *slot,
                          divergence_items items) {
    edit_surplus(list, slot, slot->now, items, false);
    edit_surplus(list, slot, items, slot->now, true);
}

void divergence_edit_scalar(divergence_candidates *list, const divergence_slot *slot,
                            int64_t item) {
    divergence_edit_slot(
        list, slot, (divergence_items){&item, item != 0 || misdeal_path_is_dynamic(&slot->path)});
}

void divergence_edit_number(divergence_candidates *list, const divergence_slot *slot,
                            int64_t change) {
    const uint64_t number = (uint64_t)divergence_items_scalar(slot->now) + (uint64_t)change;
    divergence_edit_scalar(list, slot, (int64_t)number);
}

void divergence_propose(divergence_candidates *list) {
    if (list->open_sum == 0 || is_full(list)) {
        list->edit_count = list->count == 0 ? 0 : list->edit_ends[list->count - 1];
    } else {
        list->sums =
            misdeal_make_room(list->sums, list->count, &list->sum_capacity, sizeof *list->sums);
        list->edit_ends = misdeal_make_room(list->edit_ends, list->count, &list->end_capacity,
                                            sizeof *list->edit_ends);
        list->sums[list->count] = list->open_sum;
        list->edit_ends[list->count++] = list->edit_count;
    }
    list->open_sum = 0;
}

void divergence_candidates_clear(divergence_candidates *list) {
    free(list->sums);
    free(list->edit_ends);
    free(list->edits);
    *list = (divergence_candidates){0};
}

/* ---- Single facts ---- */

static void propose_fact(divergence_candidates *list, const divergence_slot *slot, uint32_t place,
                         int64_t item, bool adds) {
    divergence_edit_fact(list, slot, place, item, adds);
    divergence_propose(list);
}

static void propose_scalar(divergence_candidates *list, const divergence_slot *slot, int64_t item) {
    divergence_edit_scalar(list, slot, item);
    divergence_propose(list);
}

static void propose_near_items(divergence_candidates *list, const divergence_slot *slot) {
    const divergence_items now = slot->now;
    for (uint32_t place = 0; place < now.count; place++) {
        if (slot->is_ordered ? now.count - place <= DIVERGENCE_SUM_PART_MAX
                             : divergence_items_copies(now, place, now.at[place]) == 0) {
            propose_fact(list, slot, place, now.at[place], false);
        }
    }
    for (uint32_t index = 0; index < slot->domain.count; index++) {
        const int64_t item = slot->domain.at[index];
        if (!slot->is_list) {
            propose_scalar(list, slot, item);
            continue;
        }
        for (uint32_t above = 0; above < (slot->is_ordered ? DIVERGENCE_TOP_PLACES : 1); above++) {
            propose_fact(list, slot, now.count + above, item, true);
        }
    }
}

/* Changes each number by each amount in a range, the small amounts first. */
static void propose_numbers(divergence_candidates *list, int64_t least, int64_t most) {
    for (int64_t size = least; size <= most; size++) {
        for (size_t index = 0; index < list->slots->count; index++) {
            const divergence_slot *slot = list->slots->items[index];
            if (!slot->is_present || slot->is_list || slot->declaration->type != MISDEAL_NUMBER) {
                continue;
            }
            divergence_edit_number(list, slot, size);
            divergence_propose(list);
            const misdeal_place *place = &slot->declaration->place;
            if (place->is_signed || place->storage == MISDEAL_DERIVED ||
                slot->declaration->bias < 0 || divergence_items_scalar(slot->now) >= size) {
                divergence_edit_number(list, slot, -size);
                divergence_propose(list);
            }
        }
    }
}

void divergence_propose_near(divergence_candidates *list) {
    propose_numbers(list, 1, 1);
    for (size_t index = 0; index < list->slots->count; index++) {
        if (list->slots->items[index]->is_present) {
            propose_near_items(list, list->slots->items[index]);
        }
    }
    propose_numbers(list, 2, DIVERGENCE_NEAR_RANGE);
}

void divergence_propose_far(divergence_candidates *list) {
    for (size_t index = 0; index < list->slots->count; index++) {
        const divergence_slot *slot = list->slots->items[index];
        for (uint32_t place = 0; slot->is_ordered && place < slot->now.count; place++) {
            for (uint32_t other = 0; other < slot->domain.count && !is_full(list); other++) {
                divergence_edit_fact(list, slot, place, slot->now.at[place], false);
                propose_fact(list, slot, place, slot->domain.at[other], true);
            }
        }
    }
    propose_numbers(list, DIVERGENCE_NEAR_RANGE + 1, DIVERGENCE_FAR_RANGE);
}
