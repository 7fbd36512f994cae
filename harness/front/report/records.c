/* Describing a game for the page, from nothing but its fields. */
#include "front/report/records.h"
#include "front/output/verdict.h"
#include "position/present.h"
#include "run/options.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- The dictionary ---- */

report_dictionary report_dictionary_new(void) {
    return (report_dictionary){.numbers = json_object(), .unsent = json_array()};
}

void report_dictionary_clear(report_dictionary *dictionary) {
    json_decref(dictionary->numbers);
    json_decref(dictionary->unsent);
    *dictionary = (report_dictionary){0};
}

/* Returns the number of `value`, counting from 0, as a new reference. Releases `value`. */
static json_t *dictionary_enter(report_dictionary *dictionary, json_t *value) {
    char *key = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    json_t *number = json_object_get(dictionary->numbers, key);
    if (number == NULL) {
        number = front_json_count(json_object_size(dictionary->numbers));
        json_object_set_new(dictionary->numbers, key, number);
        json_array_append(dictionary->unsent, value);
    }
    free(key);
    json_decref(value);
    return json_incref(number);
}

static json_t *dictionary_enter_text(report_dictionary *dictionary, const char *text) {
    return dictionary_enter(dictionary, front_json_text(text));
}

void report_dictionary_flush(report_dictionary *dictionary, json_t *record) {
    if (json_array_size(dictionary->unsent) > 0) {
        json_object_set_new(record, "entries", dictionary->unsent);
        dictionary->unsent = json_array();
    }
}

/* ---- Viewers ---- */

/* Returns what `describe` shows each viewer. That may return null, to show one nothing. */
static json_t *views_json(report_viewers viewers,
                          json_t *(*describe)(misdeal_seat viewer, const void *context),
                          const void *context) {
    json_t *views = json_array();
    for (uint32_t viewer = MISDEAL_JUDGE; viewer <= viewers.seat_count; viewer++) {
        const bool is_on_page = viewers.only == MISDEAL_JUDGE || viewers.only == viewer;
        json_t *view = is_on_page ? describe((misdeal_seat)viewer, context) : NULL;
        json_array_append_new(views, view != NULL ? view : json_null());
    }
    return views;
}

/* A line's number tells how many `set` lines, checks and comments stand above it. */
static bool shows_line(misdeal_seat viewer, uint64_t line) {
    return viewer == MISDEAL_JUDGE && line > 0;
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
    const char *field = misdeal_path_name(path) + (path->owner != 0 ? strlen("pN.") : 0);
    const bool is_dynamic = misdeal_path_is_dynamic(path);
    const bool holds_cards =
        is_dynamic ? declaration->type != MISDEAL_NUMBER && misdeal_path_is_list(path)
                   : declaration->type == MISDEAL_CARD || declaration->members != NULL;
    json_t *object =
        json_pack("{s:o, s:o, s:i, s:s, s:b, s:b}", "name", path_name(plugin, path), "field",
                  front_json_text(field), "seat", (int)path->owner, "shape", shape_name(path),
                  "cards", holds_cards, "internal", !misdeal_present_shows(path, 1));
    if (is_dynamic) {
        json_object_set_new(object, "dynamic", json_true());
    }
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
    const misdeal_runner *runner;
    misdeal_seat viewer;
    json_t *numbers; /* of a path, then of its value, and so on */
} change_list;

static bool add_change(const misdeal_path *path, void *context) {
    const change_list *changes = context;
    const misdeal_runner *runner = changes->runner;
    if (!misdeal_present_shows(path, changes->viewer)) {
        return true;
    }
    json_t *value = front_json_value(runner->plugin, runner->state, path, changes->viewer);
    for (size_t index = 0; index < json_array_size(value); index++) {
        json_t *item = json_incref(json_array_get(value, index));
        json_array_set_new(value, index, dictionary_enter(changes->dictionary, item));
    }
    json_array_append_new(changes->numbers,
                          dictionary_enter(changes->dictionary, path_json(runner->plugin, path)));
    json_array_append_new(changes->numbers, dictionary_enter(changes->dictionary, value));
    return true;
}

