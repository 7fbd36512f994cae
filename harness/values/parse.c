/* Reading values as traces spell them. */
#include "internal/views.h"
#include "values/piles.h"
#include <misdeal/harness/values.h>

static bool at_end_of_item(const char *text) {
    return misdeal_at_end(text) || misdeal_take_separator(&text);
}

/* Takes a `none` that is a whole item, and not the first word of a name. */
static bool take_none(const char **cursor) {
    const char *text = *cursor;
    if (!misdeal_take_word(&text, "none") || !at_end_of_item(text)) {
        return false;
    }
    *cursor = text;
    return true;
}

static bool need_any_item(const misdeal_plugin *plugin, const misdeal_field *field,
                          const char **cursor, int64_t *item, misdeal_text *error) {
    if (misdeal_take_mark(cursor, '?')) {
        *item = MISDEAL_HIDDEN;
        return true;
    }
    const bool is_number = field->type == MISDEAL_NUMBER;
    if (!(is_number && core_is_list(field)) && take_none(cursor)) {
        *item = is_number ? MISDEAL_ABSENT : 0;
        return true;
    }
    return core_need_item(plugin, field, cursor, item, error);
}

/* Takes an item of a list with the count before it, and appends that many. */
static bool need_run(const misdeal_plugin *plugin, const misdeal_field *field, const char **cursor,
                     misdeal_value *value, misdeal_text *error) {
    const char *start = *cursor;
    uint32_t copies = misdeal_take_copies(cursor);
    const bool counted = *cursor != start;
    const char *after_count = *cursor;
    int64_t item = 0;
    if (!need_any_item(plugin, field, cursor, &item, counted ? NULL : error)) {
        /* The number may be the start of a name, as in `7 of Hearts`. */
        *cursor = start;
        copies = 1;
        if (!counted || !need_any_item(plugin, field, cursor, &item, NULL) ||
            !at_end_of_item(*cursor)) {
            return counted && need_any_item(plugin, field, &after_count, &item, error);
        }
    }
    if (copies > MISDEAL_LIST_MAX - value->count) {
        return misdeal_refuse(error, "too many items: the limit is %d", MISDEAL_LIST_MAX);
    }
    for (; copies > 0; copies--) {
        value->items[value->count++] = item;
    }
    return true;
}

bool misdeal_value_parse(const misdeal_plugin *plugin, const misdeal_path *path, const char *text,
                         misdeal_value *value, misdeal_text *error) {
    const misdeal_field *field = core_declaration(path);
    value->count = 0;
    if (path->kind == MISDEAL_PATH_MOVE) {
        return misdeal_refuse(error, "a move is a text, not a value");
    }
    if (misdeal_at_end(text)) {
        return misdeal_refuse(error, "the value is missing; an empty one is written `none`");
    }
    if (!core_is_list(field)) {
        value->count = 1;
        return need_any_item(plugin, field, &text, &value->items[0], error) &&
               misdeal_need_end(text, error);
    }
    const char *after_none = text;
    if (take_none(&after_none) && misdeal_at_end(after_none)) {
        return true;
    }
    do {
        if (!need_run(plugin, field, &text, value, error)) {
            return false;
        }
    } while (misdeal_take_separator(&text));
    if (field->shape == MISDEAL_TOP_FIRST) {
        reverse_items(value->items, value->count);
    } else if (field->shape == MISDEAL_UNORDERED) {
        core_sort_items(value->items, value->count);
    }
    return misdeal_need_end(text, error);
}
