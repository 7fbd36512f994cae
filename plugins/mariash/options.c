/* The options `deals`, `dealer` and `deck`. */
#include "rules.h"
#include "table.h"

static bool read_deals(void *state, const char *value, const misdeal_setup *setup,
                       misdeal_text *reason) {
    (void)setup;
    int64_t count = 1;
    if (value != NULL && (!misdeal_take_number(&value, &count) || !misdeal_at_end(value) ||
                          count < 1 || count > DEALS_MAX)) {
        return misdeal_refuse(reason, "a match has 1 to %d deals", DEALS_MAX);
    }
    ((match_state *)state)->deal_count = (uint8_t)count;
    return true;
}

static void write_deals(const void *dealt, misdeal_text *value) {
    misdeal_text_format(value, "%d", ((const match_state *)dealt)->deal_count);
}

/* Mostly one deal, which keeps findings short; else up to four, so that the deal goes round. */
static void draw_deals(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value) {
    (void)setup;
    if (misdeal_random_below(random, 3) == 0) {
        misdeal_text_format(value, "%d", 2 + (int)misdeal_random_below(random, SEAT_COUNT));
    }
}

static bool read_dealer(void *state, const char *value, const misdeal_setup *setup,
                        misdeal_text *reason) {
    (void)setup;
    const misdeal_seat dealer = value == NULL ? SEAT_COUNT : misdeal_take_seat(&value);
    if (dealer < 1 || dealer > SEAT_COUNT || (value != NULL && !misdeal_at_end(value))) {
        return misdeal_refuse(reason, "the dealer is p1, p2 or p3");
    }
    ((match_state *)state)->first_dealer = dealer;
    return true;
}

static void write_dealer(const void *dealt, misdeal_text *value) {
    misdeal_text_format(value, "p%d", ((const match_state *)dealt)->first_dealer);
}

static void draw_dealer(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value) {
    (void)setup;
    static const char *const seats[SEAT_COUNT] = {"p1", "p2", "p3"};
    misdeal_text_add(value, seats[misdeal_random_below(random, SEAT_COUNT)]);
}

/* A deck from a file may have its cards on several lines. */
static const char *skip_separators(const char *text) {
    return text + strspn(text, " \t\r\n,;");
}

/* Reads the next 32 cards as the deck of one more deal. */
static bool read_one_deck(match_state *match, const char **cursor, misdeal_text *reason) {
    if (match->fixed_deal_count == DEALS_MAX) {
        return misdeal_refuse(reason, "too many cards: the limit is %d deals of %d", DEALS_MAX,
                              DECK_SIZE);
    }
    const int number = ++match->fixed_deal_count;
    card_id deck[DECK_SIZE];
    card_set seen = 0;
    for (int place = 0; place < DECK_SIZE; place++) {
        *cursor = skip_separators(*cursor);
        if (**cursor == '\0') {
            return misdeal_refuse(reason, "deal %d has %d of its %d cards", number, place,
                                  DECK_SIZE);
        }
        deck[place] = mariash_need_card(cursor, reason);
        if (deck[place] == 0) {
            return false;
        }
        if (has_card(seen, deck[place])) {
            return misdeal_refuse(reason, "deal %d has %s twice", number, card_name(deck[place]));
        }
        seen |= only_card(deck[place]);
    }
    match->fixed_deals[number - 1] = mariash_lay_out(deck);
    return true;
}

static bool read_deck(void *state, const char *value, const misdeal_setup *setup,
                      misdeal_text *reason) {
    (void)setup;
    if (value == NULL || misdeal_take_word(&value, "shuffled")) {
        return value == NULL || misdeal_need_end(value, reason);
    }
    do {
        if (!read_one_deck(state, &value, reason)) {
            return false;
        }
    } while (*skip_separators(value) != '\0');
    return true;
}

/* Writes a deck that was sorted, cut and hardly shuffled. Its long suits, voids, and hands of all
 * high or all low cards are very rare after a fair shuffle. */
static void add_lopsided_deck(misdeal_stream *random, misdeal_text *value) {
    enum { SUIT_COUNT = SUIT_END - 1, SWAPS_MAX = 8 };
    const bool by_suit = misdeal_random_below(random, 2) == 0;
    const int cut = (int)misdeal_random_below(random, DECK_SIZE);
    card_id deck[DECK_SIZE];
    for (int index = 0; index < DECK_SIZE; index++) {
        deck[(index + cut) % DECK_SIZE] =
            by_suit ? (card_id)(index + 1)
                    : CARD_OF(HEARTS + index % SUIT_COUNT, index / SUIT_COUNT);
    }
    for (uint64_t swaps = misdeal_random_below(random, SWAPS_MAX + 1); swaps > 0; swaps--) {
        card_id *one = &deck[misdeal_random_below(random, DECK_SIZE)];
        card_id *other = &deck[misdeal_random_below(random, DECK_SIZE)];
        const card_id kept = *one;
        *one = *other;
        *other = kept;
    }
    for (int place = 0; place < DECK_SIZE; place++) {
        misdeal_text_add(value, place > 0 ? ", " : "");
        misdeal_text_add(value, card_name(deck[place]));
    }
}

/* Of sixteen games, one has its first deal fixed and one its first two. */
static void draw_deck(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value) {
    (void)setup;
    const uint64_t lot = misdeal_random_below(random, 16);
    if (lot < 2) {
        add_lopsided_deck(random, value);
    }
    if (lot == 1) {
        misdeal_text_add(value, ", ");
        add_lopsided_deck(random, value);
    }
}

/* The state does not keep the order of a deck, so recordings repeat it as it was given. */
const misdeal_option mariash_options[] = {
    {"deals", "in the match, 1 to 100; default 1", read_deals, write_deals, draw_deals},
    {"dealer", "the first one, p1 to p3; default p3, so that p1 chooses trump", read_dealer,
     write_dealer, draw_dealer},
    {"deck", "32 cards in dealing order for each deal to be fixed; default shuffled", read_deck,
     NULL, draw_deck},
    {0}};
