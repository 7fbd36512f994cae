/* The engine in engine/, unedited, as a misdeal plugin. docs/wrapping.md walks through it. */
#include "wrapper.h"
#include "engine/rng.h"

/* ---- Names, in the engine's order ---- */

#define SUIT_OF_CARDS(suit)                                                                        \
    MISDEAL_NAMED_CARD("7" suit), MISDEAL_NAMED_CARD("8" suit), MISDEAL_NAMED_CARD("9" suit),      \
        MISDEAL_NAMED_CARD("T" suit), MISDEAL_NAMED_CARD("J" suit), MISDEAL_NAMED_CARD("Q" suit),  \
        MISDEAL_NAMED_CARD("K" suit), MISDEAL_NAMED_CARD("A" suit)

const misdeal_card *const wrapped_cards[] = {SUIT_OF_CARDS("C"), SUIT_OF_CARDS("S"),
                                             SUIT_OF_CARDS("H"), SUIT_OF_CARDS("D"), NULL};

static const char *const suits[] = {"clubs", "spades", "hearts", "diamonds", NULL};

enum { VERB_DRAW = 1, VERB_PLAY };
static const char *const verbs[] = {"draw", "play", NULL};

/* ---- Calling the engine: the generator is lent to it, and taken back ---- */

static bool deal(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    wrapped_state *wrapped = state;
    misdeal_stream seeds = misdeal_stream_open(setup->seed, "engine");
    rngSeed = 1 + (int)misdeal_random_below(&seeds, RNG_MODULUS - 1);
    const int result = newGame(wrapped->game.numPlayers, &wrapped->game);
    wrapped->generator = rngSeed;
    return result == 0 || misdeal_refuse(reason, "the engine does not deal this game");
}

int wrapped_copies(const int *cards, int count, int card) {
    int copies = 0;
    for (int place = 0; place < count; place++) {
        copies += cards[place] == card;
    }
    return copies;
}

/* Returns -1, which the engine refuses, if the player does not hold that copy of the card. */
static int place_in_hand(const struct gameState *game, int player, const wrapped_move *move) {
    int copies = 0;
    for (int place = 0; place < game->handCount[player]; place++) {
        if (game->hand[player][place] == move->card - 1 && copies++ == move->copy) {
            return place;
        }
    }
    return -1;
}

static bool attempt(void *state, misdeal_seat seat, const void *move, misdeal_events *events,
                    misdeal_text *reason) {
    (void)events, (void)reason;
    wrapped_state *wrapped = state;
    struct gameState *game = &wrapped->game;
    const wrapped_move *wanted = move;
    rngSeed = wrapped->generator;
    const int result =
        wanted->card == 0 ? drawCards(game)
                          : playCard(place_in_hand(game, seat - 1, wanted), wanted->wish - 1, game);
    wrapped->generator = rngSeed;
    return result == 0;
}

/* ---- Moves that may be legal. misdeal finds out which are by attempting them. ---- */

static void candidates(const void *state, misdeal_page *page) {
    const struct gameState *game = &((const wrapped_state *)state)->game;
    const int *hand = game->hand[game->whoseTurn];
    for (int place = 0; place < game->handCount[game->whoseTurn]; place++) {
        const int card = hand[place];
        const int copy = wrapped_copies(hand, place, card);
        for (int wish = -1; wish <= (RANK_OF(card) == JACK ? DIAMONDS : -1); wish++) {
            const wrapped_move play = {(uint8_t)(card + 1), (uint8_t)copy, (uint8_t)(wish + 1)};
            misdeal_offer(page, &play, sizeof play);
        }
    }
    misdeal_offer(page, &(wrapped_move){0}, sizeof(wrapped_move));
}

/* ---- Moves as text: `draw`, `play 7H`, `play 7H#2` for the second, `play JS hearts` ---- */

