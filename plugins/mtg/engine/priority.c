/* Priority [117]: who may act, and what two passes in a row do. */
#include "engine/engine.h"

void give_priority(running_game *game, misdeal_seat seat) {
    mtg_state *state = game->state;
    state->passed = false;
    state->next_priority = seat;
    /* Stacking a trigger makes no state-based action apply, so one round is enough. */
    if (apply_state_based_actions(game) && stack_triggers(game)) {
        state->next_priority = 0;
        ask(game, seat, DECISION_PRIORITY);
    }
}

bool has_room_to_act(const mtg_state *state, misdeal_text *reason) {
    /* A storm spell brings a copy for each earlier spell, and its trigger holds their number. */
    uint32_t pending = (uint32_t)state->stack_count + state->waiting_count + state->delayed_count +
                       state->extra_turn_count + state->spells_cast;
    for (uint32_t index = 0; index < state->stack_count; index++) {
        pending += state->stack[index].earlier_spells;
    }
    return pending < PENDING_MAX ||
           misdeal_refuse(reason,
                          "there is no room: the limit is %d spells, triggers, copies and "
                          "extra turns, with the spells of this turn",
                          PENDING_MAX);
}

static void list_priority(const mtg_state *state, misdeal_page *page) {
    offer(page, (mtg_move){.verb = VERB_PASS});
    if (has_room_to_act(state, NULL) && stack_is_open(state, NULL)) {
        list_land_plays_and_casts(state, page);
        list_activations(state, page);
    }
    list_taps(state, page);
}

static bool validate_priority(const mtg_state *state, const mtg_move *move, misdeal_text *reason) {
    if (move->verb != VERB_PASS && !has_room_to_act(state, reason)) {
        return false;
    }
    switch (move->verb) {
    case VERB_PLAY_LAND:
        return validate_land_play(state, move, reason);
    case VERB_CAST:
        return validate_cast(state, move, reason);
    case VERB_ACTIVATE:
        return validate_activation(state, move, reason);
    case VERB_TAP:
        return validate_tap(state, move, reason);
    default:
        return true;
    }
}

static void pass(running_game *game) {
    mtg_state *state = game->state;
    state->passed = !state->passed;
    if (state->passed) {
        state->to_move = opponent_of(state->to_move);
    } else if (state->stack_count > 0) {
        resolve_top(game);
    } else {
        end_step(game);
    }
}

static void apply_priority(running_game *game) {
    switch (game->move->verb) {
    case VERB_PLAY_LAND:
        apply_land_play(game);
        break;
    case VERB_CAST:
        apply_cast(game);
        break;
    case VERB_ACTIVATE:
        apply_activation(game);
        break;
    case VERB_TAP:
        apply_tap(game);
        break;
    default:
        pass(game);
        return;
    }
    give_priority(game, game->state->to_move);
}

const decision_rules priority_rules = {VERB(PASS) | VERB(PLAY_LAND) | VERB(CAST) | VERB(ACTIVATE) |
                                           VERB(TAP),
                                       list_priority, validate_priority, apply_priority};
