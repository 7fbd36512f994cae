/* The names of the cards. */
#include "cards.h"

#define CARD(short_name, other_name, title)                                                        \
    (&(const misdeal_card){.name = (short_name), .printed_name = (other_name), .summary = (title)})

/* clang-format off */
#define SUIT(letter, suit)                                                                         \
    CARD("7" letter, NULL, "seven of " suit),                                                      \
    CARD("8" letter, NULL, "eight of " suit),                                                      \
    CARD("9" letter, NULL, "nine of " suit),                                                       \
    CARD("T" letter, "10" letter, "ten of " suit),                                                 \
    CARD("J" letter, NULL, "jack of " suit),                                                       \
    CARD("Q" letter, NULL, "queen of " suit),                                                      \
    CARD("K" letter, NULL, "king of " suit),                                                       \
    CARD("A" letter, NULL, "ace of " suit)
/* clang-format on */

const misdeal_card *const mariash_cards[] = {SUIT("H", "hearts"), SUIT("D", "bells"),
                                             SUIT("S", "leaves"), SUIT("C", "acorns"), NULL};

const char *const mariash_suit_letters[] = {"H", "D", "S", "C", NULL};

const char *mariash_suit_name(uint8_t suit) {
    static const char *const names[SUIT_END] = {"no suit", "hearts", "bells", "leaves", "acorns"};
    return names[suit];
}