/* Returns what differs from `before`; or every path, if that is null. */
static json_t *changes_json(const report_game *game, const void *before, misdeal_seat viewer) {
    const misdeal_runner *runner = game->runner;
    change_list changes = {game->dictionary, runner, viewer, json_array()};
    misdeal_beat("fields");
    if (before == NULL) {
        misdeal_path_each_seen(runner->plugin, runner->state, viewer, add_change, &changes);
    } else {
        misdeal_each_difference(runner->plugin, before, runner->state, viewer, add_change,
                                &changes);
    }
    return changes.numbers;
}

/* ---- The opening ---- */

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

/* The seed gives every card away, and an option may be a stacked deck or another seat's list. */
static json_t *deal_view(misdeal_seat viewer, const void *context) {
    const report_game *game = context;
    json_t *view = json_pack("{s:o}", "changes", changes_json(game, NULL, viewer));
    if (viewer == MISDEAL_JUDGE) {
        misdeal_opening opening = {0};
        misdeal_opening_copy(&opening, game->runner->opening);
        misdeal_opening_spell_out(&opening, game->runner->plugin);
        json_object_set_new(view, "seed", front_json_seed(opening.seed));
        json_object_set_new(view, "options", options_json(&opening));
        misdeal_opening_clear(&opening);
    }
    return view;
}

json_t *report_opening_record(const report_game *game) {
    const misdeal_plugin *plugin = game->runner->plugin;
    return json_pack("{s:s, s:o, s:o, s:o, s:o}", "kind", "opening", "game",
                     front_json_text(plugin->game.name), "rules",
                     front_json_count(game->runner->rules), "summaries", summaries_json(plugin),
                     "views", views_json(game->viewers, deal_view, game));
}

/* ---- Moves and decisions ---- */

typedef struct made_move {
    const report_game *game;
    const void *before;
    uint64_t line;
    misdeal_seat seat;
    const void *move;
} made_move;

static json_t *events_json(const report_game *game, misdeal_seat viewer) {
    const misdeal_runner *runner = game->runner;
    json_t *sentences = json_array();
    for (uint32_t index = 0; index < runner->events.count; index++) {
        char buffer[MISDEAL_MESSAGE_MAX];
        misdeal_text text = MISDEAL_TEXT(buffer);
        misdeal_present_event(runner->plugin, &runner->events.items[index], viewer, &text);
        json_array_append_new(sentences, dictionary_enter_text(game->dictionary, buffer));
    }
    return sentences;
}

static json_t *enter_move(const report_game *game, misdeal_seat seat, const void *move,
                          misdeal_seat viewer) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_present_move(game->runner->plugin, seat, move, viewer, &text);
    return dictionary_enter_text(game->dictionary, buffer);
}

/* A list, since the keys of an object for each viewer and move would be a fifth of the page. */
static json_t *move_view(misdeal_seat viewer, const void *context) {
    const made_move *made = context;
    json_t *view = json_array();
    json_array_append_new(view, enter_move(made->game, made->seat, made->move, viewer));
    json_array_append_new(view, events_json(made->game, viewer));
    json_array_append_new(view, changes_json(made->game, made->before, viewer));
    if (shows_line(viewer, made->line)) {
        json_array_append_new(view, front_json_count(made->line));
    }
    return view;
}

json_t *report_move_record(const report_game *game, const void *before, uint64_t line,
                           misdeal_seat seat, const void *move) {
    const made_move made = {game, before, line, seat, move};
    return json_pack("{s:s, s:i, s:o}", "kind", "move", "seat", (int)seat, "views",
                     views_json(game->viewers, move_view, &made));
}

/* Returns 0 once the game is over. */
static misdeal_seat seat_to_move(const misdeal_runner *runner) {
    return misdeal_is_over(runner->plugin, runner->state)
               ? 0
               : misdeal_to_move(runner->plugin, runner->state);
}

