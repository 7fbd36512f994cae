/* A scene as the members of a tool's answer. */
#include "front/mcp/scene.h"

#include <inttypes.h>
#include <stdlib.h>

static json_t *card_or_null(const misdeal_plugin *plugin, misdeal_card_id card) {
    return card != 0 ? front_json_text(misdeal_card_name(plugin, card)) : json_null();
}

static void add_status(json_t *object, const misdeal_scene *scene) {
    const bool over = misdeal_is_over(scene->plugin, scene->state);
    json_object_set_new(object, "activePlayer", json_integer(scene->viewer - 1));
    json_object_set_new(object, "playerCount",
                        json_integer(misdeal_seat_count(scene->plugin, scene->state)));
    json_object_set_new(object, "gameOver", json_boolean(over));
}

static json_t *game_state(const misdeal_scene *scene, uint32_t detail) {
    json_t *state = json_object();
    mcp_add_aliases(state, scene, MISDEAL_IN_GAME_STATE | detail);
    add_status(state, scene);
    return state;
}

/* A menu's strings are valid UTF-8 already. */
static json_t *option_json(const misdeal_choice *choice) {
    json_t *option = json_object();
    json_object_set_new_nocheck(option, "index", json_integer((json_int_t)choice->number));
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
static json_t *valid_moves(const misdeal_scene *scene, const misdeal_menu *menu, bool as_objects) {
    json_t *moves = json_array();
    for (uint32_t index = 0; index < menu->count; index++) {
        const misdeal_choice *choice = &menu->choices[index];
        json_t *move = as_objects ? option_json(choice) : json_string_nocheck(choice->command);
        if (as_objects) {
            json_object_set_new(move, "type",
                                json_stringn(choice->command, strcspn(choice->command, " ")));
            json_object_set_new(move, "card", card_or_null(scene->plugin, choice->card));
        }
        json_array_append_new(moves, move);
    }
    return moves;
}

/* Returns the question that a card is asking, or null if none is. */
static json_t *pending_effect(const misdeal_scene *scene) {
    const misdeal_plugin *plugin = scene->plugin;
    if (misdeal_is_over(plugin, scene->state)) {
        return NULL;
    }
    const misdeal_move_class open = misdeal_classify(plugin, scene->state, NULL);
    json_t *effect =
        json_pack("{s:o, s:s?, s:n}", "card", card_or_null(plugin, open.source), "effect",
                  open.decision != 0 ? plugin->game.decisions[open.decision - 1] : NULL, "step");
    mcp_add_aliases(effect, scene, MISDEAL_IN_PENDING_EFFECT);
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

static void add_decision(json_t *answer, const misdeal_scene *scene,
                         const mcp_scene_request *request) {
    misdeal_menu menu;
    misdeal_menu_open(&menu, scene->plugin, scene->state, request->page > 0 ? request->page : 1);
    json_object_set_new(answer, "message", message_of(&menu));
    json_t *effect = pending_effect(scene);
    add_options(effect != NULL ? effect : answer, &menu);
    if (effect != NULL) {
        json_object_set_new(answer, "pendingEffect", effect);
    }
    json_object_update_new(
        answer,
        json_pack("{s:I, s:I, s:I, s:o}", "optionCount", (json_int_t)menu.total, "page",
                  (json_int_t)menu.page, "pageCount", (json_int_t)menu.page_count, "validMoves",
                  valid_moves(scene, &menu, request->kind == MCP_SCENE_OBSERVED)));
    misdeal_menu_close(&menu);
}

static json_t *past_move(const misdeal_scene *scene, const misdeal_past_move *past) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    json_t *events = json_array();
    for (uint32_t index = 0; index < past->event_count; index++) {
        misdeal_text event = MISDEAL_TEXT(buffer);
        misdeal_present_event(scene->plugin, &past->events[index], scene->viewer, &event);
        json_array_append_new(events, front_json_text(buffer));
    }
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_present_move(scene->plugin, past->seat, past->move.bytes, scene->viewer, &text);
    return json_pack("{s:I, s:o, s:o, s:o}", "move", (json_int_t)past->number, "seat",
                     json_sprintf("p%u", (unsigned)past->seat), "text", front_json_text(buffer),
                     "events", events);
}

static json_t *recent_moves(const misdeal_scene *scene) {
    json_t *moves = json_array();
    for (size_t index = 0; index < scene->recent_count; index++) {
        json_array_append_new(moves, past_move(scene, &scene->recent[index]));
    }
    return moves;
}

/* Returns the sole winner, counted from 0, or null. */
static json_t *winner_of(const misdeal_scene *scene) {
    const misdeal_seat_set winners = misdeal_winners(scene->plugin, scene->state);
    for (uint32_t seat = 1; seat <= MISDEAL_SEAT_MAX; seat++) {
        if (winners == misdeal_only((misdeal_seat)seat)) {
            return json_integer(seat - 1);
        }
    }
    return json_null();
}

void mcp_describe_scene(const misdeal_scene *scene, const void *any_request, FILE *stream) {
    static const char *const state_names[] = {[MCP_SCENE_NEW] = "initialState",
                                              [MCP_SCENE_MOVED] = "gameState",
                                              [MCP_SCENE_ENDED] = "finalState"};
    const mcp_scene_request *request = any_request;
    const mcp_scene_kind kind = request->kind;
    json_t *answer = json_object();
    if (kind == MCP_SCENE_OBSERVED) {
        mcp_add_aliases(answer, scene, request->detail);
        add_status(answer, scene);
    } else if (kind != MCP_SCENE_REFUSED) {
        json_object_set_new(answer, state_names[kind], game_state(scene, request->detail));
        json_object_set_new(answer, "gameOver",
                            json_boolean(misdeal_is_over(scene->plugin, scene->state)));
    }
    if (kind == MCP_SCENE_ENDED) {
        json_object_set_new(answer, "winner", winner_of(scene));
    } else if (kind != MCP_SCENE_REFUSED) {
        add_decision(answer, scene, request);
        json_object_set_new(answer, "recentMoves", recent_moves(scene));
    }
    json_object_set_new(answer, "seat", json_sprintf("p%u", (unsigned)scene->viewer));
    json_object_set_new(answer, "view",
                        front_json_position(scene->plugin, scene->state, scene->viewer));
    char *text = json_dumps(answer, JSON_COMPACT);
    fputs(text != NULL ? text : "{\"view\":null}", stream);
    free(text);
    json_decref(answer);
}
