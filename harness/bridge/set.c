/* `set` lines for an engine. They are applied to the JSON of the position that it has dealt, and it
 * is asked to go on from the result. */
#include "bridge/private.h"
#include "position/position.h"

#include <stdlib.h>

typedef struct edit {
    bridge_engine *engine;
    bridge_source source; /* of a copy of the state, which is edited */
    /* Every element of the dealt state's lists, by its item. A card that is an object is named in a
     * `set` line by that item, and is copied from here. */
    json_t *elements;
    /* The path that is looked for, and where it is. */
    const char *name;
    misdeal_seat owner;
    bridge_place place;
} edit;

static json_t *value_at(bridge_place place) {
    return place.key != NULL ? json_object_get(place.container, place.key)
                             : json_array_get(place.container, place.index);
}

static int64_t item_of(const edit *work, const char *name, const json_t *list, size_t index,
                       misdeal_text *text) {
    json_t *kept = bridge_without_ignored(work->source.traits, name, json_array_get(list, index));
    const int64_t item = bridge_spell_element(kept, index, &(bool){false}, text);
    json_decref(kept);
    return item;
}

static void note_elements(const char *name, misdeal_seat owner, bridge_place place, void *context) {
    (void)owner;
    const edit *work = context;
    const json_t *list = value_at(place);
    for (size_t index = 0; index < json_array_size(list); index++) {
        char bytes[BRIDGE_ITEM_TEXT_MAX];
        misdeal_text text = MISDEAL_TEXT(bytes);
        if (item_of(work, name, list, index, &text) >= MISDEAL_NAME_MIN) {
            json_object_set_new(work->elements, bytes, json_deep_copy(json_array_get(list, index)));
        }
    }
}

static void note_place(const char *name, misdeal_seat owner, bridge_place place, void *context) {
    edit *work = context;
    if (owner == work->owner && strcmp(name, work->name) == 0) {
        work->place = place;
    }
}

/* Returns a list's element that is spelled as `item`, or null if there can be none. */
static json_t *element_for(const edit *work, const json_t *old_list, int64_t item) {
    bool is_nested = false;
    for (size_t index = 0; index < json_array_size(old_list); index++) {
        char bytes[BRIDGE_ITEM_TEXT_MAX];
        misdeal_text text = MISDEAL_TEXT(bytes);
        const json_t *element = json_array_get(old_list, index);
        if (item_of(work, work->name, old_list, index, &text) == item) {
            return json_deep_copy(element);
        }
        is_nested |= json_is_object(element) || json_is_array(element);
    }
    const char *text = misdeal_name_text(item);
    const json_t *dealt = text != NULL ? json_object_get(work->elements, text) : NULL;
    if (dealt != NULL) {
        return json_deep_copy(dealt);
    }
    return is_nested ? NULL : bridge_value_of_item(item);
}

static json_t *json_of(const edit *work, const misdeal_path *path, const misdeal_value *value,
                       misdeal_text *error) {
    const json_t *old = value_at(work->place);
    json_t *list = json_array();
    for (uint32_t index = 0; index < value->count; index++) {
        const int64_t item = value->items[index];
        json_t *element = item > MISDEAL_ABSENT ? element_for(work, old, item) : NULL;
        if (element == NULL) {
            misdeal_text_add(error, "the dealt position has nothing to copy for ");
            misdeal_item_format(work->engine->plugin, path, item, error);
            json_decref(list);
            return NULL;
        }
        json_array_append_new(list, element);
    }
    if (json_is_array(old) || value->count > 1) {
        return list;
    }
    json_t *scalar = value->count == 0 ? json_null() : json_incref(json_array_get(list, 0));
    json_decref(list);
    return scalar;
}

static bool apply(edit *work, const void *state, const misdeal_assignment *set,
                  misdeal_text *error) {
    const misdeal_plugin *plugin = work->engine->plugin;
    misdeal_path path;
    misdeal_value value;
    if (!misdeal_path_parse(plugin, set->name, &path, error) ||
        !misdeal_path_is_plausible(state, &path, error) ||
        !misdeal_value_parse(plugin, &path, set->value, &value, error)) {
        return false;
    }
    work->name = path.field != NULL ? misdeal_path_name(&path) : "";
    work->owner = path.owner;
    work->place = (bridge_place){0};
    bridge_writer_read(work->engine->writer, &work->source);
    if (work->place.container == NULL) {
        return misdeal_refuse(
            error, "the dealt state has no such key; one that comes later can be there as null");
    }
    json_t *json = json_of(work, &path, &value, error);
    return json != NULL &&
           (work->place.key != NULL
                ? json_object_set_new(work->place.container, work->place.key, json)
                : json_array_set_new(work->place.container, work->place.index, json)) == 0;
}

static bool learn_names(const misdeal_path *path, void *context) {
    const bridge_state *state = context;
    misdeal_value value;
    misdeal_value_read(state->engine->plugin, state, path, MISDEAL_JUDGE, &value);
    return true;
}

/* A list comes before the members of its records, whose paths are longer. */
static bool apply_all(edit *work, const void *state, const misdeal_assignment *sets, size_t count,
                      size_t *culprit, misdeal_text *error) {
    for (size_t length = 0, done = 0; done < count; length++) {
        for (*culprit = 0; *culprit < count; ++*culprit) {
            if (strlen(sets[*culprit].name) != length) {
                continue;
            }
            char bytes[MISDEAL_MESSAGE_MAX / 2];
            misdeal_text cause = MISDEAL_TEXT(bytes);
            if (!apply(work, state, &sets[*culprit], &cause)) {
                return misdeal_refuse(error, "cannot set %s: %s", sets[*culprit].name, bytes);
            }
            done++;
        }
    }
    return true;
}

bool bridge_set(void *state, const misdeal_assignment *sets, size_t count, size_t *culprit,
                misdeal_text *error) {
    bridge_engine *engine = ((bridge_state *)state)->engine;
    if (!engine->calls.can_set) {
        *culprit = 0;
        return misdeal_refuse(error,
                              "this engine cannot be given a position. For `set` lines, add "
                              "`load` to its adapter, or the request `set` (docs/protocol.md)");
    }
    bridge_restore(state, false);
    misdeal_path_each(engine->plugin, state, learn_names, state);
    edit work = {.engine = engine,
                 .source = bridge_source_of(engine, engine->progress.position),
                 .elements = json_object()};
    /* With its lists in the order that they have, so that a place is one in the state itself. */
    bridge_traits traits = engine->traits;
    traits.patterns[BRIDGE_UNORDERED].count = 0;
    work.source.traits = &traits;
    work.source.state = json_deep_copy(work.source.state);
    work.source.context = &work;
    work.source.found = note_elements;
    bridge_writer_read(engine->writer, &work.source);
    work.source.found = note_place;
    const bool is_set =
        apply_all(&work, state, sets, count, culprit, error) &&
        bridge_open(engine, state, json_pack("{s:s,s:O}", "op", "set", "state", work.source.state),
                    error);
    json_decref(work.source.state);
    json_decref(work.elements);
    return is_set;
}