static bool parse(const char *text, void *move, misdeal_text *reason) {
    wrapped_move *parsed = move;
    const uint32_t verb = misdeal_need_one_of(&text, verbs, "move", reason);
    if (verb == VERB_PLAY) {
        parsed->card = (uint8_t)misdeal_need_card(&text, wrapped_cards, reason);
        int64_t rank = 1;
        if (misdeal_take_mark(&text, '#') &&
            (!misdeal_take_number(&text, &rank) || rank < 1 || rank > UINT8_MAX)) {
            return misdeal_refuse(reason, "write which copy it is as in 7H#2");
        }
        parsed->copy = (uint8_t)(rank - 1);
        parsed->wish = (uint8_t)misdeal_take_one_of(&text, suits);
    }
    return (verb == VERB_DRAW || parsed->card != 0) && misdeal_need_end(text, reason);
}

static void format(const void *move, misdeal_text *text) {
    const wrapped_move *made = move;
    if (made->card == 0) {
        misdeal_text_add(text, "draw");
        return;
    }
    misdeal_text_format(text, "play %s", wrapped_cards[made->card - 1]->name);
    if (made->copy != 0) {
        misdeal_text_format(text, "#%d", made->copy + 1);
    }
    if (made->wish != 0) {
        misdeal_text_format(text, " %s", suits[made->wish - 1]);
    }
}

/* ---- The option `players` ---- */

static bool read_players(void *state, const char *value, const misdeal_setup *setup,
                         misdeal_text *reason) {
    int64_t players = setup->wanted_seats > 2 ? setup->wanted_seats : 2;
    const bool is_read =
        value == NULL || (misdeal_take_number(&value, &players) && misdeal_at_end(value));
    if (!is_read || players < 2 || players > MAX_PLAYERS) {
        return misdeal_refuse(reason, "Mau-Mau is for 2 to %d players", MAX_PLAYERS);
    }
    ((wrapped_state *)state)->game.numPlayers = (int)players;
    return true;
}

static uint32_t seat_count(const void *state) {
    return (uint32_t)((const wrapped_state *)state)->game.numPlayers;
}

static void write_players(const void *dealt, misdeal_text *value) {
    misdeal_text_format(value, "%u", seat_count(dealt));
}

static void draw_players(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value) {
    if (setup->wanted_seats == 0) {
        misdeal_text_format(value, "%d", 2 + (int)misdeal_random_below(random, MAX_PLAYERS - 1));
    }
}

static const misdeal_option options[] = {
    {"players", "2 to 4; 2 by default", read_players, write_players, draw_players}, {0}};

/* ---- Fields, where the engine keeps them. It counts from 0 and misdeal from 1: hence `bias`.
 * The log is left out, since no rule reads it. ---- */

static int64_t is_over(const void *state, misdeal_seat owner) {
    (void)owner;
    return ((const wrapped_state *)state)->game.winner != -1;
}

static uint32_t winners(const void *state, misdeal_seat owner, int64_t *items) {
    items[0] = ((const wrapped_state *)state)->game.winner + 1;
    return (uint32_t)is_over(state, owner);
}

