/* What a seat sees, as the members of a tool's answer. */
#include "front/mcp/view.h"
#include "position/present.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- Aliases: a plugin's own names for parts of a position, whose paths the loader has checked
 * ---- */

/* Returns the member of `object` that the first `length` bytes of `name` name. Unless it is there
 * and of the same type, `empty` takes its place. Releases `empty`. */
static json_t *member_or(json_t *object, const char *name, size_t length, json_t *empty) {
    char *key = misdeal_format_string("%.*s", (int)length, name);
    json_t *member = json_object_get(object, key);
    if (member != NULL && json_typeof(member) == json_typeof(empty)) {
        json_decref(empty);
    } else {
        member = empty;
        json_object_set_new(object, key, member);
    }
    free(key);
    return member;
}

/* Follows the words of `*name` into nested objects, until only `words_left` remain in it. */
static json_t *descend(json_t *object, const char **name, size_t words_left) {
    size_t words = 1;
    for (const char *cursor = *name; *cursor != '\0'; cursor++) {
        words += *cursor == '.';
    }
    for (; words > words_left; words--) {
        const size_t length = strcspn(*name, ".");
        object = member_or(object, *name, length, json_object());
        *name += length + 1;
    }
    return object;
}

static json_t *counts_of(json_t *items) {
    json_t *counts = json_object();
    for (size_t index = 0; index < json_array_size(items); index++) {
        const json_t *item = json_array_get(items, index);
        char number[sizeof "-9223372036854775808"];
        snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(item));
        const char *name = json_is_string(item) ? json_string_value(item) : number;
        json_object_set_new(counts, name,
                            json_integer(json_integer_value(json_object_get(counts, name)) + 1));
    }
    json_decref(items);
    return counts;
}

/* As front_json_value, but a flag is a boolean, and `none` is null. */
static json_t *value_of(const misdeal_seat_view *view, const misdeal_path *path) {
    json_t *value = front_json_value(view->plugin, view->state, path, view->viewer);
    const misdeal_field *declaration = misdeal_path_declaration(path);
    const char *word = json_string_value(value);
    if (word == NULL || strcmp(word, "?") == 0) {
        return value;
    }
    json_t *plainer = strcmp(word, "none") == 0 ? json_null() : NULL;
    if (declaration != NULL && declaration->type == MISDEAL_FLAG) {
        plainer = json_boolean(strcmp(word, "yes") == 0);
    }
    if (plainer == NULL) {
        return value;
    }
    json_decref(value);
    return plainer;
}

static json_t *alias_value(const misdeal_seat_view *view, const misdeal_alias *alias) {
    if (alias->get != NULL) {
        const int64_t number = misdeal_call_get_alias(alias, view->state, view->viewer, 0);
        return alias->form == MISDEAL_AS_FLAG ? json_boolean(number != 0) : json_integer(number);
    }
    misdeal_path path;
    if (!misdeal_path_parse_as(view->plugin, alias->path, view->viewer, &path, NULL)) {
        return json_null();
    }
    json_t *value = value_of(view, &path);
    return alias->form == MISDEAL_AS_COUNTS ? counts_of(value) : value;
}

typedef struct column {
    const misdeal_seat_view *view;
    const misdeal_alias *alias;
    const char *name;
    json_t *rows;
} column;

static json_t *row_of(json_t *rows, json_t *name) {
    for (size_t index = 0; index < json_array_size(rows); index++) {
        json_t *row = json_array_get(rows, index);
        if (json_equal(json_object_get(row, "name"), name)) {
            json_decref(name);
            return row;
        }
    }
    json_t *row = json_pack("{s:o}", "name", name);
    json_array_append_new(rows, row);
    return row;
}

static bool add_cell(const misdeal_path *path, void *context) {
    const column *filling = context;
    const misdeal_seat_view *view = filling->view;
    const misdeal_alias *alias = filling->alias;
    if (strcmp(path->field->path, alias->path) != 0 ||
        (path->owner != 0 && path->owner != view->viewer)) {
        return true;
    }
    const misdeal_card_id card = (misdeal_card_id)path->key;
    json_t *cell =
        alias->get != NULL
            ? json_integer(misdeal_call_get_alias(alias, view->state, view->viewer, card))
            : value_of(view, path);
    json_t *row = row_of(filling->rows, front_json_text(misdeal_card_name(view->plugin, card)));
    json_object_set_new(row, filling->name, cell);
    return true;
}

