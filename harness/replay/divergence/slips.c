/* Proposes candidates of several facts, modelled on how card games go wrong: a step of a move left
 * out or done once too often, a card sent to the wrong place, a draw of the wrong size. */
#include "base/base.h"
#include "replay/divergence/candidates.h"

enum {
    DRAW_MAX = 7,           /* cards drawn too many or too few */
    CHANGED_RANGE = 40,     /* of a number that the move changed */
    TWIN_RANGE = 160,       /* of two numbers that it changed by the same amount */
    OMITTED_FIELD_MAX = 11, /* every subset of so many changed fields is tried */
    SHIFTED_LIST_MAX = 128  /* the longest list in which an item may be missing from the middle */
};

static bool has_changed(const misdeal_slot *slot) {
    return !misdeal_items_equal(slot->now, slot->before);
}

static bool is_number(const misdeal_slot *slot) {
    return !slot->is_list && slot->declaration->type == MISDEAL_NUMBER;
}

static bool is_zone(const misdeal_slot *slot) {
    return slot->is_list && slot->declaration->type == MISDEAL_CARD && slot->path.member == NULL;
}

/* Returns whether `slot` is `whole` itself, or a member of one of its records. */
static bool is_part_of(const misdeal_slot *slot, const misdeal_slot *whole) {
    return slot == whole || (slot->path.member != NULL && slot->path.field == whole->path.field &&
                             slot->path.owner == whole->path.owner && whole->path.member == NULL);
}

/* ---- Edits of whole fields and records ---- */

/* Makes a field, with its records, as it was before the move, or else empty. */
static void edit_field(misdeal_candidates *list, const misdeal_slot *whole, bool as_before) {
    for (size_t index = 0; index < list->survey->count; index++) {
        const misdeal_slot *slot = list->survey->slots[index];
        if (is_part_of(slot, whole)) {
            misdeal_edit_slot(list, slot, as_before ? slot->before : (misdeal_items){0});
        }
    }
}

/* Takes the item at `place` out of a list. Those above it move down, and if it is a record, later
 * ones with its key move up in rank. */
static void edit_take_out(misdeal_candidates *list, const misdeal_slot *zone, uint32_t place) {
    const misdeal_items now = zone->now;
    const uint32_t rank = misdeal_items_copies(now, place + 1, now.at[place]);
    misdeal_edit_fact(list, zone, place, now.at[place], false);
    for (uint32_t above = place + 1; zone->is_ordered && above < now.count; above++) {
        misdeal_edit_fact(list, zone, above, now.at[above], false);
        misdeal_edit_fact(list, zone, above - 1, now.at[above], true);
    }
    for (size_t index = 0; zone->declaration->members && index < list->survey->count; index++) {
        const misdeal_slot *slot = list->survey->slots[index];
        if (slot == zone || !is_part_of(slot, zone) || slot->path.key != now.at[place] ||
            slot->path.rank < rank || !slot->is_present) {
            continue;
        }
        misdeal_path next = slot->path;
        next.rank++;
        misdeal_edit_slot(list, slot, misdeal_survey_slot(list->survey, &next)->now);
    }
}

/* Returns whether taking out the item at `place` gives a list that no later place gives. */
static bool is_worth_taking_out(const misdeal_slot *slot, uint32_t place) {
    const misdeal_items now = slot->now;
    if (place + 1 == now.count || slot->declaration->members != NULL) {
        return true;
    }
    return now.at[place] != now.at[place + 1] &&
           (!slot->is_ordered || now.count <= SHIFTED_LIST_MAX);
}

/* ---- Slips within one field ---- */

static void propose_whole_fields(misdeal_candidates *list, const misdeal_slot *slot) {
    edit_field(list, slot, true);
    misdeal_propose(list);
    if (slot->now.count > 1 || slot->declaration->members != NULL) {
        edit_field(list, slot, false);
        misdeal_propose(list);
    }
}

