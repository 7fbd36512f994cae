/* Prompts, labels and the classes of moves. They use only what the seat to move can see. */
#include "engine.h"

/* A question's kind of decision is its verb; the two phases come after those. */
const char *const decision_names[] = {ANSWER_VERBS(VERB_SPELLING) "action_phase", "buy_phase",
                                      NULL};
enum { DECISION_ACTION_PHASE = ANSWER_VERB_COUNT + 1, DECISION_BUY_PHASE };

/* Writes the placeholder at `*cursor`, which follows its opening brace. They are:
 *   {cards}, {count}      the answer's cards, and how many     {asker}     the card that asks
 *   {cost}, {cost+N}      the cost of the answer's card        {subject}   the card in question
 *   {max_cost}            the limit of a gain                  {player}    the seat in turn
 *   {size}                the most cards that may be picked    {target}    whose cards are at stake
 *   {deck}                the size of the target's deck, as in "3 cards" */
static void write_placeholder(const game_state *state, const game_move *move, const char **cursor,
                              misdeal_text *text) {
    const pending_play *pending = &state->pending;
    if (misdeal_take_word(cursor, "cards")) {
        zone cards = move->cards;
        cards.copies[move->card] = move->card != NO_CARD;
        write_cards(&cards, text);
    } else if (misdeal_take_word(cursor, "count")) {
        misdeal_text_format(text, "%u", zone_size(&move->cards));
    } else if (misdeal_take_word(cursor, "cost")) {
        int64_t more = 0;
        if (misdeal_take_mark(cursor, '+')) {
            misdeal_take_number(cursor, &more);
        }
        misdeal_text_format(text, "%d", definition_of(move->card)->cost + (int)more);
    } else if (misdeal_take_word(cursor, "max_cost")) {
        misdeal_text_format(text, "%d", pending->max_cost);
    } else if (misdeal_take_word(cursor, "size")) {
        misdeal_text_format(text, "%u", open_choice(state, open_question(state)).most);
    } else if (misdeal_take_word(cursor, "deck")) {
        const uint32_t size = seat_of(state, pending->target)->deck_size;
        misdeal_text_format(text, "%u card%s", size, size == 1 ? "" : "s");
    } else if (misdeal_take_word(cursor, "asker")) {
        misdeal_text_add(text, card_name(pending->card));
    } else if (misdeal_take_word(cursor, "subject")) {
        misdeal_text_add(text, card_name(pending->subject));
    } else if (misdeal_take_word(cursor, "player")) {
        misdeal_text_format(text, "p%d", state->turn_of);
    } else if (misdeal_take_word(cursor, "target")) {
        misdeal_text_format(text, "p%d", pending->target);
    }
    misdeal_take_mark(cursor, '}');
}

static void write_pattern(const game_state *state, const game_move *move, const char *pattern,
                          misdeal_text *text) {
    while (*pattern != '\0') {
        const size_t plain = strcspn(pattern, "{");
        misdeal_text_add_bytes(text, pattern, plain);
        pattern += plain;
        if (misdeal_take_mark(&pattern, '{')) {
            write_placeholder(state, move, &pattern, text);
        }
    }
}

void write_prompt(const void *any_state, misdeal_text *text) {
    const game_state *state = any_state;
    if (state->over) {
        misdeal_text_add(text, "The game is over");
    } else if (is_asking(state)) {
        const question *asked = open_question(state);
        misdeal_text_add(text, card_name(state->pending.card));
        if (asked->step != 0) {
            misdeal_text_format(text, " - Step %d", asked->step);
        }
        misdeal_text_add(text, ": ");
        write_pattern(state, &(game_move){0}, asked->prompt, text);
    } else if (state->phase == PHASE_ACTION) {
        misdeal_text_format(text, "Action phase: %d action%s left", state->actions,
                            state->actions == 1 ? "" : "s");
    } else {
        misdeal_text_format(text, "Buy phase: $%d to spend, %d buy%s left", state->coins,
                            state->buys, state->buys == 1 ? "" : "s");
    }
}

static const char *answer_pattern(const game_state *state, const game_move *move) {
    const question *asked = open_question(state);
    if (move->word == WORD_YES || move->card != NO_CARD || !zone_is_empty(&move->cards)) {
        return asked->picking;
    }
    if (asked->lacking != NULL && open_choice(state, asked).names == 0) {
        return asked->lacking;
    }
    return asked->declining != NULL ? asked->declining : "Choose nothing";
}

static void write_play_label(card_id card, misdeal_text *text) {
    const char *summary = definition_of(card)->card.summary;
    const char *does = summary == NULL ? NULL : strstr(summary, ": ");
    misdeal_text_format(text, "Play: %s", card_name(card));
    if (does != NULL) {
        misdeal_text_format(text, " (%s)", does + strlen(": "));
    }
}

static void write_all_treasures_label(const game_state *state, misdeal_text *text) {
    const zone *hand = &seat_of(state, state->turn_of)->hand;
    zone treasures = {0};
    for (card_set names = zone_names(hand) & state->layout.treasures; names != 0;) {
        const card_id card = next_card(&names);
        treasures.copies[card] = hand->copies[card];
    }
    misdeal_text_add(text, "Play all Treasures: ");
    write_cards(&treasures, text);
}

void write_label(const void *any_state, const void *any_move, misdeal_text *text) {
    const game_state *state = any_state;
    const game_move *move = any_move;
    if (is_asking(state)) {
        write_pattern(state, move, answer_pattern(state, move), text);
    } else if (move->verb == VERB_END_PHASE) {
        misdeal_text_add(text, state->phase == PHASE_BUY ? "End the turn" : "End the action phase");
    } else if (move->verb == VERB_BUY) {
        write_pattern(state, move, "Buy: {cards} (${cost})", text);
    } else if (move->word == WORD_ALL) {
        write_all_treasures_label(state, text);
    } else {
        write_play_label(move->card, text);
    }
}

void classify_move(const void *any_state, const void *any_move, misdeal_move_class *result) {
    const game_state *state = any_state;
    const game_move *move = any_move;
    if (is_asking(state)) {
        result->decision = state->pending.verb;
        result->source = state->pending.card;
    } else if (!state->over) {
        result->decision = state->phase == PHASE_BUY ? DECISION_BUY_PHASE : DECISION_ACTION_PHASE;
    }
    if (move == NULL) {
        return;
    }
    result->verb = move->verb;
    result->card = move->card;
    if (verb_argument(move->verb) == TAKES_LIST && zone_size(&move->cards) == 1) {
        result->card = first_card(zone_names(&move->cards));
    }
}