static void add_column(json_t *object, const misdeal_seat_view *view, const misdeal_alias *alias) {
    const char *name = alias->name;
    object = descend(object, &name, 2);
    const size_t length = strcspn(name, ".");
    column filling = {view, alias, name + length + 1,
                      member_or(object, name, length, json_array())};
    misdeal_beat("fields");
    misdeal_path_each_seen(view->plugin, view->state, view->viewer, add_cell, &filling);
}

/* Adds to `object` the plugin's aliases that stand in any of `places`. */
static void add_aliases(json_t *object, const misdeal_seat_view *view, uint32_t places) {
    for (const misdeal_alias *alias = view->plugin->game.aliases; alias->name != NULL; alias++) {
        if ((alias->places & places) == 0) {
            continue;
        }
        if (alias->form == MISDEAL_AS_COLUMN) {
            add_column(object, view, alias);
        } else {
            const char *name = alias->name;
            json_t *parent = descend(object, &name, 1);
            json_object_set_new(parent, name, alias_value(view, alias));
        }
    }
}

/* ---- The answer ---- */

static json_t *card_or_null(const misdeal_plugin *plugin, misdeal_card_id card) {
    return card != 0 ? front_json_text(misdeal_card_name(plugin, card)) : json_null();
}

static void add_status(json_t *object, const misdeal_seat_view *view) {
    const bool over = misdeal_is_over(view->plugin, view->state);
    json_object_set_new(object, "activePlayer", json_integer(view->viewer - 1));
    json_object_set_new(object, "playerCount",
                        json_integer(misdeal_seat_count(view->plugin, view->state)));
    json_object_set_new(object, "gameOver", json_boolean(over));
}

static json_t *game_state(const misdeal_seat_view *view, uint32_t detail) {
    json_t *state = json_object();
    add_aliases(state, view, MISDEAL_IN_GAME_STATE | detail);
    add_status(state, view);
    return state;
}

/* A menu's strings are valid UTF-8 already. */
static json_t *option_json(const misdeal_choice *choice) {
    json_t *option = json_object();
    json_object_set_new_nocheck(option, "index", front_json_count(choice->number));
    json_object_set_new_nocheck(option, "description", json_string_nocheck(choice->label));
    json_object_set_new_nocheck(option, "command", json_string_nocheck(choice->command));
    return option;
}

static json_t *options_of(const misdeal_menu *menu) {
    json_t *options = json_array();
    for (uint32_t index = 0; index < menu->count; index++) {
        json_array_append_new(options, option_json(&menu->choices[index]));
    }
    return options;
}

/* An observation lists moves as objects, and other answers as commands. */
static json_t *valid_moves(const misdeal_seat_view *view, const misdeal_menu *menu,
                           bool as_objects) {
    json_t *moves = json_array();
    for (uint32_t index = 0; index < menu->count; index++) {
        const misdeal_choice *choice = &menu->choices[index];
        json_t *move = as_objects ? option_json(choice) : json_string_nocheck(choice->command);
        if (as_objects) {
            json_object_set_new(move, "type",
                                json_stringn(choice->command, strcspn(choice->command, " ")));
            json_object_set_new(move, "card", card_or_null(view->plugin, choice->card));
        }
        json_array_append_new(moves, move);
    }
    return moves;
}

/* Returns the question that a card is asking, or null if none is. */
static json_t *pending_effect(const misdeal_seat_view *view) {
    const misdeal_plugin *plugin = view->plugin;
    if (misdeal_is_over(plugin, view->state)) {
        return NULL;
    }
    const misdeal_move_class open = misdeal_classify(plugin, view->state, NULL);
    json_t *effect =
        json_pack("{s:o, s:s?, s:n}", "card", card_or_null(plugin, open.source), "effect",
                  open.decision != 0 ? plugin->game.decisions[open.decision - 1] : NULL, "step");
    add_aliases(effect, view, MISDEAL_IN_PENDING_EFFECT);
    if (json_is_null(json_object_get(effect, "card"))) {
        json_decref(effect);
        return NULL;
    }
    return effect;
}