static json_t *menu_view(misdeal_seat viewer, const void *context) {
    const report_game *game = context;
    const misdeal_plugin *plugin = game->runner->plugin;
    const void *state = game->runner->state;
    const misdeal_seat seat = seat_to_move(game->runner);
    const bool is_asked = viewer == MISDEAL_JUDGE || viewer == seat;
    if (!is_asked && !misdeal_is_over(plugin, state)) {
        return NULL;
    }
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_present_prompt(plugin, state, &text);
    json_t *menu = json_pack("[o]", dictionary_enter_text(game->dictionary, buffer));

    unsigned char *moves = misdeal_allocate(MISDEAL_PAGE_SIZE, plugin->game.move_size);
    const uint64_t count =
        is_asked ? misdeal_call_list(plugin, state, 0, moves, MISDEAL_PAGE_SIZE) : 0;
    json_array_append_new(menu,
                          dictionary_enter(game->dictionary, json_sprintf("%" PRIu64, count)));
    for (size_t index = 0; index < count && index < MISDEAL_PAGE_SIZE; index++) {
        const void *move = moves + index * plugin->game.move_size;
        misdeal_text_clear(&text);
        misdeal_present_label(plugin, state, move, &text);
        json_array_append_new(menu, enter_move(game, seat, move, viewer));
        json_array_append_new(menu, dictionary_enter_text(game->dictionary, buffer));
    }
    free(moves);
    return dictionary_enter(game->dictionary, menu);
}

json_t *report_decision_record(const report_game *game) {
    return json_pack("{s:s, s:i, s:o}", "kind", "decision", "seat", (int)seat_to_move(game->runner),
                     "views", views_json(game->viewers, menu_view, game));
}

/* ---- Checks and failures ---- */

typedef struct judged_line {
    const misdeal_line *line;
    misdeal_seat_set seen_by;
    bool held;
} judged_line;

static bool is_shown(const judged_line *check, misdeal_seat viewer) {
    return viewer == MISDEAL_JUDGE || (check->seen_by & misdeal_only(viewer)) != 0;
}

static json_t *check_view(misdeal_seat viewer, const void *context) {
    const judged_line *check = context;
    if (!is_shown(check, viewer)) {
        return NULL;
    }
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    misdeal_write_line(stream, check->line);
    fclose(stream);
    text[strcspn(text, "\n")] = '\0';
    json_t *view = json_pack("{s:o, s:b}", "text", front_json_text(text), "held", check->held);
    free(text);
    return view;
}

json_t *report_check_record(const report_game *game, const misdeal_line *line, bool held) {
    const judged_line check = {line, misdeal_line_seen_by(game->runner, line), held};
    if (!is_shown(&check, game->viewers.only)) {
        return NULL;
    }
    return json_pack("{s:s, s:o}", "kind", "check", "views",
                     views_json(game->viewers, check_view, &check));
}

static json_t *failure_view(misdeal_seat viewer, const void *context) {
    const misdeal_verdict verdict = front_verdict_seen_by(context, viewer);
    char buffer[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(buffer);
    if (verdict.status == MISDEAL_ERROR) {
        misdeal_text_add(&signature, verdict.line > 0 ? "unusable line" : "unusable file");
    } else {
        misdeal_fault_signature(&verdict.fault, &signature);
    }
    json_t *view =
        json_pack("{s:o, s:o, s:o, s:o}", "move", front_json_text(verdict.move), "signature",
                  front_json_text(buffer), "message", front_json_text(verdict.fault.message),
                  "detail", front_json_text(verdict.fault.detail));
    if (shows_line(viewer, verdict.line)) {
        json_object_set_new(view, "line", front_json_count(verdict.line));
    }
    return view;
}

json_t *report_failure_record(report_viewers viewers, const misdeal_verdict *verdict) {
    const uint64_t step = verdict->move_number > 0 ? verdict->move_number : verdict->move_count;
    return json_pack("{s:s, s:o, s:o}", "kind", "failure", "step", front_json_count(step), "views",
                     views_json(viewers, failure_view, verdict));
}
