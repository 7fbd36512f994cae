/* The names of the cards. */
#include "cards.h"

/* No card has rules of its own, so none has a summary: a finding then names the verb, and one fault
 * is not reported again for every card that shows it. */
#define CARD(letters, title) (&(const misdeal_card){.name = (letters), .printed_name = (title)})

#define SUIT(letter, suit)                                                                         \
    CARD("7" letter, "seven of " suit), CARD("8" letter, "eight of " suit),                        \
        CARD("9" letter, "nine of " suit), CARD("T" letter, "ten of " suit),                       \
        CARD("J" letter, "jack of " suit), CARD("Q" letter, "queen of " suit),                     \
        CARD("K" letter, "king of " suit), CARD("A" letter, "ace of " suit)

const misdeal_card *const mariash_cards[] = {SUIT("H", "hearts"), SUIT("D", "bells"),
                                             SUIT("S", "leaves"), SUIT("C", "acorns"), NULL};

const char *const mariash_suit_letters[] = {"H", "D", "S", "C", NULL};

const char *mariash_suit_name(uint8_t suit) {
    static const char *const names[SUIT_END] = {"no suit", "hearts", "bells", "leaves", "acorns"};
    return names[suit];
}

card_id mariash_need_card(const char **cursor, misdeal_text *reason) {
    const char *text = misdeal_skip_spaces(*cursor);
    uint8_t rank = SEVEN;
    while (rank < RANK_COUNT && card_name(CARD_OF(HEARTS, rank))[0] != text[0]) {
        rank++;
    }
    for (uint8_t suit = HEARTS; suit != SUIT_END && rank < RANK_COUNT; suit++) {
        if (mariash_suit_letters[suit - 1][0] == text[1] && !misdeal_is_word_character(text[2])) {
            *cursor = text + 2;
            return CARD_OF(suit, rank);
        }
    }
    return (card_id)misdeal_need_card(cursor, mariash_cards, reason);
}
