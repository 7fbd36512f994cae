/* Writing values as traces spell them. */
#include "internal/views.h"
#include "values/piles.h"
#include <misdeal/harness/values.h>

#include <stdlib.h>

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

/* Not inlined, so that other lists do without its large frame. */
__attribute__((noinline)) static void sort_by_text(const misdeal_plugin *plugin,
                                                   const misdeal_field *field, int64_t *items,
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
        const bool counts_runs = field->type != MISDEAL_NUMBER || item == MISDEAL_HIDDEN;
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
                               field->type != MISDEAL_NUMBER && field->type != MISDEAL_FLAG;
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
