/* Mutating one path of a position: a list gets an item that it has had in some game, is cut short
 * or is filled up, and a number gets a small value. Only what a test may set is touched, except
 * by learn_stretch, and the game's invariants must accept the result. */
#include "search/policy.h"
#include "tools/learn/watch.h"

#include <stdlib.h>

enum {
    NUMBER_MAX = 12,
    SHORT_LENGTH_MAX = 5,
    COPIES_MAX = 8, /* in a list that only counts its items */
    SPARED_ONE_IN = 8,
    CHANGED_MAX = 16
};

struct learn_mutator {
    const misdeal_plugin *plugin;
    learn_shared *shared;
    misdeal_stream *random;
    misdeal_path changed[CHANGED_MAX]; /* by the move that is to be made again */
    size_t changed_count;
    size_t field_count;
    const misdeal_field *fields[];
};

static bool is_zone(const misdeal_field *field) {
    return misdeal_path_is_list(&(misdeal_path){.field = field}) &&
           (field->type == MISDEAL_CARD || (field->flags & MISDEAL_CONSERVED) != 0);
}

static bool is_settable(const misdeal_field *declaration) {
    return (declaration->flags & MISDEAL_SETTABLE) != 0 &&
           declaration->place.storage != MISDEAL_DERIVED;
}

/* A phase, or whose turn it is, hangs together with too much else. */
static bool is_mutable(const misdeal_field *field) {
    return is_settable(field) && (field->shape != MISDEAL_ONE || field->type == MISDEAL_NUMBER);
}

/* Returns the most that a number can be if that is little enough for a long game to get there, and
 * else 0. */
static uint32_t limit_of(const misdeal_plugin *plugin, const misdeal_field *field) {
    const misdeal_place *place = &field->place;
    if (field->type != MISDEAL_NUMBER || place->storage != MISDEAL_STORED_SCALAR ||
        spec_is_free(plugin, &(misdeal_path){.field = field})) {
        return 0;
    }
    const int64_t most = field->maximum != 0 ? field->maximum
                         : place->width > 1  ? INT64_MAX
                         : place->is_signed  ? INT8_MAX
                                             : UINT8_MAX;
    return most > 0 && most <= UINT8_MAX ? (uint32_t)most : 0;
}

learn_mutator *learn_mutator_new(const learn_state *state, misdeal_stream *random) {
    const misdeal_plugin *plugin = state->plugin;
    if (plugin->engine != NULL || plugin->invariant_count == 0 ||
        (state->settings->search.skipped & misdeal_law_bit(MISDEAL_LAW_INVARIANT)) != 0) {
        return NULL;
    }
    learn_mutator *mutator =
        misdeal_allocate(1, sizeof *mutator + plugin->field_count * sizeof(void *));
    mutator->plugin = plugin;
    mutator->shared = state->shared;
    mutator->random = random;
    for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
        if (is_mutable(field)) {
            mutator->fields[mutator->field_count++] = field;
        }
    }
    if (mutator->field_count == 0) {
        free(mutator);
        return NULL;
    }
    return mutator;
}

static uint32_t below(const learn_mutator *mutator, uint64_t bound) {
    return (uint32_t)misdeal_random_below(mutator->random, bound);
}

/* ---- Paths ---- */

/* Returns a path of a field, for any seat and any card. */
static misdeal_path any_path_of(const learn_mutator *mutator, const void *position,
                                const misdeal_field *field) {
    misdeal_path path = {.field = field};
    if (learn_is_of_seat(field->path)) {
        path.owner =
            (misdeal_seat)(1 + below(mutator, misdeal_seat_count(mutator->plugin, position)));
    }
    if (field->shape == MISDEAL_PER_CARD) {
        path.key = 1 + below(mutator, mutator->plugin->card_count);
    }
    return path;
}

static misdeal_path any_path(const learn_mutator *mutator, const void *position) {
    return any_path_of(mutator, position, mutator->fields[below(mutator, mutator->field_count)]);
}

static void read_path(const learn_mutator *mutator, const void *position, const misdeal_path *path,
                      misdeal_value *value) {
    misdeal_beat("get");
    misdeal_value_read(mutator->plugin, position, path, MISDEAL_JUDGE, value);
}

void learn_mutator_observe(learn_mutator *mutator, const void *position) {
    learn_mutations *mutations = &mutator->shared->mutations;
    const misdeal_path path = any_path(mutator, position);
    const uint32_t field = (uint32_t)(path.field - mutator->plugin->game.fields);
    misdeal_value list;
    read_path(mutator, position, &path, &list);
    for (uint32_t index = 0; misdeal_path_is_list(&path) && index < list.count; index++) {
        const int64_t item = list.items[index];
        uint64_t *count =
            learn_counter(mutator->shared, misdeal_mix((uint64_t)item) +
                                               ((uint64_t)field << 8U | LEARN_SALT_SIGHTING));
        if (count != NULL && (*count)++ == 0 && mutations->sighting_count < LEARN_SIGHTING_MAX) {
            mutations->sightings[mutations->sighting_count++] = (learn_sighting){field, item};
        }
    }
}