static json_t *message_of(const misdeal_menu *menu) {
    if (menu->page_count == 1) {
        return json_string(menu->prompt);
    }
    if (menu->page == 1) {
        return json_sprintf("%s. Showing first %" PRIu32 " of %" PRIu64 " options", menu->prompt,
                            menu->count, menu->total);
    }
    return json_sprintf("%s. Showing %" PRIu64 "-%" PRIu64 " of %" PRIu64 " options", menu->prompt,
                        menu->choices[0].number, menu->choices[menu->count - 1].number,
                        menu->total);
}

static void add_options(json_t *object, const misdeal_menu *menu) {
    json_object_set_new(object, "options", options_of(menu));
    if (menu->page_count > 1) {
        json_object_set_new(object, "note",
                            json_sprintf("Options that are not shown stay legal, by number or as "
                                         "a move command. game_observe lists them, with `page` "
                                         "from 1 to %" PRIu64 ".",
                                         menu->page_count));
    }
}

static void add_decision(json_t *answer, const misdeal_seat_view *view,
                         const mcp_view_request *request) {
    misdeal_menu menu;
    misdeal_menu_open(&menu, view->plugin, view->state, request->page > 0 ? request->page : 1);
    json_object_set_new(answer, "message", message_of(&menu));
    json_t *effect = pending_effect(view);
    add_options(effect != NULL ? effect : answer, &menu);
    if (effect != NULL) {
        json_object_set_new(answer, "pendingEffect", effect);
    }
    json_object_update_new(answer,
                           json_pack("{s:I, s:I, s:I, s:o}", "optionCount", (json_int_t)menu.total,
                                     "page", (json_int_t)menu.page, "pageCount",
                                     (json_int_t)menu.page_count, "validMoves",
                                     valid_moves(view, &menu, request->kind == MCP_VIEW_OBSERVED)));
    misdeal_menu_close(&menu);
}

static json_t *recent_moves(const misdeal_seat_view *view) {
    json_t *moves = json_array();
    for (size_t index = 0; index < view->recent_count; index++) {
        json_array_append_new(moves,
                              front_json_move(view->plugin, &view->recent[index], view->viewer));
    }
    return moves;
}

/* Returns the sole winner, counted from 0, or null. */
static json_t *winner_of(const misdeal_seat_view *view) {
    const misdeal_seat_set winners = misdeal_winners(view->plugin, view->state);
    for (uint32_t seat = 1; seat <= MISDEAL_SEAT_MAX; seat++) {
        if (winners == misdeal_only((misdeal_seat)seat)) {
            return json_integer(seat - 1);
        }
    }
    return json_null();
}

void mcp_describe_view(const misdeal_seat_view *view, const void *any_request, FILE *stream) {
    static const char *const state_names[] = {[MCP_VIEW_NEW] = "initialState",
                                              [MCP_VIEW_MOVED] = "gameState",
                                              [MCP_VIEW_ENDED] = "finalState"};
    const mcp_view_request *request = any_request;
    const mcp_view_kind kind = request->kind;
    json_t *answer = json_object();
    if (kind == MCP_VIEW_OBSERVED) {
        add_aliases(answer, view, request->detail);
        add_status(answer, view);
    } else if (kind != MCP_VIEW_REFUSED) {
        json_object_set_new(answer, state_names[kind], game_state(view, request->detail));
        json_object_set_new(answer, "gameOver",
                            json_boolean(misdeal_is_over(view->plugin, view->state)));
    }
    if (kind == MCP_VIEW_ENDED) {
        json_object_set_new(answer, "winner", winner_of(view));
    } else if (kind != MCP_VIEW_REFUSED) {
        add_decision(answer, view, request);
        json_object_set_new(answer, "recentMoves", recent_moves(view));
    }
    json_object_set_new(answer, "seat", json_sprintf("p%u", (unsigned)view->viewer));
    json_object_set_new(answer, "view",
                        front_json_position(view->plugin, view->state, view->viewer));
    char *text = json_dumps(answer, JSON_COMPACT);
    fputs(text != NULL ? text : "{\"view\":null}", stream);
    free(text);
    json_decref(answer);
}
