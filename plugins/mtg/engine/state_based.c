/* State-based actions [704]: losing, lethal damage and the legend rule. */
#include "engine/engine.h"

void end_game(running_game *game, misdeal_seat winner) {
    mtg_state *state = game->state;
    report(game, winner != 0 ? EVENT_WIN : EVENT_DRAWN_GAME, winner, NO_CARD, state->turn);
    state->winners = misdeal_only(winner);
    state->next_priority = 0;
    state->waiting_count = 0;
    ask(game, 0, DECISION_NONE);
}

static void destroy_damaged_creatures(running_game *game, misdeal_seat seat) {
    const seat_state *side = side_of(game, seat);
    for (uint32_t index = 0; index < side->permanent_count;) {
        const permanent *creature = &side->battlefield[index];
        if (creature->damage > 0 && creature->damage >= definition_of(creature->card)->toughness &&
            !has_keyword(creature->card, INDESTRUCTIBLE)) {
            report(game, EVENT_DESTROY, seat, creature->card, 0);
            leave_battlefield(game, seat, index, ZONE_GRAVEYARD);
        } else {
            index++;
        }
    }
}

static bool has_lost(const seat_state *side) {
    return side->life <= 0 || side->drew_from_empty;
}

/* Returns whether a pick keeps one of the seat's permanents of that name. */
static bool keeps_one(const mtg_state *state, misdeal_seat seat, card_id card) {
    for (uint32_t index = 0; index < state->pick_count; index++) {
        if (ranked(state->picks[index], 0) == placed(card, seat, ZONE_BATTLEFIELD)) {
            return true;
        }
    }
    return false;
}

card_id doubled_legend(const mtg_state *state, misdeal_seat seat) {
    const seat_state *side = seat_of(state, seat);
    for (uint32_t index = 1; index < side->permanent_count; index++) {
        const card_id card = side->battlefield[index].card;
        if (has_type(card, LEGENDARY) && rank_of(permanent_name(side, index)) > 0 &&
            !keeps_one(state, seat, card)) {
            return card;
        }
    }
    return NO_CARD;
}

/* Asks the next seat that has a legend to pick, the active one first. Returns whether one has. */
static bool ask_about_legends(running_game *game) {
    const misdeal_seat order[] = {game->state->active, opponent_of(game->state->active)};
    for (uint32_t place = 0; place < SEAT_COUNT; place++) {
        if (doubled_legend(game->state, order[place]) != NO_CARD) {
            ask(game, order[place], DECISION_LEGEND);
            return true;
        }
    }
    return false;
}

bool apply_state_based_actions(running_game *game) {
    const misdeal_seat active = game->state->active;
    const misdeal_seat other = opponent_of(active);
    destroy_damaged_creatures(game, active);
    destroy_damaged_creatures(game, other);
    const bool active_lost = has_lost(side_of(game, active));
    const bool other_lost = has_lost(side_of(game, other));
    if (active_lost || other_lost) {
        end_game(game, !active_lost ? active : !other_lost ? other : 0);
        return false;
    }
    return !ask_about_legends(game);
}

static void list_legends(const mtg_state *state, misdeal_page *page) {
    const seat_state *side = seat_of(state, state->to_move);
    const card_id card = doubled_legend(state, state->to_move);
    for (uint32_t index = 0; index < side->permanent_count; index++) {
        if (side->battlefield[index].card == card) {
            offer(page, (mtg_move){.verb = VERB_CHOOSE, .object = permanent_name(side, index)});
        }
    }
}

static bool validate_legend(const mtg_state *state, const mtg_move *move, misdeal_text *reason) {
    const card_id card = doubled_legend(state, state->to_move);
    if (card == NO_CARD) {
        return misdeal_refuse(reason, "the legend rule asks nothing of this seat");
    }
    return need_permanent(state, move->object, reason) != NOT_FOUND &&
           (card_of(move->object) == card ||
            misdeal_refuse(reason, "the legend rule asks which %s to keep", name_of(card)));
}

/* Sends the namesakes of a kept legend to the graveyard. */
static void keep_only(running_game *game, reference kept) {
    const misdeal_seat seat = seat_in(kept);
    const seat_state *side = side_of(game, seat);
    report(game, EVENT_LEGEND_RULE, seat, card_of(kept), 0);
    for (uint32_t index = side->permanent_count; index > 0; index--) {
        if (side->battlefield[index - 1].card == card_of(kept) &&
            permanent_name(side, index - 1) != unplaced(kept)) {
            leave_battlefield(game, seat, index - 1, ZONE_GRAVEYARD);
        }
    }
}

static void apply_legend(running_game *game) {
    mtg_state *state = game->state;
    add_pick(game, placed(game->move->object, state->to_move, ZONE_BATTLEFIELD));
    if (ask_about_legends(game)) {
        return;
    }
    for (uint32_t index = 0; index < state->pick_count; index++) {
        keep_only(game, state->picks[index]);
    }
    state->pick_count = 0;
    give_priority(game, state->next_priority);
}

const decision_rules legend_rules = {VERB(CHOOSE), list_legends, validate_legend, apply_legend};