static bool may_be_changed(const misdeal_path *path, void *context) {
    (void)context;
    return is_mutable(path->field);
}

static bool note_changed(const misdeal_path *path, void *context) {
    learn_mutator *mutator = context;
    if (path->member == NULL) {
        mutator->changed[mutator->changed_count++] = *path;
    }
    return mutator->changed_count < CHANGED_MAX;
}

void learn_mutator_aim(learn_mutator *mutator, const misdeal_step *step) {
    mutator->changed_count = 0;
    misdeal_each_difference_among(mutator->plugin, step->before, step->after, may_be_changed,
                                  note_changed, mutator);
}

/* Returns a number that is at a limit or not far below. */
static uint32_t near(const learn_mutator *mutator, uint32_t limit) {
    return limit - below(mutator, 1 + below(mutator, limit));
}

/* Returns the path of a member of a list's last record. */
static misdeal_path last_record(misdeal_path path, const misdeal_value *list,
                                const misdeal_field *member) {
    path.member = member;
    path.key = list->items[list->count - 1];
    for (uint32_t index = 0; index < list->count; index++) {
        path.rank += list->items[index] == path.key;
    }
    return path;
}

/* ---- Changes. Each returns whether it made one that the game took. ---- */

static bool change_single(const learn_mutator *mutator, void *position, const misdeal_path *path) {
    const misdeal_field *declaration = misdeal_path_declaration(path);
    const bool has_range = declaration->minimum != 0 || declaration->maximum != 0;
    misdeal_value value;
    read_path(mutator, position, path, &value);
    const int64_t old = value.items[0];
    int64_t item = old;
    if (declaration->type == MISDEAL_NUMBER) {
        /* Rules turn on small numbers, and on the smallest most. */
        item = below(mutator, 2 + below(mutator, NUMBER_MAX));
        item =
            has_range && (item < declaration->minimum || item > declaration->maximum) ? old : item;
    } else if (declaration->type == MISDEAL_SEAT) {
        item = 1 + below(mutator, misdeal_seat_count(mutator->plugin, position));
    } else if (declaration->type == MISDEAL_FLAG) {
        item = old == 0;
    }
    value.items[0] = item;
    return item != old && old != MISDEAL_ABSENT &&
           misdeal_overwrite(mutator->plugin, position, path, &value);
}

static bool change_member(const learn_mutator *mutator, void *position, const misdeal_path *path,
                          const misdeal_value *list) {
    const misdeal_field *chosen = NULL;
    uint64_t count = 0;
    for (const misdeal_field *member = path->field->members; member->path != NULL; member++) {
        if (is_settable(member) && member->shape == MISDEAL_ONE &&
            misdeal_one_in(mutator->random, ++count)) {
            chosen = member;
        }
    }
    const misdeal_path of_member = last_record(*path, list, chosen);
    return chosen != NULL && change_single(mutator, position, &of_member);
}

/* A new record, such as a spell on the stack, is given a seat wherever it has one. */
static bool add_item(const learn_mutator *mutator, void *position, const misdeal_path *path,
                     int64_t item) {
    misdeal_value list;
    read_path(mutator, position, path, &list);
    if (list.count == MISDEAL_LIST_MAX) {
        return false;
    }
    uint32_t place = list.count++;
    for (; path->field->shape == MISDEAL_UNORDERED && place > 0 && list.items[place - 1] > item;
         place--) {
        list.items[place] = list.items[place - 1];
    }
    list.items[place] = item;
    bool is_taken = misdeal_overwrite(mutator->plugin, position, path, &list);
    for (const misdeal_field *member = path->field->members;
         is_taken && member != NULL && member->path != NULL; member++) {
        if (is_settable(member) && member->type == MISDEAL_SEAT && member->shape == MISDEAL_ONE) {
            const misdeal_path of_member = last_record(*path, &list, member);
            is_taken = change_single(mutator, position, &of_member);
        }
    }
    return is_taken;
}

static bool cut_short(const learn_mutator *mutator, void *position, const misdeal_path *path,
                      misdeal_value *list) {
    const uint32_t length = list->count;
    list->count = below(mutator, SHORT_LENGTH_MAX + 1);
    return list->count < length && misdeal_overwrite(mutator->plugin, position, path, list);
}

/* A list that is no zone of cards, such as one of triggers, may come to a limit of the game's. */
static bool fill_up(const learn_mutator *mutator, void *position, const misdeal_path *path) {
    const misdeal_place *place = &path->field->place;
    uint32_t most = place->storage == MISDEAL_STORED_ARRAY ? place->capacity : COPIES_MAX;
    most = most < MISDEAL_LIST_MAX ? most : MISDEAL_LIST_MAX;
    const uint32_t length = near(mutator, most);
    misdeal_value list;
    read_path(mutator, position, path, &list);
    if (list.count == 0 || list.count >= length) {
        return false;
    }
    for (; list.count < length; list.count++) {
        list.items[list.count] = list.items[list.count - 1];
    }
    return misdeal_overwrite(mutator->plugin, position, path, &list);
}

