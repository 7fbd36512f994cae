/* Resolving an Action: Reactions, the player's own part, each victim, then any second play owed.
 * A question stops this wherever it stands; `pending` and `owed` say where to go on. */
#include "engine.h"

/* Attacks the seats that come after `seat`, then finishes the card. */
static void attack_after(game_table *table, misdeal_seat seat) {
    game_state *state = table->state;
    pending_play *pending = &state->pending;
    const card_definition *card = definition_of(pending->card);
    if (card->attack == NULL) {
        return;
    }
    while ((seat = left_of(state, seat)) != table->player) {
        if ((pending->spared & misdeal_only(seat)) != 0) {
            pending->spared &= misdeal_all_but(seat);
            report(table, EVENT_SPARED, seat, pending->card, 0);
            continue;
        }
        pending->target = seat;
        card->attack(table, seat);
        if (is_asking(state)) {
            return;
        }
    }
    pending->target = table->player;
    if (card->finish != NULL) {
        card->finish(table);
    }
}

/* Asks the seats that come after `seat` for Reactions, then does what the card says. */
static void resolve_after(game_table *table, misdeal_seat seat) {
    game_state *state = table->state;
    const card_definition *card = definition_of(state->pending.card);
    while ((card->types & ATTACK) != 0 && (seat = left_of(state, seat)) != table->player) {
        if (of_type(zone_names(cards_at(table, seat, HAND)), REACTION) != 0) {
            state->pending.target = seat;
            ask(table, VERB_REVEAL_REACTION);
            return;
        }
    }
    state->pending.target = table->player;
    give_bonus(table, &card->gives, 1);
    if (card->effect != NULL) {
        card->effect(table);
    }
    if (!is_asking(state)) {
        attack_after(table, table->player);
    }
}

static void resolve(game_table *table, card_id card) {
    table->state->pending = (pending_play){.card = card};
    table->private_aside = false;
    resolve_after(table, table->player);
}

/* Makes the second plays that are owed, up to the next question. */
static void settle_owed(game_table *table) {
    game_state *state = table->state;
    while (!is_asking(state) && state->owed_count > 0) {
        const card_id card = state->owed[--state->owed_count];
        report(table, EVENT_PLAY_AGAIN, table->player, card, 0);
        resolve(table, card);
    }
    if (!is_asking(state)) {
        state->pending = (pending_play){0};
        state->to_move = table->player;
    }
}

void play_action(game_table *table, card_id card) {
    if (definition_of(card)->enter != NULL) {
        definition_of(card)->enter(table);
    }
    resolve(table, card);
    settle_owed(table);
}

static answer read_answer(const pending_play *pending, const game_move *move) {
    answer picked = {.target = pending->target, .cards = move->cards};
    picked.card = move->word == WORD_YES ? pending->subject : move->card;
    if (picked.card != NO_CARD) {
        picked.cards.copies[picked.card] = 1;
        picked.count = 1;
    } else {
        picked.card = first_card(zone_names(&move->cards));
        picked.count = move->word == WORD_YES ? 1 : zone_size(&move->cards);
    }
    return picked;
}

static void answer_reaction(game_table *table, const answer *picked) {
    if (picked->card != NO_CARD) {
        report(table, EVENT_REVEAL, picked->target, picked->card, 0);
        definition_of(picked->card)->react(table, picked->target);
    }
    resolve_after(table, picked->target);
}

void answer_question(game_table *table, const game_move *move) {
    game_state *state = table->state;
    const question *asked = open_question(state);
    const answer picked = read_answer(&state->pending, move);
    state->pending.verb = NO_VERB;
    state->pending.subject = NO_CARD;
    state->pending.max_cost = 0;
    table->private_aside = asked->private_aside;

    if (asked->to != NOWHERE) {
        move_cards(table, picked.target, &picked.cards, asked->from, asked->to);
    }
    if (asked->verb == VERB_REVEAL_REACTION) {
        answer_reaction(table, &picked);
    } else if (asked->to == PLAY && picked.card != NO_CARD) {
        if (asked->plays_twice) {
            state->owed[state->owed_count++] = picked.card;
        }
        play_action(table, picked.card);
    } else {
        if (asked->then != NULL) {
            asked->then(table, &picked);
        }
        if (!is_asking(state) && asked->stage != AFTER_VICTIMS) {
            attack_after(table, picked.target);
        }
    }
    settle_owed(table);
}
