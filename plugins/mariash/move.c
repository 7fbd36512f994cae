/* Reading and writing moves. */
#include "move.h"

#include "contracts.h"
#include "table.h"

const char *const mariash_verbs[] = {"choose_trump",
                                     "choose_trump_blind",
                                     "select_game_type",
                                     "discard_talon",
                                     "accept_game_type",
                                     "take_talon",
                                     "announce_contract",
                                     "declare_open_hand",
                                     "accept_contracts",
                                     "double_commitment",
                                     "announce_defense_contract",
                                     "respond_to_open_hand",
                                     "play_card",
                                     "next_deal",
                                     NULL};
const char *const mariash_decisions[] = {"choose_trump",
                                         "select_game_type",
                                         "discard",
                                         "respond_to_game_type",
                                         "announce",
                                         "respond_to_contracts",
                                         "respond_to_open_hand",
                                         "bidding",
                                         "lead",
                                         "follow",
                                         "next_deal",
                                         NULL};
const char *const mariash_phase_words[] = {"choosing_trump",
                                           "game_selection",
                                           "contract_selection",
                                           "bidding",
                                           "playing_tricks",
                                           "scoring",
                                           NULL};
const char *const mariash_step_words[] = {"select",   "discard",   "respond",
                                          "announce", "open_hand", NULL};
const char *const mariash_type_words[] = {"TRUMP_GAME", "MISERE", "SLAM", NULL};
const char *const mariash_response_words[] = {"accept", "reject", NULL};
const char *const mariash_role_words[] = {"DECLARER", "DEFENSE_PLAYER_1", "DEFENSE_PLAYER_2", NULL};

typedef enum argument_kind {
    TAKES_NOTHING,
    TAKES_CARD,
    TAKES_DISCARDS,
    TAKES_WORD,
    TAKES_COMMITMENT
} argument_kind;

/* What follows each verb. */
static const struct grammar {
    argument_kind takes;
    const char *const *words;
    const char *noun;
} grammars[VERB_END] = {
    [VERB_CHOOSE_TRUMP] = {.takes = TAKES_CARD},
    [VERB_SELECT_GAME_TYPE] = {TAKES_WORD, mariash_type_words, "game type"},
    [VERB_DISCARD_TALON] = {.takes = TAKES_DISCARDS},
    [VERB_ANNOUNCE_CONTRACT] = {TAKES_WORD, mariash_contract_words, "contract"},
    [VERB_DOUBLE_COMMITMENT] = {.takes = TAKES_COMMITMENT},
    [VERB_ANNOUNCE_DEFENSE_CONTRACT] = {TAKES_WORD, mariash_contract_words, "contract"},
    [VERB_RESPOND_TO_OPEN_HAND] = {TAKES_WORD, mariash_response_words, "response"},
    [VERB_PLAY_CARD] = {.takes = TAKES_CARD},
};

/* As misdeal_need_one_of, but quick for a word in the letter case that misdeal itself writes.
 * The gain is stated at mariash_need_card. */
static uint8_t need_word(const char **cursor, const char *const *words, const char *noun,
                         misdeal_text *reason) {
    const char *text = misdeal_skip_spaces(*cursor);
    for (uint8_t index = 0; words[index] != NULL; index++) {
        const char *word = words[index];
        if (word[0] != text[0]) {
            continue;
        }
        const size_t length = strlen(word);
        if (strncmp(word, text, length) == 0 && !misdeal_is_word_character(text[length])) {
            *cursor = text + length;
            return (uint8_t)(index + 1);
        }
    }
    return (uint8_t)misdeal_need_one_of(cursor, words, noun, reason);
}

/* Reads all of `text` if it is two cards, which is quicker than reading any list. The gain is
 * stated at mariash_need_card. */
static bool is_two_cards(const char *text, misdeal_card_id cards[TALON_SIZE]) {
    cards[0] = mariash_need_card(&text, NULL);
    if (cards[0] == 0 || !misdeal_take_separator(&text)) {
        return false;
    }
    cards[1] = mariash_need_card(&text, NULL);
    return cards[1] != 0 && misdeal_at_end(text);
}

