/* Writing and reading values as traces spell them. */
#include "position/private.h"

#include <stdlib.h>

/* A pile is stored from the bottom up, and written from the top down. */
static void reverse_items(int64_t *items, uint32_t count) {
    for (uint32_t index = 0; index < count / 2; index++) {
        const int64_t kept = items[index];
        items[index] = items[count - 1 - index];
        items[count - 1 - index] = kept;
    }
}

/* ---- Writing ---- */

/* Ids that are no cards lie outside the range of the ranks, and so can stand for themselves. */
static void sort_cards(const misdeal_plugin *plugin, int64_t *items, uint32_t count) {
    const struct misdeal_plugin_private *part = plugin->private_part;
    for (uint32_t index = 0; index < count; index++) {
        if ((uint64_t)items[index] <= plugin->card_count) {
            items[index] = part->name_ranks[items[index]];
        }
    }
    core_sort_items(items, count);
    for (uint32_t index = 0; index < count; index++) {
        if ((uint64_t)items[index] <= plugin->card_count) {
            items[index] = part->cards_by_name[items[index]];
        }
    }
}

typedef struct named_item {
    int64_t item;
    char name[MISDEAL_NAME_LENGTH_MAX + 1];
} named_item;

static int compare_named_items(const void *left, const void *right) {
    const named_item *first = left;
    const named_item *second = right;
    const int order = core_compare_names(first->name, second->name);
    return order != 0 ? order : (first->item > second->item) - (first->item < second->item);
}

static void sort_by_text(const misdeal_plugin *plugin, const misdeal_field *field, int64_t *items,
                         uint32_t count) {
    named_item named[MISDEAL_LIST_MAX];
    for (uint32_t index = 0; index < count; index++) {
        named[index].item = items[index];
        misdeal_text name = MISDEAL_TEXT(named[index].name);
        core_item_format(plugin, field, items[index], &name);
    }
    qsort(named, count, sizeof *named, compare_named_items);
    for (uint32_t index = 0; index < count; index++) {
        items[index] = named[index].item;
    }
}

void misdeal_value_to_written_order(const misdeal_plugin *plugin, const misdeal_path *path,
                                    misdeal_value *value) {
    const misdeal_field *field = core_declaration(path);
    if (field->shape == MISDEAL_TOP_FIRST) {
        reverse_items(value->items, value->count);
    }
    if (field->shape != MISDEAL_UNORDERED || value->count < 2) {
        return;
    }
    uint32_t known = 0;
    for (uint32_t index = 0; index < value->count; index++) {
        const int64_t item = value->items[index];
        value->items[index] = MISDEAL_HIDDEN;
        if (item != MISDEAL_HIDDEN) {
            value->items[known++] = item;
        }
    }
    if (field->type == MISDEAL_CARD) {
        sort_cards(plugin, value->items, known);
    } else if (field->type == MISDEAL_WORD || field->type == MISDEAL_SPELLED) {
        sort_by_text(plugin, field, value->items, known);
    } else {
        core_sort_items(value->items, known);
    }
}

static void format_runs(const misdeal_plugin *plugin, const misdeal_field *field,
                        const misdeal_value *value, misdeal_text *text) {
    for (uint32_t index = 0; index < value->count;) {
        const int64_t item = value->items[index];
        /* `3 5` is read, but would be misread by people. */
        const bool is_number =
            core_is_dynamic(field) ? item < MISDEAL_NAME_MIN : field->type == MISDEAL_NUMBER;
        const bool counts_runs = !is_number || item == MISDEAL_HIDDEN;
        uint32_t copies = 1;
        while (counts_runs && index + copies < value->count &&
               value->items[index + copies] == item) {
            copies++;
        }
        if (index > 0) {
            misdeal_text_add(text, ", ");
        }
        /* A bare `none` would be the empty list. */
        const bool lone_none = item == 0 && value->count == 1 && core_is_list(field) &&
                               !is_number && field->type != MISDEAL_FLAG;
        if (copies > 1 || lone_none) {
            core_add_number(text, copies);
            misdeal_text_add(text, " ");
        }
        core_item_format(plugin, field, item, text);
        index += copies;
    }
}

void misdeal_value_format(const misdeal_plugin *plugin, const misdeal_path *path,
                          const misdeal_value *value, misdeal_text *text) {
    if (value->count == 0) {
        misdeal_text_add(text, "none");
        return;
    }
    misdeal_value written;
    written.count = value->count;
    memcpy(written.items, value->items, value->count * sizeof *value->items);
    misdeal_value_to_written_order(plugin, path, &written);
    format_runs(plugin, core_declaration(path), &written, text);
}

/* ---- Reading ---- */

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
    const bool is_number = field->type == MISDEAL_NUMBER || core_is_dynamic(field);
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
    /* Any text is a dynamic item, so `7 of Hearts` is told from a run only by being known. */
    const bool is_whole = core_is_dynamic(field) &&
                          core_take_dynamic_item(&(const char *){start}, true, &(int64_t){0});
    uint32_t copies = is_whole ? 1 : misdeal_take_copies(cursor);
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
