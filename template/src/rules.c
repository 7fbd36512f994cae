/* The deal, and the moves: `play Purse`, `play Informer naming Thief`. */
#include "game.h"

#include <stdlib.h>

const char *const game_verbs[] = {"play", NULL};

/* Events narrate a game, and tell the fuzzer what it has reached. In the order of the table. */
enum { EVENT_PLAY = 1, EVENT_GAIN, EVENT_DRAW };

const misdeal_event_kind game_event_kinds[] = {
    {"play", "{seat} plays {card}", .plays_card = true},
    {"gain", "{seat} gains {amount} with {card}", .plays_card = false},
    {"draw", "{seat} draws {card}", .plays_card = false},
    {0},
};

static void put_on(pile *cards, misdeal_card_id card) {
    cards->cards[cards->count++] = card;
}

/* Takes one `card` out of a hand that has it. A hand's order does not count. */
static void take_from(pile *hand, misdeal_card_id card) {
    uint32_t index = 0;
    while (hand->cards[index] != card) {
        index++;
    }
    hand->cards[index] = hand->cards[--hand->count];
}

static void draw(game_state *game, misdeal_seat seat, misdeal_events *events) {
    if (game->deck.count == 0) {
        return;
    }
    const misdeal_card_id card = game->deck.cards[--game->deck.count];
    put_on(&game->players[seat - 1].hand, card);
    misdeal_emit(events,
                 (misdeal_event){EVENT_DRAW, card, seat, .hidden_from = misdeal_all_but(seat)});
}

/* ---- The deal ---- */

static int compare_names(const void *left, const void *right) {
    return strcmp(definition_of(*(const misdeal_card_id *)left)->card.name,
                  definition_of(*(const misdeal_card_id *)right)->card.name);
}

bool game_deal(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    game_state *game = state;
    for (misdeal_card_id card = 1; game_cards[card - 1] != NULL; card++) {
        /* An old recording is dealt without the cards that came after it. */
        const uint8_t copies = definition_of(card)->card.since <= setup->rules ? game->copies : 0;
        if (game->deck.count + copies > PILE_MAX) {
            return misdeal_refuse(reason, "a game has at most %d cards", PILE_MAX);
        }
        for (uint8_t copy = 0; copy < copies; copy++) {
            put_on(&game->deck, card);
        }
    }

    /* In name order first, so that reordering the table of cards changes no deal. All chance must
     * come from a stream that is opened from the seed. */
    qsort(game->deck.cards, game->deck.count, sizeof *game->deck.cards, compare_names);
    misdeal_stream shuffles = misdeal_stream_open(setup->seed, "deal");
    misdeal_shuffle(&shuffles, game->deck.cards, game->deck.count, sizeof *game->deck.cards);
    for (int round = 0; round < HAND_SIZE; round++) {
        draw(game, 1, NULL);
        draw(game, 2, NULL);
    }
    game->to_move = 1;
    return true;
}

/* ---- Moves ---- */

static void offer_plays_of(misdeal_card_id card, misdeal_page *page) {
    if (!definition_of(card)->guesses) {
        misdeal_offer(page, &(game_move){.card = card}, sizeof(game_move));
        return;
    }
    for (misdeal_card_id guess = 1; game_cards[guess - 1] != NULL; guess++) {
        misdeal_offer(page, &(game_move){.card = card, .guess = guess}, sizeof(game_move));
    }
}

void game_list(const void *state, misdeal_page *page) {
    const game_state *game = state;
    for (misdeal_card_id card = 1; game->to_move != 0 && game_cards[card - 1] != NULL; card++) {
        if (copies_in(&game->players[game->to_move - 1].hand, card) > 0) {
            offer_plays_of(card, page);
        }
    }
}

/* This does not search the list: misdeal holds the two against each other. */
bool game_validate(const void *state, misdeal_seat seat, const void *move, misdeal_text *reason) {
    const game_state *game = state;
    const game_move *chosen = move;
    const card_definition *played = definition_of(chosen->card);
    if (game->to_move == 0) {
        return misdeal_refuse(reason, "the game is over");
    }
    if (seat != game->to_move) {
        return misdeal_refuse(reason, "it is not your turn");
    }
    if (copies_in(&game->players[seat - 1].hand, chosen->card) == 0) {
        return misdeal_refuse(reason, "there is no %s in your hand", played->card.name);
    }
    if (played->guesses != (chosen->guess != 0)) {
        return misdeal_refuse(reason, "%s must name %s card", played->card.name,
                              played->guesses ? "a" : "no");
    }
    return true;
}

/* Makes a valid move, and all that follows from it up to the next decision. */
void game_reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    game_state *game = state;
    const card_play play = {.game = game,
                            .own = &game->players[seat - 1],
                            .rival = &game->players[rival_of(seat) - 1],
                            .move = *(const game_move *)move};
    const misdeal_card_id card = play.move.card;
    take_from(&play.own->hand, card);
    put_on(&game->discard, card);
    misdeal_emit(events, (misdeal_event){EVENT_PLAY, card, .seat = seat});

    const int32_t had = play.own->coins;
    play.own->guarded = false;
    definition_of(card)->effect(&play);
    if (play.own->coins > had) {
        misdeal_emit(events,
                     (misdeal_event){EVENT_GAIN, card, seat, .amount = play.own->coins - had});
    }
    draw(game, seat, events);
    game->to_move = play.rival->hand.count > 0 ? rival_of(seat) : 0;
}

/* Refuses only what means nothing in any position. The rest is for game_validate. */
bool game_parse(const char *text, void *move, misdeal_text *reason) {
    game_move *parsed = move;
    if (misdeal_need_one_of(&text, game_verbs, "move", reason) == 0) {
        return false;
    }
    parsed->card = misdeal_need_card(&text, game_cards, reason);
    if (parsed->card != 0 && misdeal_take_word(&text, "naming")) {
        parsed->guess = misdeal_need_card(&text, game_cards, reason);
        return parsed->guess != 0 && misdeal_need_end(text, reason);
    }
    return parsed->card != 0 && misdeal_need_end(text, reason);
}

void game_format(const void *move, misdeal_text *text) {
    const game_move *chosen = move;
    misdeal_text_format(text, "play %s", definition_of(chosen->card)->card.name);
    if (chosen->guess != 0) {
        misdeal_text_format(text, " naming %s", definition_of(chosen->guess)->card.name);
    }
}
