/* Proposes candidates of several facts, modelled on how card games go wrong: a step of a move left
 * out or done once too often, a card sent to the wrong place, a draw of the wrong size. */
#include "base/base.h"
#include "replay/divergence/solver.h"

enum {
    DRAW_MAX = 7,           /* cards drawn too many or too few */
    CHANGED_RANGE = 40,     /* of a number that the move changed */
    PAIR_RANGE = 160,       /* of two numbers that it changed by the same amount */
    OMITTED_FIELD_MAX = 11, /* every subset of so many changed fields is tried */
    SHIFTED_LIST_MAX = 128  /* the longest list in which an item may be missing from the middle */
};

static bool has_changed(const divergence_slot *slot) {
    return !divergence_items_equal(slot->now, slot->before);
}

static bool is_number(const divergence_slot *slot) {
    return !slot->is_list && slot->declaration->type == MISDEAL_NUMBER;
}

static bool is_zone(const divergence_slot *slot) {
    return slot->is_list && slot->path.member == NULL &&
           (slot->declaration->type == MISDEAL_CARD || misdeal_path_is_dynamic(&slot->path));
}

/* Returns whether `slot` is `whole` itself, or a member of one of its records. */
static bool is_part_of(const divergence_slot *slot, const divergence_slot *whole) {
    return slot == whole || (slot->path.member != NULL && slot->path.field == whole->path.field &&
                             slot->path.owner == whole->path.owner && whole->path.member == NULL);
}

/* ---- Edits of whole fields and records ---- */

/* Makes a field, with its records, as it was before the move, or else empty. */
static void edit_field(divergence_candidates *list, const divergence_slot *whole, bool as_before) {
    for (size_t index = 0; index < list->slots->count; index++) {
        const divergence_slot *slot = list->slots->items[index];
        if (is_part_of(slot, whole)) {
            divergence_edit_slot(list, slot, as_before ? slot->before : (divergence_items){0});
        }
    }
}

/* Takes the item at `place` out of a list. Those above it move down, and if it is a record, later
 * ones with its key move up in rank. */
static void edit_take_out(divergence_candidates *list, const divergence_slot *zone,
                          uint32_t place) {
    const divergence_items now = zone->now;
    const uint32_t rank = divergence_items_copies(now, place + 1, now.at[place]);
    divergence_edit_fact(list, zone, place, now.at[place], false);
    for (uint32_t above = place + 1; zone->is_ordered && above < now.count; above++) {
        divergence_edit_fact(list, zone, above, now.at[above], false);
        divergence_edit_fact(list, zone, above - 1, now.at[above], true);
    }
    for (size_t index = 0; zone->declaration->members && index < list->slots->count; index++) {
        const divergence_slot *slot = list->slots->items[index];
        if (slot == zone || !is_part_of(slot, zone) || slot->path.key != now.at[place] ||
            slot->path.rank < rank || !slot->is_present) {
            continue;
        }
        misdeal_path next = slot->path;
        next.rank++;
        divergence_edit_slot(list, slot, divergence_slot_at(list->slots, &next)->now);
    }
}

/* Returns whether taking out the item at `place` gives a list that no later place gives. */
static bool is_worth_taking_out(const divergence_slot *slot, uint32_t place) {
    const divergence_items now = slot->now;
    if (place + 1 == now.count || slot->declaration->members != NULL) {
        return true;
    }
    return now.at[place] != now.at[place + 1] &&
           (!slot->is_ordered || now.count <= SHIFTED_LIST_MAX);
}

/* ---- Mistakes within one field ---- */

static void propose_whole_fields(divergence_candidates *list, const divergence_slot *slot) {
    edit_field(list, slot, true);
    divergence_propose(list);
    if (slot->now.count > 1 || slot->declaration->members != NULL) {
        edit_field(list, slot, false);
        divergence_propose(list);
    }
}

static void propose_shifts(divergence_candidates *list, const divergence_slot *slot) {
    const divergence_items now = slot->now;
    for (uint32_t place = 0; slot->is_ordered && place < now.count; place++) {
        if (is_worth_taking_out(slot, place)) {
            edit_take_out(list, slot, place);
            divergence_propose(list);
        }
        /* This doubles an item; with a far candidate that replaces it, any can be put in. */
        if (now.count <= SHIFTED_LIST_MAX && slot->declaration->members == NULL) {
            for (uint32_t above = place; above < now.count; above++) {
                divergence_edit_fact(list, slot, above, now.at[above], false);
                divergence_edit_fact(list, slot, above + 1, now.at[above], true);
            }
            divergence_edit_fact(list, slot, place, now.at[place], true);
            divergence_propose(list);
        }
    }
}