static void propose_shifts(misdeal_candidates *list, const misdeal_slot *slot) {
    const misdeal_items now = slot->now;
    for (uint32_t place = 0; slot->is_ordered && place < now.count; place++) {
        if (is_worth_taking_out(slot, place)) {
            edit_take_out(list, slot, place);
            misdeal_propose(list);
        }
        /* This doubles an item; with a far candidate that replaces it, any can be put in. */
        if (now.count <= SHIFTED_LIST_MAX && slot->declaration->members == NULL) {
            for (uint32_t above = place; above < now.count; above++) {
                misdeal_edit_fact(list, slot, above, now.at[above], false);
                misdeal_edit_fact(list, slot, above + 1, now.at[above], true);
            }
            misdeal_edit_fact(list, slot, place, now.at[place], true);
            misdeal_propose(list);
        }
    }
}

static void propose_changed_number(misdeal_candidates *list, const misdeal_slot *slot) {
    for (int64_t size = MISDEAL_NEAR_RANGE + 1;
         is_number(slot) && has_changed(slot) && size <= CHANGED_RANGE; size++) {
        misdeal_edit_number(list, slot, size);
        misdeal_propose(list);
        misdeal_edit_number(list, slot, -size);
        misdeal_propose(list);
    }
}

/* ---- Slips between two fields ---- */

static bool are_neighbours(const misdeal_slot *one, const misdeal_slot *other) {
    return one->path.owner == other->path.owner || one->path.owner == 0 || other->path.owner == 0;
}

/* The recording drew more cards from a pile, or fewer than the move did. */
static void propose_draws(misdeal_candidates *list, const misdeal_slot *pile,
                          const misdeal_slot *hand) {
    if (!is_zone(pile) || pile->declaration->shape != MISDEAL_TOP_FIRST || !is_zone(hand) ||
        hand->is_ordered || !are_neighbours(pile, hand)) {
        return;
    }
    const uint32_t height = pile->now.count;
    for (uint32_t size = 1; size <= DRAW_MAX && size <= height; size++) {
        for (uint32_t place = height - size; place < height; place++) {
            misdeal_edit_fact(list, pile, place, pile->now.at[place], false);
            misdeal_edit_fact(list, hand, 0, pile->now.at[place], true);
        }
        misdeal_propose(list);
    }
    for (uint32_t size = 1; size <= DRAW_MAX && height + size <= pile->before.count; size++) {
        for (uint32_t place = height; place < height + size; place++) {
            misdeal_edit_fact(list, pile, place, pile->before.at[place], true);
            misdeal_edit_fact(list, hand, 0, pile->before.at[place], false);
        }
        misdeal_propose(list);
    }
}

/* The recording has a card in another zone. */
static void propose_moved_cards(misdeal_candidates *list, const misdeal_slot *from,
                                const misdeal_slot *to) {
    if (!is_zone(from) || !is_zone(to) || !are_neighbours(from, to)) {
        return;
    }
    const bool only_top = from->declaration->shape == MISDEAL_TOP_FIRST;
    for (uint32_t place = 0; place < from->now.count; place++) {
        if (only_top ? place + 1 == from->now.count : is_worth_taking_out(from, place)) {
            edit_take_out(list, from, place);
            misdeal_edit_fact(list, to, to->now.count, from->now.at[place], true);
            misdeal_propose(list);
        }
    }
}

/* The recording took one more card from a counted pile, or one fewer. */
static void propose_gains(misdeal_candidates *list, const misdeal_slot *pile,
                          const misdeal_slot *zone) {
    if (pile->declaration->shape != MISDEAL_PER_CARD || !is_zone(zone)) {
        return;
    }
    misdeal_edit_number(list, pile, -1);
    misdeal_edit_fact(list, zone, zone->now.count, pile->path.key, true);
    misdeal_propose(list);
    if (has_changed(pile) && zone->now.count > 0) {
        misdeal_edit_number(list, pile, 1);
        misdeal_edit_fact(list, zone, zone->now.count - 1, pile->path.key, false);
        misdeal_propose(list);
    }
}

static uint64_t change_of(const misdeal_slot *slot) {
    return (uint64_t)misdeal_items_scalar(slot->now) - (uint64_t)misdeal_items_scalar(slot->before);
}

