/* Moves: their verbs, their layout and their spelling. */
#ifndef DOMINION_MOVE_H
#define DOMINION_MOVE_H

#include "zone.h"

/* What follows a verb. */
typedef enum argument_kind { TAKES_NOTHING, TAKES_CARD, TAKES_LIST, TAKES_YES_OR_NO } argument_kind;

/* The verbs that answer a question: constant, spelling and argument. */
#define ANSWER_VERBS(VERB)                                                                         \
    VERB(REVEAL_REACTION, "reveal_reaction", TAKES_CARD)                                           \
    VERB(DISCARD_FOR_CELLAR, "discard_for_cellar", TAKES_LIST)                                     \
    VERB(TRASH_CARDS, "trash_cards", TAKES_LIST)                                                   \
    VERB(DISCARD_CARDS, "discard_cards", TAKES_LIST)                                               \
    VERB(TOPDECK_CARD, "topdeck_card", TAKES_CARD)                                                 \
    VERB(DISCARD_TO_HAND_SIZE, "discard_to_hand_size", TAKES_LIST)                                 \
    VERB(TRASH_FOR_REMODEL, "trash_for_remodel", TAKES_CARD)                                       \
    VERB(SELECT_TREASURE_TO_TRASH, "select_treasure_to_trash", TAKES_CARD)                         \
    VERB(GAIN_TRASHED_CARD, "gain_trashed_card", TAKES_LIST)                                       \
    VERB(GAIN_CARD, "gain_card", TAKES_CARD)                                                       \
    VERB(REVEAL_AND_TOPDECK, "reveal_and_topdeck", TAKES_CARD)                                     \
    VERB(SELECT_ACTION_FOR_THRONE, "select_action_for_throne", TAKES_CARD)                         \
    VERB(LIBRARY_SET_ASIDE, "library_set_aside", TAKES_YES_OR_NO)                                  \
    VERB(CHANCELLOR_DECISION, "chancellor_decision", TAKES_YES_OR_NO)                              \
    VERB(SPY_DECISION, "spy_decision", TAKES_YES_OR_NO)                                            \
    VERB(VASSAL_DECISION, "vassal_decision", TAKES_YES_OR_NO)

/* The verbs of a turn in which no question is open. */
#define TURN_VERBS(VERB)                                                                           \
    VERB(PLAY_ACTION, "play_action", TAKES_CARD)                                                   \
    VERB(PLAY_TREASURE, "play_treasure", TAKES_CARD)                                               \
    VERB(BUY, "buy", TAKES_CARD)                                                                   \
    VERB(END_PHASE, "end_phase", TAKES_NOTHING)

#define VERB_CONSTANT(constant, spelling, argument) VERB_##constant,
#define VERB_SPELLING(constant, spelling, argument) spelling,
#define VERB_ARGUMENT(constant, spelling, argument) argument,

enum {
    NO_VERB,
    ANSWER_VERBS(VERB_CONSTANT) TURN_VERBS(VERB_CONSTANT) VERB_END,
    ANSWER_VERB_COUNT = VERB_PLAY_ACTION - 1
};
typedef uint8_t verb_id;

/* An argument that is not a card. */
enum { NO_WORD, WORD_YES, WORD_NO, WORD_ALL };

/* At most one of `word`, `card` and `cards` is filled in. With none, the argument is `none`. */
typedef struct game_move {
    verb_id verb;
    uint8_t word;
    card_id card;
    zone cards;
} game_move;

/* The spellings, from the verb or word 1 on. Each table ends with a null pointer. */
extern const char *const verb_names[];
extern const char *const word_names[];

/* Returns a verb's spelling. */
static inline const char *verb_name(verb_id verb) {
    return verb_names[verb - 1];
}

/* Returns what follows `verb`. */
static inline argument_kind verb_argument(verb_id verb) {
    static const argument_kind arguments[] = {ANSWER_VERBS(VERB_ARGUMENT)
                                                  TURN_VERBS(VERB_ARGUMENT)};
    return arguments[verb - 1];
}

/* Reads all of `text` as a list of cards, and adds them to `cards`. */
bool read_cards(const char *text, zone *cards, misdeal_text *reason);

/* Writes every card of `cards` in name order, or `none`. */
void write_cards(const zone *cards, misdeal_text *text);

/* Writes the card or the list that a move names, or `none`. */
void write_picks(const game_move *move, misdeal_text *text);

/* misdeal_game's `parse`. */
bool parse_move(const char *text, void *result, misdeal_text *reason);

/* misdeal_game's `format`. */
void format_move(const void *any_move, misdeal_text *text);

#endif