static void propose_changed_number(divergence_candidates *list, const divergence_slot *slot) {
    for (int64_t size = DIVERGENCE_NEAR_RANGE + 1;
         is_number(slot) && has_changed(slot) && size <= CHANGED_RANGE; size++) {
        divergence_edit_number(list, slot, size);
        divergence_propose(list);
        divergence_edit_number(list, slot, -size);
        divergence_propose(list);
    }
}

/* ---- Mistakes between two fields ---- */

static bool are_neighbours(const divergence_slot *one, const divergence_slot *other) {
    return one->path.owner == other->path.owner || one->path.owner == 0 || other->path.owner == 0;
}

/* Returns the place of the card `depth` below the top of a pile. */
static uint32_t place_below_top(divergence_items pile, uint32_t depth, bool top_is_first) {
    return top_is_first ? depth : pile.count - 1 - depth;
}

/* Leaves a pile as `source` is without its top `size` cards. */
static void edit_pile(divergence_candidates *list, const divergence_slot *pile,
                      divergence_items source, uint32_t size, bool top_is_first) {
    divergence_edit_slot(
        list, pile, (divergence_items){source.at + (top_is_first ? size : 0), source.count - size});
}

/* The recording drew more cards from a pile, or fewer than the move did. */
static void propose_draws_from(divergence_candidates *list, const divergence_slot *pile,
                               const divergence_slot *hand, bool top_is_first) {
    for (uint32_t size = 1; size <= DRAW_MAX && size <= pile->now.count; size++) {
        edit_pile(list, pile, pile->now, size, top_is_first);
        for (uint32_t depth = 0; depth < size; depth++) {
            divergence_edit_fact(list, hand, hand->now.count + depth,
                                 pile->now.at[place_below_top(pile->now, depth, top_is_first)],
                                 true);
        }
        divergence_propose(list);
    }
    const uint32_t drawn = pile->before.count - pile->now.count;
    for (uint32_t size = 1; size <= DRAW_MAX && pile->now.count + size <= pile->before.count;
         size++) {
        edit_pile(list, pile, pile->before, drawn - size, top_is_first);
        for (uint32_t back = 1; back <= size; back++) {
            const uint32_t place = place_below_top(pile->before, drawn - back, top_is_first);
            divergence_edit_fact(list, hand, hand->now.count - back, pile->before.at[place], false);
        }
        divergence_propose(list);
    }
}

static void propose_draws(divergence_candidates *list, const divergence_slot *pile,
                          const divergence_slot *hand) {
    if (!is_zone(pile) || !is_zone(hand) || !are_neighbours(pile, hand)) {
        return;
    }
    /* Of an engine's lists, any that is ordered may be a pile, and have its top at either end. */
    if (misdeal_path_is_dynamic(&pile->path) && pile->is_ordered && hand->path.owner != 0) {
        propose_draws_from(list, pile, hand, false);
        propose_draws_from(list, pile, hand, true);
    } else if (pile->declaration->shape == MISDEAL_TOP_FIRST && !hand->is_ordered) {
        propose_draws_from(list, pile, hand, false);
    }
}

/* The recording has a card in another zone. */
static void propose_moved_cards(divergence_candidates *list, const divergence_slot *from,
                                const divergence_slot *to) {
    if (!is_zone(from) || !is_zone(to) || !are_neighbours(from, to)) {
        return;
    }
    const bool only_top = from->declaration->shape == MISDEAL_TOP_FIRST;
    for (uint32_t place = 0; place < from->now.count; place++) {
        if (only_top ? place + 1 == from->now.count : is_worth_taking_out(from, place)) {
            edit_take_out(list, from, place);
            divergence_edit_fact(list, to, to->now.count, from->now.at[place], true);
            divergence_propose(list);
        }
    }
}

/* The recording took one more card from a counted pile, or one fewer. */
static void propose_gains(divergence_candidates *list, const divergence_slot *pile,
                          const divergence_slot *zone) {
    if (pile->declaration->shape != MISDEAL_PER_CARD || !is_zone(zone)) {
        return;
    }
    divergence_edit_number(list, pile, -1);
    divergence_edit_fact(list, zone, zone->now.count, pile->path.key, true);
    divergence_propose(list);
    if (has_changed(pile) && zone->now.count > 0) {
        divergence_edit_number(list, pile, 1);
        divergence_edit_fact(list, zone, zone->now.count - 1, pile->path.key, false);
        divergence_propose(list);
    }
}

