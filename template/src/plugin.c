/* The game as misdeal sees it. */
#include "game.h"

/* ---- Fields. From these come the hash, each seat's view, `set`, `expect` and JSON. ---- */

static int64_t get_over(const void *state, misdeal_seat owner) {
    (void)owner;
    return ((const game_state *)state)->to_move == 0;
}

static uint32_t get_winners(const void *state, misdeal_seat owner, int64_t *items) {
    const player *players = ((const game_state *)state)->players;
    uint32_t count = 0;
    for (misdeal_seat seat = 1; seat <= SEAT_COUNT && get_over(state, owner); seat++) {
        if (players[seat - 1].coins >= players[rival_of(seat) - 1].coins) {
            items[count++] = seat;
        }
    }
    return count;
}

/* Everything that changes in play is here. Every game has the first four. */
static const misdeal_field fields[] = {
    {"to_move", MISDEAL_SEAT, MISDEAL_ONE, MISDEAL_SCALAR(game_state, to_move),
     .flags = MISDEAL_SETTABLE},
    {"over", MISDEAL_FLAG, MISDEAL_ONE, .get = get_over},
    {"winners", MISDEAL_SEAT, MISDEAL_UNORDERED, .get_list = get_winners},
    {"pN.score", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(game_state, players[0].coins),
     .seat_stride = sizeof(player), .maximum = COINS_MAX, .flags = MISDEAL_SETTABLE,
     .help = "coins"},
    {"pN.guarded", MISDEAL_FLAG, MISDEAL_ONE, MISDEAL_SCALAR(game_state, players[0].guarded),
     .seat_stride = sizeof(player), .flags = MISDEAL_SETTABLE},
    {"pN.hand", MISDEAL_CARD, MISDEAL_UNORDERED,
     MISDEAL_ARRAY(game_state, players[0].hand.cards, players[0].hand.count),
     .seat_stride = sizeof(player), .seen_by = MISDEAL_OWNER,
     .flags = MISDEAL_SETTABLE | MISDEAL_CONSERVED},
    {"deck", MISDEAL_CARD, MISDEAL_TOP_FIRST, MISDEAL_ARRAY(game_state, deck.cards, deck.count),
     .seen_by = MISDEAL_NOBODY, .flags = MISDEAL_SETTABLE | MISDEAL_CONSERVED},
    {"discard", MISDEAL_CARD, MISDEAL_UNORDERED,
     MISDEAL_ARRAY(game_state, discard.cards, discard.count),
     .flags = MISDEAL_SETTABLE | MISDEAL_CONSERVED},
    {0},
};

/* ---- Options. Recordings write them out, and the fuzzer varies them. ---- */

enum { COPIES_MIN = 2, COPIES_DEFAULT = 4, COPIES_MAX = 6 };

static bool read_copies(void *state, const char *value, const misdeal_setup *setup,
                        misdeal_text *reason) {
    (void)setup;
    int64_t copies = COPIES_DEFAULT;
    if (value != NULL && (!misdeal_take_number(&value, &copies) || !misdeal_at_end(value) ||
                          copies < COPIES_MIN || copies > COPIES_MAX)) {
        return misdeal_refuse(reason, "expected a number from %d to %d", COPIES_MIN, COPIES_MAX);
    }
    ((game_state *)state)->copies = (uint8_t)copies;
    return true;
}

static void write_copies(const void *dealt, misdeal_text *value) {
    misdeal_text_format(value, "%d", ((const game_state *)dealt)->copies);
}

static void draw_copies(misdeal_stream *random, const misdeal_setup *setup, misdeal_text *value) {
    (void)setup;
    const int extra = (int)misdeal_random_below(random, COPIES_MAX - COPIES_MIN + 1);
    misdeal_text_format(value, "%d", COPIES_MIN + extra);
}

static const misdeal_option options[] = {
    {"copies", "of each card, 2 to 6; default 4", read_copies, write_copies, draw_copies},
    {0},
};

/* ---- What `misdeal play` and `misdeal mcp` show ---- */

static void write_prompt(const void *state, misdeal_text *text) {
    (void)state;
    misdeal_text_add(text, "Play a card");
}

static void write_label(const void *state, const void *move, misdeal_text *text) {
    (void)state;
    const misdeal_card *card = &definition_of(((const game_move *)move)->card)->card;
    misdeal_text_add(text, card->summary != NULL ? card->summary : card->name);
}

/* ---- The one symbol that the shared object exports ---- */

MISDEAL_EXPORT const misdeal_game misdeal_game_table = {
    MISDEAL_ABI,
    .name = "newgame",
    .revision = GAME_REVISION,
    .seats_max = SEAT_COUNT,
    .state_size = sizeof(game_state),
    .move_size = sizeof(game_move),
    .fields = fields,
    .deal = game_deal,
    .list = game_list,
    .validate = game_validate,
    .reduce = game_reduce,
    .parse = game_parse,
    .format = game_format,

    /* The rest is optional. */
    .title = "Purses and thieves, for two",
    .cards = game_cards,
    .options = options,
    .invariants = game_invariants,
    .promises = game_promises,
    .has_promise = game_has_promise,
    .move_bound = game_move_bound,
    .redeal = game_redeal,
    .prompt = write_prompt,
    .label = write_label,
    .event_kinds = game_event_kinds,
    .verbs = game_verbs,
    /* Every move here is made in the open. Of a verb that is left out of this list, such as one
     * that discards face down, the rival is shown the verb alone. */
    .public_verbs = (const char *const[]){"play", NULL},
};
