/* Describing a game for the page, from nothing but its declared fields. */
#include "front/report/records.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LISTED_MOVE_MAX = 50 };

static json_t *count_json(uint64_t count) {
    return json_integer((json_int_t)count);
}

/* ---- Paths and values ---- */

static const char *shape_name(const misdeal_path *path) {
    switch (misdeal_path_declaration(path)->shape) {
    case MISDEAL_ONE:
        return "one";
    case MISDEAL_PER_CARD:
        return "per-card";
    case MISDEAL_TOP_FIRST:
        return "pile";
    default:
        return "list";
    }
}

static json_t *path_name(const misdeal_plugin *plugin, const misdeal_path *path) {
    char buffer[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(buffer);
    misdeal_path_format(plugin, path, &name);
    return front_json_text(buffer);
}

/* Says which record of which list a member's path belongs to. */
static json_t *member_json(const misdeal_plugin *plugin, const misdeal_path *path) {
    const misdeal_path list = {.field = path->field, .owner = path->owner};
    char buffer[MISDEAL_PATH_TEXT_MAX];
    misdeal_text key = MISDEAL_TEXT(buffer);
    misdeal_item_format(plugin, &list, path->key, &key);
    return json_pack("{s:o, s:o, s:i, s:o}", "list", path_name(plugin, &list), "key",
                     front_json_text(buffer), "rank", (int)path->rank, "name",
                     front_json_text(path->member->path));
}

static json_t *path_json(const misdeal_plugin *plugin, const misdeal_path *path) {
    const misdeal_field *declaration = misdeal_path_declaration(path);
    const char *field = path->field->path + (path->owner != 0 ? strlen("pN.") : 0);
    const bool holds_cards = declaration->type == MISDEAL_CARD || declaration->members != NULL;
    json_t *object =
        json_pack("{s:o, s:o, s:i, s:s, s:b, s:b}", "name", path_name(plugin, path), "field",
                  front_json_text(field), "seat", (int)path->owner, "shape", shape_name(path),
                  "cards", holds_cards, "internal", !misdeal_present_shows(path, 1));
    if (declaration->help != NULL) {
        json_object_set_new(object, "help", front_json_text(declaration->help));
    }
    if (path->member != NULL) {
        json_object_set_new(object, "member", member_json(plugin, path));
    } else if (declaration->shape == MISDEAL_PER_CARD) {
        const char *card = misdeal_card_name(plugin, (misdeal_card_id)path->key);
        json_object_set_new(object, "card", front_json_text(card));
    }
    return object;
}

typedef struct change_list {
    report_dictionary *dictionary;
    const misdeal_table *table;
    misdeal_seat viewer;
    json_t *numbers; /* of a path, then of its value, and so on */
} change_list;

static bool add_change(const misdeal_path *path, void *context) {
    const change_list *changes = context;
    const misdeal_table *table = changes->table;
    if (!misdeal_present_shows(path, changes->viewer)) {
        return true;
    }
    json_t *value = front_json_value(table->plugin, table->state, path, changes->viewer);
    for (size_t index = 0; index < json_array_size(value); index++) {
        json_t *item = json_incref(json_array_get(value, index));
        json_array_set_new(value, index, report_dictionary_enter(changes->dictionary, item));
    }
    json_array_append_new(
        changes->numbers,
        report_dictionary_enter(changes->dictionary, path_json(table->plugin, path)));
    json_array_append_new(changes->numbers, report_dictionary_enter(changes->dictionary, value));
    return true;
}

/* Returns for each viewer what differs from `before`; or every path, if that is null. */
static json_t *changes_json(report_dictionary *dictionary, const misdeal_table *table,
                            const void *before) {
    const misdeal_plugin *plugin = table->plugin;
    json_t *views = json_array();
    misdeal_beat("fields");
    const uint32_t seat_count = misdeal_seat_count(plugin, table->state);
    for (misdeal_seat viewer = MISDEAL_JUDGE; viewer <= seat_count; viewer++) {
        change_list changes = {dictionary, table, viewer, json_array()};
        if (before == NULL) {
            misdeal_path_each(plugin, table->state, add_change, &changes);
        } else {
            misdeal_each_difference(plugin, before, table->state, viewer, add_change, &changes);
        }
        json_array_append_new(views, changes.numbers);
    }
    return views;
}

/* ---- Records ---- */

static json_t *options_json(const misdeal_opening *opening) {
    json_t *options = json_array();
    for (size_t index = 0; index < opening->options.count; index++) {
        const misdeal_assignment *option = &opening->options.items[index];
        json_array_append_new(options, json_pack("[o, o]", front_json_text(option->name),
                                                 front_json_text(option->value)));
    }
    return options;
}

static json_t *summaries_json(const misdeal_plugin *plugin) {
    json_t *summaries = json_array();
    for (const misdeal_card *const *card = plugin->game.cards; *card != NULL; card++) {
        if ((*card)->summary != NULL) {
            json_array_append_new(summaries, json_pack("[o, o]", front_json_text((*card)->name),
                                                       front_json_text((*card)->summary)));
        }
    }
    return summaries;
}

json_t *report_opening_record(report_dictionary *dictionary, const misdeal_table *table) {
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, table->opening);
    misdeal_opening_spell_out(&opening, table->plugin);
    json_t *record =
        json_pack("{s:s, s:o, s:o, s:o, s:o, s:o, s:o}", "kind", "opening", "game",
                  front_json_text(opening.game), "seed", front_json_seed(opening.seed), "rules",
                  count_json(opening.rules), "options", options_json(&opening), "summaries",
                  summaries_json(table->plugin), "changes", changes_json(dictionary, table, NULL));
    misdeal_opening_clear(&opening);
    return record;
}