/* Adds one of the sightings of a list to it. */
static bool add_any_item(const learn_mutator *mutator, void *position, const misdeal_path *path) {
    const learn_mutations *mutations = &mutator->shared->mutations;
    const size_t first = below(mutator, mutations->sighting_count + 1);
    for (size_t step = 0; step < mutations->sighting_count; step++) {
        const learn_sighting *next =
            &mutations->sightings[(first + step) % mutations->sighting_count];
        if (&mutator->plugin->game.fields[next->field] == path->field) {
            return add_item(mutator, position, path, next->item);
        }
    }
    return false;
}

static bool change_path(const learn_mutator *mutator, void *position, const misdeal_path *path) {
    if (!misdeal_path_is_list(path)) {
        return change_single(mutator, position, path);
    }
    misdeal_value list;
    read_path(mutator, position, path, &list);
    if (list.count > 0 && path->field->members != NULL && misdeal_one_in(mutator->random, 2)) {
        return change_member(mutator, position, path, &list);
    }
    if (is_zone(path->field) || (list.count > 0 && misdeal_one_in(mutator->random, 2))) {
        return cut_short(mutator, position, path, &list);
    }
    if (list.count > 0) {
        return fill_up(mutator, position, path);
    }
    return add_any_item(mutator, position, path) &&
           (misdeal_one_in(mutator->random, 2) || fill_up(mutator, position, path));
}

bool learn_mutate(const learn_mutator *mutator, void *position) {
    const learn_mutations *mutations = &mutator->shared->mutations;
    const uint32_t roll = below(mutator, 4);
    bool is_changed = false;
    if (roll < 2 && mutations->sighting_count > 0) {
        /* Each sighting is as likely as any other, so what is rare in play is not rare here. */
        const learn_sighting sighting =
            mutations->sightings[below(mutator, mutations->sighting_count)];
        const misdeal_path path =
            any_path_of(mutator, position, &mutator->plugin->game.fields[sighting.field]);
        is_changed = add_item(mutator, position, &path, sighting.item);
    } else {
        /* What a move takes from may run short. */
        const misdeal_path path = roll == 2 && mutator->changed_count > 0
                                      ? mutator->changed[below(mutator, mutator->changed_count)]
                                      : any_path(mutator, position);
        is_changed = change_path(mutator, position, &path);
    }
    return is_changed && misdeal_broken_invariant(mutator->plugin, position, NULL) == NULL;
}

static bool empty_zone(const learn_mutator *mutator, void *position, const misdeal_path *path,
                       misdeal_card_id card) {
    misdeal_value list;
    read_path(mutator, position, path, &list);
    const uint32_t length = list.count;
    list.count = 0;
    /* Nobody plays a card out of a pile that nobody sees. */
    for (uint32_t place = 0; place < length && path->field->seen_by != MISDEAL_NOBODY; place++) {
        list.count |= path->field->type == MISDEAL_CARD && list.items[place] == card;
    }
    list.items[0] = card;
    return list.count == length || misdeal_overwrite(mutator->plugin, position, path, &list);
}

bool learn_run_out(const learn_mutator *mutator, void *position, misdeal_card_id card) {
    const uint32_t seat_count = misdeal_seat_count(mutator->plugin, position);
    bool is_taken = true;
    for (size_t index = 0; index < mutator->field_count; index++) {
        const misdeal_field *field = mutator->fields[index];
        const uint32_t last = learn_is_of_seat(field->path) ? seat_count : 0;
        for (uint32_t seat = last > 0; seat <= last && is_zone(field) && is_taken; seat++) {
            is_taken =
                misdeal_one_in(mutator->random, SPARED_ONE_IN) ||
                empty_zone(mutator, position,
                           &(misdeal_path){.field = field, .owner = (misdeal_seat)seat}, card);
        }
    }
    return is_taken && misdeal_broken_invariant(mutator->plugin, position, NULL) == NULL;
}

bool learn_stretch(const learn_mutator *mutator, void *position) {
    const misdeal_plugin *plugin = mutator->plugin;
    const misdeal_field *chosen = NULL;
    uint64_t count = 0;
    for (const misdeal_field *field = plugin->game.fields; field->path != NULL; field++) {
        chosen = limit_of(plugin, field) > 0 && misdeal_one_in(mutator->random, ++count) ? field
                                                                                         : chosen;
    }
    if (chosen == NULL) {
        return false;
    }
    const misdeal_path path = any_path_of(mutator, position, chosen);
    misdeal_value value;
    value.count = 1;
    value.items[0] = near(mutator, limit_of(plugin, chosen));
    return value.items[0] >= chosen->minimum &&
           misdeal_overwrite(plugin, position, &path, &value) &&
           misdeal_broken_invariant(plugin, position, NULL) == NULL;
}