/* A seat's payment and its total, say, go wrong by the same amount. */
static void propose_twins(misdeal_candidates *list, const misdeal_slot *one,
                          const misdeal_slot *other) {
    if (!is_number(one) || !is_number(other) || !has_changed(one) || one->path.owner == 0 ||
        one->path.owner != other->path.owner || change_of(one) != change_of(other) ||
        one->declaration >= other->declaration) {
        return;
    }
    for (int64_t change = -TWIN_RANGE; change <= TWIN_RANGE; change++) {
        misdeal_edit_number(list, one, change);
        misdeal_edit_number(list, other, change);
        misdeal_propose(list);
    }
}

static void for_each_slot(misdeal_candidates *list,
                          void (*propose)(misdeal_candidates *, const misdeal_slot *)) {
    for (size_t index = 0; index < list->survey->count; index++) {
        propose(list, list->survey->slots[index]);
    }
}

static void for_each_pair(misdeal_candidates *list,
                          void (*propose)(misdeal_candidates *, const misdeal_slot *,
                                          const misdeal_slot *)) {
    for (size_t first = 0; first < list->survey->count; first++) {
        for (size_t second = 0; second < list->survey->count; second++) {
            const misdeal_slot *one = list->survey->slots[first];
            const misdeal_slot *other = list->survey->slots[second];
            if (one != other && one->path.member == NULL && other->path.member == NULL) {
                propose(list, one, other);
            }
        }
    }
}

void misdeal_propose_slips(misdeal_candidates *list) {
    for_each_slot(list, propose_whole_fields);
    for_each_pair(list, propose_draws);
    for_each_pair(list, propose_twins);
    for_each_slot(list, propose_shifts);
    for_each_pair(list, propose_moved_cards);
    for_each_pair(list, propose_gains);
    for_each_slot(list, propose_changed_number);
}

/* ---- Omissions ---- */

/* The recording has one more record, whose members are those of the last one here. */
static void propose_records(misdeal_candidates *list, const misdeal_slot *zone) {
    if (zone->path.member != NULL || zone->declaration->members == NULL || zone->now.count == 0) {
        return;
    }
    const misdeal_items now = zone->now;
    misdeal_path model = zone->path;
    model.key = now.at[now.count - 1];
    model.rank = misdeal_items_copies(now, now.count, model.key);
    for (uint32_t index = 0; index < zone->domain.count; index++) {
        misdeal_path added = zone->path;
        added.key = zone->domain.at[index];
        added.rank = misdeal_items_copies(now, now.count, added.key) + 1;
        misdeal_edit_fact(list, zone, now.count, added.key, true);
        for (model.member = zone->declaration->members; model.member->path; model.member++) {
            const misdeal_items items = misdeal_survey_slot(list->survey, &model)->now;
            added.member = model.member;
            if (items.count > 0) {
                misdeal_edit_slot(list, misdeal_survey_slot(list->survey, &added), items);
            }
        }
        misdeal_propose(list);
    }
}

static bool field_has_changed(const misdeal_survey *survey, const misdeal_slot *whole) {
    for (size_t index = 0; index < survey->count; index++) {
        if (is_part_of(survey->slots[index], whole) && has_changed(survey->slots[index])) {
            return true;
        }
    }
    return false;
}

void misdeal_propose_omissions(misdeal_candidates *list) {
    const misdeal_slot *changed[OMITTED_FIELD_MAX];
    uint32_t count = 0;
    for (size_t index = 0; index < list->survey->count && count < OMITTED_FIELD_MAX; index++) {
        const misdeal_slot *slot = list->survey->slots[index];
        if (slot->path.member == NULL && field_has_changed(list->survey, slot)) {
            changed[count++] = slot;
        }
    }
    for (uint32_t subset = 1; subset < 1U << count; subset++) {
        for (uint32_t index = 0; index < count; index++) {
            if ((subset >> index & 1U) != 0) {
                edit_field(list, changed[index], true);
            }
        }
        misdeal_propose(list);
    }
    for_each_slot(list, propose_records);
}
