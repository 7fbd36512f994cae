/* What the files of the solver share.
 *
 * A position's hash is a sum over facts, such as "this list holds that card". A candidate is a few
 * facts to add or take away, and so a number by which the hash would change. It need not make sense
 * alone. If some candidates add up to the difference of the two hashes, then their facts, with
 * those that cancel struck out, are the difference of the two positions. */
#ifndef MISDEAL_REPLAY_DIVERGENCE_SOLVER_H
#define MISDEAL_REPLAY_DIVERGENCE_SOLVER_H

#include "position/position.h"

/* ---- Slots: each hashed path, with what it holds now and held before the last move ---- */

/* Items in stored order. As in the hash, a scalar that is 0 or `none` has no item. */
typedef struct divergence_items {
    int64_t *at;
    uint32_t count;
} divergence_items;

typedef struct divergence_slot {
    misdeal_path path;
    const misdeal_field *declaration;
    bool is_list, is_ordered;
    bool is_present; /* the position has this path now, and not only before the move */
    divergence_items now, before;
    divergence_items domain; /* what else it could hold; for a number, only if it is a list */
} divergence_slot;

typedef struct divergence_slots {
    const misdeal_plugin *plugin;
    uint32_t rules;
    divergence_slot **items; /* a record's members come after its list */
    size_t count, capacity;
} divergence_slots;

/* Reads the slots of `now`. `before` may be null, and then counts as the same. Calls the plugin. */
void divergence_read_slots(divergence_slots *slots, const misdeal_plugin *plugin, uint32_t rules,
                           const void *before, const void *now);

/* Frees what the slots hold. */
void divergence_slots_clear(divergence_slots *slots);

/* Returns the slot of a path, which is added, empty, if it is new. It lasts until they are cleared.
 */
divergence_slot *divergence_slot_at(divergence_slots *slots, const misdeal_path *path);

/* Returns whether two runs of items are the same. */
bool divergence_items_equal(divergence_items left, divergence_items right);

/* Returns how often `item` is among the first `end` items. */
uint32_t divergence_items_copies(divergence_items items, uint32_t end, int64_t item);

/* Returns a scalar's item, which is 0 if it has none. */
static inline int64_t divergence_items_scalar(divergence_items items) {
    return items.count == 0 ? 0 : items.at[0];
}

/* ---- Candidates ---- */

typedef struct divergence_edit {
    const divergence_slot *slot;
    int64_t item;
    uint32_t place; /* 0 unless the slot is ordered */
    bool adds;
} divergence_edit;

/* All zero but for `slots` and `limit` is an empty list. */
typedef struct divergence_candidates {
    divergence_slots *slots;
    uint32_t limit; /* further candidates are dropped, so propose the likeliest first */
    uint32_t count;
    uint64_t *sums;
    size_t *edit_ends; /* a candidate's edits start where those of the one before end */
    divergence_edit *edits;
    size_t edit_count;
    size_t sum_capacity, end_capacity, edit_capacity;
    uint64_t open_sum; /* of the edits since the last proposal */
} divergence_candidates;

/* ---- Building a candidate: edit, then propose. ---- */

/* Adds a fact, or takes one away. `place` is ignored unless the slot is ordered. */
void divergence_edit_fact(divergence_candidates *list, const divergence_slot *slot, uint32_t place,
                          int64_t item, bool adds);

/* Makes the edits that turn what a slot holds now into `items`. */
void divergence_edit_slot(divergence_candidates *list, const divergence_slot *slot,
                          divergence_items items);

/* As divergence_edit_slot, for a scalar. */
void divergence_edit_scalar(divergence_candidates *list, const divergence_slot *slot, int64_t item);

/* Adds to a number, wrapping round as a faulty build might. */
void divergence_edit_number(divergence_candidates *list, const divergence_slot *slot,
                            int64_t change);

/* Makes a candidate of the edits since the last one, unless they change nothing. */
void divergence_propose(divergence_candidates *list);

/* Frees what the list holds. */
void divergence_candidates_clear(divergence_candidates *list);

/* ---- The kinds. docs/divergence.md states their ranges. ---- */

enum { DIVERGENCE_NEAR_RANGE = 10, DIVERGENCE_FAR_RANGE = 250, DIVERGENCE_TOP_PLACES = 2 };

/* Single facts near to the present ones. */
void divergence_propose_near(divergence_candidates *list);

/* Single facts further off: too many to try four at a time. */
void divergence_propose_far(divergence_candidates *list);

/* Several facts that tend to go wrong together, such as those of a draw. */
void divergence_propose_hypotheses(divergence_candidates *list);

/* That some of the fields that the move changed are as they were, and that a record is missing:
 * also too many to try four at a time. */
void divergence_propose_omissions(divergence_candidates *list);

/* ---- Subset sum, modulo 2^64 ---- */

enum { DIVERGENCE_SUM_PART_MAX = 4 };

/* A sum has up to four parts. A light number counts as one of them, and a heavy one as two. */
typedef struct divergence_summands {
    const uint64_t *numbers; /* the light ones first; their bits should look random */
    uint32_t light_count;
    uint32_t count;
} divergence_summands;

/* Finds numbers that add up to `target`; one may be used several times. Stores their indices, and
 * returns how many there are, or 0 if there are none. Time grows with the square of `light_count`,
 * but memory does not. */
uint32_t divergence_find_sum(const divergence_summands *summands, uint64_t target,
                             uint32_t parts[DIVERGENCE_SUM_PART_MAX]);

#endif