static uint64_t change_of(const divergence_slot *slot) {
    return (uint64_t)divergence_items_scalar(slot->now) -
           (uint64_t)divergence_items_scalar(slot->before);
}

/* A seat's payment and its total, say, go wrong by the same amount. */
static void propose_equal_changes(divergence_candidates *list, const divergence_slot *one,
                                  const divergence_slot *other) {
    if (!is_number(one) || !is_number(other) || !has_changed(one) || one->path.owner == 0 ||
        one->path.owner != other->path.owner || change_of(one) != change_of(other) ||
        (one->declaration == other->declaration ? one->path.key >= other->path.key
                                                : one->declaration > other->declaration)) {
        return;
    }
    for (int64_t change = -PAIR_RANGE; change <= PAIR_RANGE; change++) {
        divergence_edit_number(list, one, change);
        divergence_edit_number(list, other, change);
        divergence_propose(list);
    }
}

static void for_each_slot(divergence_candidates *list,
                          void (*propose)(divergence_candidates *, const divergence_slot *)) {
    for (size_t index = 0; index < list->slots->count; index++) {
        propose(list, list->slots->items[index]);
    }
}

static void for_each_pair(divergence_candidates *list,
                          void (*propose)(divergence_candidates *, const divergence_slot *,
                                          const divergence_slot *)) {
    for (size_t first = 0; first < list->slots->count; first++) {
        for (size_t second = 0; second < list->slots->count; second++) {
            const divergence_slot *one = list->slots->items[first];
            const divergence_slot *other = list->slots->items[second];
            if (one != other && one->path.member == NULL && other->path.member == NULL) {
                propose(list, one, other);
            }
        }
    }
}

void divergence_propose_hypotheses(divergence_candidates *list) {
    for_each_slot(list, propose_whole_fields);
    for_each_pair(list, propose_draws);
    for_each_pair(list, propose_equal_changes);
    for_each_slot(list, propose_shifts);
    for_each_pair(list, propose_moved_cards);
    for_each_pair(list, propose_gains);
    for_each_slot(list, propose_changed_number);
}

/* ---- Omissions ---- */

/* The recording has one more record, whose members are those of the last one here. */
static void propose_records(divergence_candidates *list, const divergence_slot *zone) {
    if (zone->path.member != NULL || zone->declaration->members == NULL || zone->now.count == 0) {
        return;
    }
    const divergence_items now = zone->now;
    misdeal_path model = zone->path;
    model.key = now.at[now.count - 1];
    model.rank = divergence_items_copies(now, now.count, model.key);
    for (uint32_t index = 0; index < zone->domain.count; index++) {
        misdeal_path added = zone->path;
        added.key = zone->domain.at[index];
        added.rank = divergence_items_copies(now, now.count, added.key) + 1;
        divergence_edit_fact(list, zone, now.count, added.key, true);
        for (model.member = zone->declaration->members; model.member->path; model.member++) {
            const divergence_items items = divergence_slot_at(list->slots, &model)->now;
            added.member = model.member;
            if (items.count > 0) {
                divergence_edit_slot(list, divergence_slot_at(list->slots, &added), items);
            }
        }
        divergence_propose(list);
    }
}

static bool field_has_changed(const divergence_slots *slots, const divergence_slot *whole) {
    for (size_t index = 0; index < slots->count; index++) {
        if (is_part_of(slots->items[index], whole) && has_changed(slots->items[index])) {
            return true;
        }
    }
    return false;
}

void divergence_propose_omissions(divergence_candidates *list) {
    const divergence_slot *changed[OMITTED_FIELD_MAX];
    uint32_t count = 0;
    for (size_t index = 0; index < list->slots->count && count < OMITTED_FIELD_MAX; index++) {
        const divergence_slot *slot = list->slots->items[index];
        if (slot->path.member == NULL && field_has_changed(list->slots, slot)) {
            changed[count++] = slot;
        }
    }
    for (uint32_t subset = 1; subset < 1U << count; subset++) {
        for (uint32_t index = 0; index < count; index++) {
            if ((subset >> index & 1U) != 0) {
                edit_field(list, changed[index], true);
            }
        }
        divergence_propose(list);
    }
    for_each_slot(list, propose_records);
}
