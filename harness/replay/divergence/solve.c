/* Tries candidates against the difference of two hashes, and rebuilds the recorded position from
 * those that add up to it. */
#include "process/process.h"
#include "replay/divergence/divergence.h"
#include "replay/divergence/solver.h"

#include <stdlib.h>

/* The candidates of one round. Light ones are tried four at a time; a heavy one counts as two. */
enum { LIGHT_MAX = 3600, HEAVY_MAX = 120000, HYPOTHESIS_MAX = 1800, ROUND_COUNT = 2 };

#define PAIR_COUNT(count) ((uint64_t)((count) + 2) * ((count) + 1) / 2)
#define FOURSOME_COUNT(count) (PAIR_COUNT(count) * PAIR_COUNT((count) + 2) / 6)
_Static_assert(ROUND_COUNT *(FOURSOME_COUNT(LIGHT_MAX) + HEAVY_MAX * PAIR_COUNT(LIGHT_MAX) +
                             PAIR_COUNT(HEAVY_MAX)) < UINT64_C(1) << 44U,
               "a chance match must stay negligible");

/* The edits of the candidates that add up. */
typedef struct solution {
    divergence_edit *edits;
    size_t count, capacity;
} solution;

/* ---- Rebuilding ---- */

static int compare_facts(const void *left, const void *right) {
    const divergence_edit *one = left;
    const divergence_edit *other = right;
    if (one->place != other->place) {
        return one->place < other->place ? -1 : 1;
    }
    return (one->item > other->item) - (one->item < other->item);
}

/* Nets out sorted facts into a value. Fails if they are none that the slot could hold. */
static bool net_facts(const divergence_slot *slot, const divergence_edit *facts, size_t count,
                      misdeal_value *value) {
    value->count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        int64_t copies = 0;
        for (; end < count && compare_facts(&facts[first], &facts[end]) == 0; end++) {
            copies += facts[end].adds ? 1 : -1;
        }
        if (copies < 0 || copies > (slot->is_list ? MISDEAL_LIST_MAX : 1) - (int64_t)value->count) {
            return false;
        }
        for (; copies > 0; copies--) {
            if (slot->is_ordered && facts[first].place != value->count) {
                return false;
            }
            value->items[value->count++] = facts[first].item;
        }
    }
    return true;
}

static bool rebuild(const solution *found, const divergence_slot *slot, misdeal_value *value) {
    divergence_edit *facts = misdeal_allocate(slot->now.count + found->count, sizeof *facts);
    size_t count = 0;
    for (uint32_t place = 0; place < slot->now.count; place++) {
        facts[count++] =
            (divergence_edit){slot, slot->now.at[place], slot->is_ordered ? place : 0, true};
    }
    for (size_t index = 0; index < found->count; index++) {
        if (found->edits[index].slot == slot) {
            facts[count++] = found->edits[index];
        }
    }
    qsort(facts, count, sizeof *facts, compare_facts);
    const bool is_value = net_facts(slot, facts, count, value);
    free(facts);
    return is_value;
}

/* Returns whether the recorded position has the record that `member` belongs to. */
static bool has_record(divergence_slots *slots, const solution *found, const misdeal_path *member) {
    const misdeal_path list = {.field = member->field, .owner = member->owner};
    misdeal_value keys;
    return rebuild(found, divergence_slot_at(slots, &list), &keys) &&
           divergence_items_copies((divergence_items){keys.items, keys.count}, keys.count,
                                   member->key) >= member->rank;
}

/* True facts always make a position, so this weeds out most of what few chance matches there are.
 */
static bool is_position(divergence_slots *slots, const solution *found) {
    misdeal_value value;
    for (size_t index = 0; index < slots->count; index++) {
        const divergence_slot *slot = slots->items[index];
        if (!rebuild(found, slot, &value) || (slot->path.member != NULL && value.count > 0 &&
                                              !has_record(slots, found, &slot->path))) {
            return false;
        }
    }
    return true;
}

static void report(divergence_slots *slots, const solution *found, misdeal_recorded_visitor *visit,
                   void *context) {
    misdeal_value value;
    for (size_t index = 0; index < slots->count; index++) {
        const divergence_slot *slot = slots->items[index];
        if (!rebuild(found, slot, &value) ||
            divergence_items_equal(slot->now, (divergence_items){value.items, value.count})) {
            continue;
        }
        if (!slot->is_list && value.count == 0) {
            const bool is_gone =
                slot->path.member != NULL && !has_record(slots, found, &slot->path);
            const bool is_absent = misdeal_path_is_dynamic(&slot->path) ||
                                   (is_gone && slot->declaration->type == MISDEAL_NUMBER);
            value.items[value.count++] = is_absent ? MISDEAL_ABSENT : 0;
        }
        visit(&slot->path, &value, context);
    }
}

/* ---- Searching ---- */

static void take_edits(const divergence_candidates *list, uint32_t candidate, solution *found) {
    for (size_t index = candidate == 0 ? 0 : list->edit_ends[candidate - 1];
         index < list->edit_ends[candidate]; index++) {
        found->edits =
            misdeal_make_room(found->edits, found->count, &found->capacity, sizeof *found->edits);
        found->edits[found->count++] = list->edits[index];
    }
}

/* The first round has the single facts alone, so that nothing crowds them out. */
static bool try_round(divergence_slots *slots, uint32_t round, uint64_t target, solution *found) {
    divergence_candidates list = {.slots = slots, .limit = HYPOTHESIS_MAX};
    misdeal_beat("fields");
    if (round > 0) {
        divergence_propose_hypotheses(&list);
    }
    list.limit = LIGHT_MAX;
    divergence_propose_near(&list);
    const uint32_t light_count = list.count;
    list.limit = light_count + HEAVY_MAX;
    if (round > 0) {
        divergence_propose_omissions(&list);
    }
    divergence_propose_far(&list);
    misdeal_pause_watchdog();
    uint32_t parts[DIVERGENCE_SUM_PART_MAX];
    const uint32_t part_count = divergence_find_sum(
        &(divergence_summands){list.sums, light_count, list.count}, target, parts);
    found->count = 0;
    for (uint32_t index = 0; index < part_count; index++) {
        take_edits(&list, parts[index], found);
    }
    divergence_candidates_clear(&list);
    return part_count > 0 && is_position(slots, found);
}

bool misdeal_divergence_solve(const misdeal_divergence *divergence, misdeal_recorded_visitor *visit,
                              void *context) {
    divergence_slots slots;
    misdeal_beat("fields");
    divergence_read_slots(&slots, divergence->plugin, divergence->rules, divergence->before,
                          divergence->now);
    solution found = {0};
    bool is_solved = false;
    for (uint32_t round = 0; round < ROUND_COUNT && !is_solved; round++) {
        is_solved =
            try_round(&slots, round, divergence->hash_recorded - divergence->hash_now, &found);
    }
    misdeal_beat("fields");
    if (is_solved) {
        report(&slots, &found, visit, context);
    }
    free(found.edits);
    divergence_slots_clear(&slots);
    return is_solved;
}