static bool parse_discards(const char *text, mariash_move *move, misdeal_text *reason) {
    misdeal_card_id cards[MOVE_CARDS_MAX];
    uint32_t count = TALON_SIZE;
    if (!is_two_cards(text, cards) &&
        !misdeal_need_cards(text, mariash_cards, cards, MOVE_CARDS_MAX, &count, reason)) {
        return false;
    }
    for (; move->discard_count < count; move->discard_count++) {
        const card_id card = (card_id)cards[move->discard_count];
        int place = move->discard_count;
        for (; place > 0 && move->discards[place - 1] > card; place--) {
            move->discards[place] = move->discards[place - 1];
        }
        move->discards[place] = card;
    }
    return true;
}

/* Reads ids beyond c3 too: that no such commitment exists is a rule, and for `validate` to say. */
static uint8_t need_commitment(const char **cursor, misdeal_text *reason) {
    int64_t id = 0;
    const bool has_letter = misdeal_take_mark(cursor, 'c') || misdeal_take_mark(cursor, 'C');
    if (!has_letter || !misdeal_take_number(cursor, &id) || id < 1 || id > UINT8_MAX) {
        misdeal_text_add(reason, "expected a commitment: c1, c2 or c3");
        return 0;
    }
    return (uint8_t)id;
}

bool mariash_parse(const char *text, void *move, misdeal_text *reason) {
    mariash_move *parsed = move;
    parsed->verb = need_word(&text, mariash_verbs, "move", reason);
    const struct grammar *grammar = &grammars[parsed->verb];
    switch (grammar->takes) {
    case TAKES_NOTHING:
        return parsed->verb != 0 && misdeal_need_end(text, reason);
    case TAKES_DISCARDS:
        return parse_discards(text, parsed, reason);
    case TAKES_CARD:
        parsed->argument = mariash_need_card(&text, reason);
        break;
    case TAKES_WORD:
        parsed->argument = need_word(&text, grammar->words, grammar->noun, reason);
        break;
    case TAKES_COMMITMENT:
        parsed->argument = need_commitment(&text, reason);
        break;
    }
    return parsed->argument != 0 && misdeal_need_end(text, reason);
}

static void format_discards(const mariash_move *move, misdeal_text *text) {
    if (move->discard_count == 0) {
        misdeal_text_add(text, "none");
    }
    for (int index = 0; index < move->discard_count; index++) {
        misdeal_text_add(text, index > 0 ? ", " : "");
        misdeal_text_add(text, card_name(move->discards[index]));
    }
}

void mariash_format(const void *move, misdeal_text *text) {
    const mariash_move *chosen = move;
    const struct grammar *grammar = &grammars[chosen->verb];
    misdeal_text_add(text, mariash_verbs[chosen->verb - 1]);
    misdeal_text_add(text, grammar->takes == TAKES_NOTHING ? "" : " ");
    switch (grammar->takes) {
    case TAKES_NOTHING:
        break;
    case TAKES_DISCARDS:
        format_discards(chosen, text);
        break;
    case TAKES_CARD:
        misdeal_text_add(text, card_name(chosen->argument));
        break;
    case TAKES_WORD:
        misdeal_text_add(text, grammar->words[chosen->argument - 1]);
        break;
    case TAKES_COMMITMENT:
        misdeal_text_format(text, "c%d", chosen->argument);
        break;
    }
}

void mariash_classify(const void *state, const void *move, misdeal_move_class *result) {
    const mariash_move *chosen = move;
    result->decision = (uint16_t)open_decision(deal_of(state));
    if (chosen != NULL) {
        result->verb = chosen->verb;
        const bool names_card = chosen->verb == VERB_PLAY_CARD || chosen->verb == VERB_CHOOSE_TRUMP;
        result->card = names_card ? chosen->argument : 0;
    }
}