static const misdeal_field fields[] = {
    {"to_move", MISDEAL_SEAT, MISDEAL_ONE, MISDEAL_SCALAR(wrapped_state, game.whoseTurn), .bias = 1,
     .flags = MISDEAL_SETTABLE},
    {"winner", MISDEAL_SEAT, MISDEAL_ONE, MISDEAL_SCALAR(wrapped_state, game.winner), .bias = 1,
     .flags = MISDEAL_INTERNAL},
    {"over", MISDEAL_FLAG, MISDEAL_ONE, .get = is_over},
    {"winners", MISDEAL_SEAT, MISDEAL_UNORDERED, .get_list = winners},
    {"wish", MISDEAL_WORD, MISDEAL_ONE, MISDEAL_SCALAR(wrapped_state, game.wish), .bias = 1,
     .words = suits, .flags = MISDEAL_SETTABLE},
    {"penalty", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(wrapped_state, game.penalty),
     .maximum = (int64_t)2 * MAX_CARDS, .flags = MISDEAL_SETTABLE},
    {"pile", MISDEAL_CARD, MISDEAL_TOP_FIRST,
     MISDEAL_ARRAY(wrapped_state, game.pile, game.pileCount), .bias = 1,
     .flags = MISDEAL_SETTABLE | MISDEAL_CONSERVED},
    {"stock", MISDEAL_CARD, MISDEAL_TOP_FIRST,
     MISDEAL_ARRAY(wrapped_state, game.stock, game.stockCount), .bias = 1,
     .seen_by = MISDEAL_NOBODY, .flags = MISDEAL_SETTABLE | MISDEAL_CONSERVED},
    {"pN.hand", MISDEAL_CARD, MISDEAL_BY_ARRIVAL,
     MISDEAL_ARRAY(wrapped_state, game.hand[0], game.handCount[0]), .bias = 1,
     .seat_stride = sizeof(int[MAX_CARDS]), .length_stride = sizeof(int), .seen_by = MISDEAL_OWNER,
     .flags = MISDEAL_SETTABLE | MISDEAL_CONSERVED},
    {"pN.score", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(wrapped_state, game.score[0]),
     .seat_stride = sizeof(int)},
    {"generator", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(wrapped_state, generator),
     .minimum = 1, .maximum = RNG_MODULUS - 1, .seen_by = MISDEAL_NOBODY,
     .flags = MISDEAL_INTERNAL},
    {0}};

static int copies_dealt(const struct gameState *game, int card) {
    int copies = wrapped_copies(game->pile, game->pileCount, card);
    for (int player = 0; player < game->numPlayers; player++) {
        copies += wrapped_copies(game->hand[player], game->handCount[player], card);
    }
    return copies;
}

/* Lets a test set only the cards that it is about: the rest of the packs go under the stock. */
static bool after_set(void *state, bool exact, misdeal_text *reason) {
    (void)reason;
    if (exact) {
        return true;
    }
    struct gameState *game = &((wrapped_state *)state)->game;
    int top_first[PACKS * PACK_SIZE];
    int count = 0;
    for (int index = 0; index < game->stockCount + PACKS * PACK_SIZE; index++) {
        const int place = game->stockCount - 1 - index;
        const int card = place >= 0 ? game->stock[place] : (-1 - place) % PACK_SIZE;
        if (card >= 0 &&
            copies_dealt(game, card) + wrapped_copies(top_first, count, card) < PACKS) {
            top_first[count++] = card;
        }
    }
    for (game->stockCount = 0; count > 0; count--) {
        game->stock[game->stockCount++] = top_first[count - 1];
    }
    return true;
}

/* The promises cover every card. */
static bool has_promise(misdeal_card_id card) {
    (void)card;
    return true;
}

/* The engine's saveLog opens a file, and the wrapper never calls it. No law is waived. */
static const char *const allowed_imports[] = {"fopen", NULL};

MISDEAL_EXPORT const misdeal_game misdeal_game_table = {
    MISDEAL_ABI,
    .name = "maumau",
    .title = "Mau-Mau, as an old engine in a wrapper",
    .revision = 1,
    .seats_max = MAX_PLAYERS,
    .state_size = sizeof(wrapped_state),
    .move_size = sizeof(wrapped_move),
    .fields = fields,
    .deal = deal,
    .candidates = candidates,
    .attempt = attempt,
    .parse = parse,
    .format = format,
    .cards = wrapped_cards,
    .verbs = verbs,
    .public_verbs = verbs,
    .options = options,
    .seat_count = seat_count,
    .after_set = after_set,
    .invariants = wrapped_invariants,
    .promises = wrapped_promises,
    .has_promise = has_promise,
    .redeal = wrapped_redeal,
    .allowed_imports = allowed_imports,
};
