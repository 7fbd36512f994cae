/* Walking every path of a state, and writing them all as `set` lines. */
#include "position/private.h"

static bool each_card(const misdeal_plugin *plugin, const void *state, misdeal_seat viewer,
                      misdeal_path path, misdeal_path_visitor *visit, void *context) {
    for (path.key = 1; path.key <= plugin->card_count; path.key++) {
        if (core_read_card(state, &path, viewer) != MISDEAL_ABSENT && !visit(&path, context)) {
            return false;
        }
    }
    return true;
}

bool misdeal_each_member(misdeal_path path, const misdeal_value *keys, uint32_t record,
                         misdeal_path_visitor *visit, void *context) {
    path.key = keys->items[record];
    path.rank = core_record_rank(keys, record);
    for (path.member = path.field->members; path.member->path != NULL; path.member++) {
        if (!visit(&path, context)) {
            return false;
        }
    }
    return true;
}

/* Visits the paths of one field of one owner. Members are visited with their list in `keys`. */
static bool each_path_of(const misdeal_plugin *plugin, const void *state, misdeal_seat viewer,
                         const misdeal_path *path, misdeal_value *keys, misdeal_path_visitor *visit,
                         void *context) {
    if (path->field->shape == MISDEAL_PER_CARD) {
        return each_card(plugin, state, viewer, *path, visit, context);
    }
    if (!visit(path, context)) {
        return false;
    }
    keys->count = 0;
    if (path->field->members != NULL) {
        core_read_field(state, path->field, path->owner, viewer, keys);
    }
    for (uint32_t record = 0; record < keys->count; record++) {
        if (keys->items[record] != MISDEAL_HIDDEN &&
            !misdeal_each_member(*path, keys, record, visit, context)) {
            return false;
        }
    }
    return true;
}

static bool each_dynamic_path(const void *state, misdeal_seat viewer, misdeal_path_visitor *visit,
                              void *context) {
    const misdeal_document_parts document = misdeal_document_of(state);
    for (uint32_t index = 0; index < document.counts.entry_count; index++) {
        const misdeal_path path = misdeal_entry_path(&document, &document.entries[index]);
        if (misdeal_entry_is_known(&document.entries[index], viewer) && !visit(&path, context)) {
            return false;
        }
    }
    return true;
}

/* As misdeal_path_each_seen. While a member is visited, `keys` holds its list. */
static bool each_path_with_keys(const misdeal_plugin *plugin, const void *state,
                                misdeal_seat viewer, misdeal_value *keys,
                                misdeal_path_visitor *visit, void *context) {
    const uint32_t seat_count = misdeal_seat_count(plugin, state);
    for (const core_part *part = core_first_part(plugin); part < core_parts_end(plugin); part++) {
        const misdeal_path path = core_part_path(part);
        if (part->owner <= seat_count &&
            !each_path_of(plugin, state, viewer, &path, keys, visit, context)) {
            return false;
        }
    }
    return plugin->engine == NULL || each_dynamic_path(state, viewer, visit, context);
}

bool misdeal_path_each(const misdeal_plugin *plugin, const void *state, misdeal_path_visitor *visit,
                       void *context) {
    return misdeal_path_each_seen(plugin, state, MISDEAL_JUDGE, visit, context);
}

bool misdeal_path_each_seen(const misdeal_plugin *plugin, const void *state, misdeal_seat viewer,
                            misdeal_path_visitor *visit, void *context) {
    misdeal_value keys;
    return each_path_with_keys(plugin, state, viewer, &keys, visit, context);
}

/* ---- The `exact` set lines that rebuild a position ---- */

typedef struct description {
    const misdeal_plugin *plugin;
    const void *state;
    void (*visit)(const misdeal_assignment *set, void *context);
    void *context;
    misdeal_value keys, value;
    char value_text[MISDEAL_VALUE_TEXT_MAX];
} description;

static bool describe_path(const misdeal_path *path, void *context) {
    description *work = context;
    misdeal_value *value = &work->value;
    if (path->field->place.storage == MISDEAL_DERIVED) {
        return true;
    }
    if (path->member != NULL) {
        core_read_member(work->state, path, &work->keys, MISDEAL_JUDGE, value);
    } else {
        misdeal_value_read(work->plugin, work->state, path, MISDEAL_JUDGE, value);
    }
    if (value->count == 0 || (!misdeal_path_is_list(path) &&
                              (value->items[0] == 0 || value->items[0] == MISDEAL_ABSENT))) {
        return true;
    }
    char name_bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(name_bytes);
    misdeal_text text = MISDEAL_TEXT(work->value_text);
    misdeal_path_format(work->plugin, path, &name);
    misdeal_value_format(work->plugin, path, value, &text);
    work->visit(&(misdeal_assignment){name.bytes, text.bytes}, work->context);
    return true;
}

void misdeal_describe(const misdeal_plugin *plugin, const void *state,
                      void (*visit)(const misdeal_assignment *set, void *context), void *context) {
    description work = {.plugin = plugin, .state = state, .visit = visit, .context = context};
    each_path_with_keys(plugin, state, MISDEAL_JUDGE, &work.keys, describe_path, &work);
}
