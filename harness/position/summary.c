/* A position in a few lines, for a player who sees one after every move:
 *
 *     p1: hand 3 Copper, 2 Estate | deck 5 ? | vp 3
 *     turn 1 | phase action */
#include "base/base.h"
#include "position/present.h"

#include <stdlib.h>

enum { LINE_WIDTH = 80 };

/* Paths with the same first word share a line, and so do all paths of one word. */
typedef struct summary_entry {
    char *text;          /* the path and its value; null once it is written */
    size_t group_length; /* of the first word with its dot, or 0 */
} summary_entry;

typedef struct summary {
    const misdeal_plugin *plugin;
    const void *state;
    misdeal_seat viewer;
    summary_entry *entries;
    size_t count, capacity;
} summary;

/* Returns whether a value is too plain to mention. A counter at 0 still says something. */
static bool goes_without_saying(const summary *whole, const misdeal_path *path,
                                const misdeal_value *value) {
    const misdeal_plugin *plugin = whole->plugin;
    if (path->field == plugin->to_move || path->field == plugin->over || value->count == 0) {
        return true;
    }
    const bool counts = misdeal_path_declaration(path)->type == MISDEAL_NUMBER &&
                        path->member == NULL && path->field != plugin->score;
    return !misdeal_path_is_list(path) &&
           (value->items[0] == MISDEAL_ABSENT || (value->items[0] == 0 && !counts));
}

static bool gather(const misdeal_path *path, void *context) {
    summary *whole = context;
    misdeal_value value;
    misdeal_value_read(whole->plugin, whole->state, path, whole->viewer, &value);
    if (!misdeal_present_shows(path, whole->viewer) || goes_without_saying(whole, path, &value)) {
        return true;
    }
    char buffer[MISDEAL_PATH_TEXT_MAX + MISDEAL_VALUE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_path_format(whole->plugin, path, &text);
    const char *dot = strchr(buffer, '.');
    misdeal_text_add(&text, " ");
    misdeal_value_format(whole->plugin, path, &value, &text);
    whole->entries =
        misdeal_make_room(whole->entries, whole->count, &whole->capacity, sizeof *whole->entries);
    whole->entries[whole->count++] =
        (summary_entry){misdeal_copy_string(buffer), dot != NULL ? (size_t)(dot + 1 - buffer) : 0};
    return true;
}

/* Writes the entry at `first`, with all later ones of its group. */
static void write_group(summary *whole, size_t first, FILE *stream) {
    const summary_entry leader = whole->entries[first];
    const size_t skipped = leader.group_length;
    fprintf(stream, "%.*s%s%s", skipped > 0 ? (int)skipped - 1 : 0, leader.text,
            skipped > 0 ? ": " : "", leader.text + skipped);
    size_t column = strlen(leader.text) + 1;
    for (size_t index = first + 1; index < whole->count; index++) {
        summary_entry *entry = &whole->entries[index];
        if (entry->text == NULL || entry->group_length != skipped ||
            strncmp(entry->text, leader.text, skipped) != 0) {
            continue;
        }
        const size_t width = strlen(entry->text + skipped);
        const bool fits = column + strlen(" | ") + width <= LINE_WIDTH;
        fprintf(stream, "%s%s", fits ? " | " : "\n    ", entry->text + skipped);
        column = (fits ? column + strlen(" | ") : strlen("    ")) + width;
        free(entry->text);
        entry->text = NULL;
    }
    fputc('\n', stream);
    free(leader.text);
}

void misdeal_present_summary(const misdeal_plugin *plugin, const void *state, misdeal_seat viewer,
                             FILE *stream) {
    summary whole = {.plugin = plugin, .state = state, .viewer = viewer};
    misdeal_beat("fields");
    misdeal_path_each_seen(plugin, state, viewer, gather, &whole);
    for (size_t index = 0; index < whole.count; index++) {
        if (whole.entries[index].text != NULL) {
            write_group(&whole, index, stream);
        }
    }
    free(whole.entries);
}
