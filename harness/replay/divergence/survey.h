/* A survey: the hashed paths of a position, each with what it holds now and held before the last
 * move. Once it is made, the solver needs no state. */
#ifndef MISDEAL_REPLAY_DIVERGENCE_SURVEY_H
#define MISDEAL_REPLAY_DIVERGENCE_SURVEY_H

#include "position/position.h"

/* Items in stored order. As in the hash, a scalar that is 0 or `none` has no item. */
typedef struct misdeal_items {
    int64_t *at;
    uint32_t count;
} misdeal_items;

typedef struct misdeal_slot {
    misdeal_path path;
    const misdeal_field *declaration;
    bool is_list, is_ordered;
    bool is_present; /* the position has this path now, and not only before the move */
    misdeal_items now, before;
    misdeal_items domain; /* what else it could hold; for a number, only if it is a list */
} misdeal_slot;

typedef struct misdeal_survey {
    const misdeal_plugin *plugin;
    uint32_t rules;
    misdeal_slot **slots; /* a record's members come after its list */
    size_t count, capacity;
} misdeal_survey;

/* Surveys `now`. `before` may be null, and then counts as the same. Calls the plugin. */
void misdeal_survey_make(misdeal_survey *survey, const misdeal_plugin *plugin, uint32_t rules,
                         const void *before, const void *now);

/* Frees what the survey holds. */
void misdeal_survey_clear(misdeal_survey *survey);

/* Returns the slot of a path, which is added, empty, if it is new. It lasts as the survey does. */
misdeal_slot *misdeal_survey_slot(misdeal_survey *survey, const misdeal_path *path);

/* Returns a copy, whose `at` is to free(), of the items of a path's value. */
misdeal_items misdeal_items_of(const misdeal_path *path, const misdeal_value *value);

/* Returns whether two runs of items are the same. */
bool misdeal_items_equal(misdeal_items left, misdeal_items right);

/* Returns how often `item` is among the first `end` items. */
uint32_t misdeal_items_copies(misdeal_items items, uint32_t end, int64_t item);

/* Returns a scalar's item, which is 0 if it has none. */
static inline int64_t misdeal_items_scalar(misdeal_items items) {
    return items.count == 0 ? 0 : items.at[0];
}

#endif