static json_t *events_json(report_dictionary *dictionary, const misdeal_table *table) {
    json_t *views = json_array();
    const uint32_t seat_count = misdeal_seat_count(table->plugin, table->state);
    for (misdeal_seat viewer = MISDEAL_JUDGE; viewer <= seat_count; viewer++) {
        json_t *sentences = json_array();
        for (uint32_t index = 0; index < table->events.count; index++) {
            char buffer[MISDEAL_MESSAGE_MAX];
            misdeal_text text = MISDEAL_TEXT(buffer);
            misdeal_present_event(table->plugin, &table->events.items[index], viewer, &text);
            json_array_append_new(sentences, report_dictionary_enter_text(dictionary, buffer));
        }
        json_array_append_new(views, sentences);
    }
    return views;
}

static json_t *enter_move(report_dictionary *dictionary, const misdeal_plugin *plugin,
                          const void *move) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_beat("format");
    plugin->game.format(move, &text);
    return report_dictionary_enter_text(dictionary, buffer);
}

json_t *report_move_record(report_dictionary *dictionary, const misdeal_table *table,
                           const void *before, uint64_t line, misdeal_seat seat, const void *move) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_present_move(table->plugin, seat, move, MISDEAL_JUDGE, &text);
    return json_pack(
        "{s:s, s:o, s:i, s:o, s:b, s:o, s:o}", "kind", "move", "line", count_json(line), "seat",
        (int)seat, "text", report_dictionary_enter_text(dictionary, buffer), "public",
        misdeal_present_is_public(table->plugin, buffer), "events", events_json(dictionary, table),
        "changes", changes_json(dictionary, table, before));
}

json_t *report_decision_record(report_dictionary *dictionary, const misdeal_table *table) {
    const misdeal_plugin *plugin = table->plugin;
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_present_prompt(plugin, table->state, &text);
    json_t *prompt = report_dictionary_enter_text(dictionary, buffer);

    unsigned char *moves = misdeal_allocate(LISTED_MOVE_MAX, plugin->game.move_size);
    misdeal_beat("list");
    const uint64_t count = misdeal_list(plugin, table->state, 0, moves, LISTED_MOVE_MAX);
    json_t *listed = json_array();
    for (size_t index = 0; index < count && index < LISTED_MOVE_MAX; index++) {
        const void *move = moves + index * plugin->game.move_size;
        misdeal_text_clear(&text);
        misdeal_present_label(plugin, table->state, move, &text);
        json_array_append_new(listed, enter_move(dictionary, plugin, move));
        json_array_append_new(listed, report_dictionary_enter_text(dictionary, buffer));
    }
    free(moves);
    const misdeal_seat seat =
        misdeal_is_over(plugin, table->state) ? 0 : misdeal_to_move(plugin, table->state);
    return json_pack("{s:s, s:i, s:o, s:o, s:o}", "kind", "decision", "seat", (int)seat, "prompt",
                     prompt, "count", json_sprintf("%" PRIu64, count), "moves",
                     report_dictionary_enter(dictionary, listed));
}

json_t *report_check_record(const misdeal_line *line) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    misdeal_write_line(stream, line);
    fclose(stream);
    text[strcspn(text, "\n")] = '\0';
    json_t *record = json_pack("{s:s, s:o, s:o}", "kind", "check", "line", count_json(line->number),
                               "text", front_json_text(text));
    free(text);
    return record;
}
