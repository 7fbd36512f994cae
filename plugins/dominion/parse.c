/* Reading moves and lists of cards.
 *
 * Nearly all moves are spelt as format_move writes them. Without looking that spelling up
 * before the loose ones, replaying a game with all laws takes 5% more instructions. */
#include "card.h"

#include <stdlib.h>

#define VERB_LENGTH(constant, spelling, argument) (sizeof(spelling) - 1),
static const size_t verb_lengths[] = {ANSWER_VERBS(VERB_LENGTH) TURN_VERBS(VERB_LENGTH)};

bool read_cards(const char *text, zone *cards, misdeal_text *reason) {
    misdeal_card_id list[GAME_CARDS_MAX];
    uint32_t count = 0;
    if (!misdeal_need_cards(text, host_cards, list, GAME_CARDS_MAX, &count, reason)) {
        return false;
    }
    for (uint32_t index = 0; index < count; index++) {
        const card_id card = (card_id)list[index];
        if (cards->copies[card] == COPIES_MAX) {
            return misdeal_refuse(reason, "too many copies of %s: the limit is %d", card_name(card),
                                  COPIES_MAX);
        }
        cards->copies[card]++;
    }
    return true;
}

static int compare_with_name(const void *text, const void *card) {
    return strcmp(text, (*(const card_definition *const *)card)->card.name);
}

/* Returns the card whose name is all of `text`, letter for letter, or NO_CARD. */
static card_id card_spelt(const char *text) {
    const card_definition *const *found = bsearch(text, &card_definitions[1], CARD_END - 1,
                                                  sizeof(card_definition *), compare_with_name);
    return found == NULL ? NO_CARD : (card_id)(found - card_definitions);
}

/* Takes a verb that is spelt letter for letter, or returns NO_VERB. The search runs backwards,
 * since the verbs of a turn are the commonest. */
static verb_id take_spelt_verb(const char **cursor) {
    const size_t length = strcspn(*cursor, " ");
    for (verb_id verb = VERB_END - 1; verb != NO_VERB; verb--) {
        if (verb_lengths[verb - 1] == length && memcmp(*cursor, verb_name(verb), length) == 0) {
            *cursor += length;
            return verb;
        }
    }
    return NO_VERB;
}

static verb_id need_verb(const char **cursor, misdeal_text *reason) {
    const verb_id spelt = take_spelt_verb(cursor);
    if (spelt != NO_VERB) {
        return spelt;
    }
    return misdeal_take_word(cursor, "end")
               ? VERB_END_PHASE
               : (verb_id)misdeal_need_one_of(cursor, verb_names, "move", reason);
}

/* Any word or cards may follow any verb. That they do not fit it is for `validate` to say, so that
 * a test can `reject` the move. */
static bool parse_argument(const char *text, game_move *move, misdeal_text *reason) {
    const argument_kind kind = verb_argument(move->verb);
    const card_id spelt = card_spelt(misdeal_skip_spaces(text));
    if (spelt != NO_CARD && kind == TAKES_CARD) {
        move->card = spelt;
        return true;
    }
    if (spelt != NO_CARD) {
        move->cards.copies[spelt] = 1;
        return true;
    }
    move->word = (uint8_t)misdeal_take_one_of(&text, word_names);
    if (move->word != NO_WORD) {
        return misdeal_need_end(text, reason);
    }
    if (kind == TAKES_YES_OR_NO) {
        return read_cards(text, &move->cards, NULL) ||
               misdeal_refuse(reason, "%s takes yes or no, not '%.40s'", verb_name(move->verb),
                              misdeal_skip_spaces(text));
    }
    if (!read_cards(text, &move->cards, reason)) {
        return false;
    }
    if (kind == TAKES_CARD && zone_size(&move->cards) == 1) {
        move->card = first_card(zone_names(&move->cards));
        move->cards.copies[move->card] = 0;
    }
    return true;
}

bool parse_move(const char *text, void *result, misdeal_text *reason) {
    game_move *move = result;
    move->verb = need_verb(&text, reason);
    if (move->verb == NO_VERB) {
        return false;
    }
    return verb_argument(move->verb) == TAKES_NOTHING ? misdeal_need_end(text, reason)
                                                      : parse_argument(text, move, reason);
}
