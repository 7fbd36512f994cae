/* Walking every path of a state. */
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

bool misdeal_each_path_with_keys(const misdeal_plugin *plugin, const void *state,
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
    return true;
}

bool misdeal_path_each(const misdeal_plugin *plugin, const void *state, misdeal_path_visitor *visit,
                       void *context) {
    return misdeal_path_each_seen(plugin, state, MISDEAL_JUDGE, visit, context);
}

bool misdeal_path_each_seen(const misdeal_plugin *plugin, const void *state, misdeal_seat viewer,
                            misdeal_path_visitor *visit, void *context) {
    misdeal_value keys;
    return misdeal_each_path_with_keys(plugin, state, viewer, &keys, visit, context);
}
