/* The rules of Mau-Mau that misdeal cannot know from the fields. Nothing here calls the engine. */
#include "wrapper.h"

static const struct gameState *game_of(const void *state) {
    return &((const wrapped_state *)state)->game;
}

static const char *name_of(int card) {
    return wrapped_cards[card]->name;
}

static int top_of_pile(const struct gameState *game) {
    return game->pile[game->pileCount - 1];
}

/* ---- Invariants ---- */

/* `conserved` judges moves, so this is for `set` lines: they must give cards, and few enough. */
static bool cards_are_real(const void *state, misdeal_text *reason) {
    const struct gameState *game = game_of(state);
    int total = game->stockCount + game->pileCount;
    int blanks = wrapped_copies(game->stock, game->stockCount, -1) +
                 wrapped_copies(game->pile, game->pileCount, -1);
    for (int player = 0; player < game->numPlayers; player++) {
        total += game->handCount[player];
        blanks += wrapped_copies(game->hand[player], game->handCount[player], -1);
    }
    return (total <= UINT8_MAX && blanks == 0) ||
           misdeal_refuse(reason, "there are %d cards, of which %d are `none`", total, blanks);
}

static bool pile_explains_demands(const void *state, misdeal_text *reason) {
    const struct gameState *game = game_of(state);
    if (game->pileCount == 0) {
        return misdeal_refuse(reason, "the pile is empty");
    }
    if (game->wish != -1 && RANK_OF(top_of_pile(game)) != JACK) {
        return misdeal_refuse(reason, "a suit is wished for, with no Jack on the pile");
    }
    int sevens = 0;
    while (sevens < game->pileCount && RANK_OF(game->pile[game->pileCount - 1 - sevens]) == SEVEN) {
        sevens++;
    }
    return game->penalty <= 2 * sevens ||
           misdeal_refuse(reason, "the penalty is %d for %d 7s", game->penalty, sevens);
}

static bool empty_hand_wins(const void *state, misdeal_text *reason) {
    const struct gameState *game = game_of(state);
    for (int player = 0; player < game->numPlayers; player++) {
        if ((game->handCount[player] == 0) != (game->winner == player)) {
            return misdeal_refuse(reason, "p%d has %d cards, and has %s", player + 1,
                                  game->handCount[player],
                                  game->winner == player ? "won" : "not won");
        }
    }
    return (game->whoseTurn == -1) == (game->winner != -1) ||
           misdeal_refuse(reason, "somebody must be to move until the end, and nobody after it");
}

const misdeal_invariant wrapped_invariants[] = {{"cards", cards_are_real},
                                                {"demands", pile_explains_demands},
                                                {"winner", empty_hand_wins},
                                                {0}};

/* ---- Promises ---- */

static bool is(misdeal_breach *breach, const char *what, int actual, int promised) {
    return actual == promised ||
           misdeal_refuse(breach->reason, "%s should be %d but is %d", what, promised, actual);
}

/* Returns the card that a move plays, or -1 for a draw. */
static int card_of(const misdeal_step *step) {
    return ((const wrapped_move *)step->move)->card - 1;
}

static bool has_rank(int card, int rank) {
    return card != -1 && RANK_OF(card) == rank;
}

static bool turn_passes(const misdeal_step *step, misdeal_breach *breach) {
    const struct gameState *after = game_of(step->after);
    const int seats = has_rank(card_of(step), EIGHT) ? 2 : 1;
    return after->winner != -1 || is(breach, "to_move", after->whoseTurn + 1,
                                     (step->seat - 1 + seats) % after->numPlayers + 1);
}

/* The engine decides what is legal, so only a promise can say that it allowed too much. */
static bool card_follows(const misdeal_step *step, misdeal_breach *breach) {
    const struct gameState *before = game_of(step->before);
    const int card = card_of(step);
    if (card == -1) {
        return true;
    }
    const int top = top_of_pile(before);
    const int suit = before->wish != -1 ? before->wish : SUIT_OF(top);
    const bool is_jack = RANK_OF(card) == JACK;
    const bool same_rank = RANK_OF(card) == RANK_OF(top);
    const bool follows = before->penalty > 0 ? same_rank
                         : is_jack           ? !same_rank
                                             : same_rank || SUIT_OF(card) == suit;
    return follows ||
           misdeal_refuse(breach->reason, "%s does not go on %s here", name_of(card), name_of(top));
}

static bool demands_are_set(const misdeal_step *step, misdeal_breach *breach) {
    const struct gameState *before = game_of(step->before);
    const struct gameState *after = game_of(step->after);
    const int card = card_of(step);
    const int wish = card == -1 ? before->wish : ((const wrapped_move *)step->move)->wish - 1;
    if (top_of_pile(after) != (card == -1 ? top_of_pile(before) : card) || after->wish != wish) {
        return misdeal_refuse(breach->reason, "pile and wish do not show what there is to follow");
    }
    return after->winner != -1 ||
           is(breach, "penalty", after->penalty, has_rank(card, SEVEN) ? before->penalty + 2 : 0);
}

static int rival_with_fewest(const struct gameState *game, int player) {
    int fewest = (player + 1) % game->numPlayers;
    for (int ahead = 2; ahead < game->numPlayers; ahead++) {
        const int rival = (player + ahead) % game->numPlayers;
        fewest = game->handCount[rival] < game->handCount[fewest] ? rival : fewest;
    }
    return fewest;
}

/* `conserved` sees that no card is lost, but not whether it went to the right hand. */
static bool hands_get_their_cards(const misdeal_step *step, misdeal_breach *breach) {
    const struct gameState *before = game_of(step->before);
    const int player = step->seat - 1;
    const int held = before->handCount[player];
    const int card = card_of(step);
    const int left = before->stockCount + before->pileCount - 1;
    int gains[MAX_PLAYERS] = {0};
    gains[player] = -1;
    if (card == -1) {
        const int owed = before->penalty > 0 ? before->penalty : 1;
        gains[player] = owed < left ? owed : left;
    } else if (RANK_OF(card) == KING && wrapped_copies(before->hand[player], held, card) > 1) {
        gains[player] = -2;
    } else if (RANK_OF(card) == QUEEN && held > 1) {
        gains[player] = -2;
        gains[(player + 1) % before->numPlayers] = 1;
    } else if (RANK_OF(card) == ACE && SUIT_OF(card) == SPADES && held > 1) {
        gains[rival_with_fewest(before, player)] = 1;
    }
    for (int seat = 0; seat < before->numPlayers; seat++) {
        const int gained = game_of(step->after)->handCount[seat] - before->handCount[seat];
        if (gained != gains[seat]) {
            return misdeal_refuse(breach->reason, "p%d.hand should gain %d cards but gains %d",
                                  seat + 1, gains[seat], gained);
        }
    }
    return true;
}

static int worth_of(int card) {
    switch (RANK_OF(card)) {
    case JACK:
        return 20;
    case QUEEN:
        return 3;
    case KING:
        return 4;
    case ACE:
        return 11;
    default:
        return 7 + RANK_OF(card) - SEVEN;
    }
}

/* The winner scores all the cards that the others hold, and nobody else scores. */
static bool winner_scores(const misdeal_step *step, misdeal_breach *breach) {
    const struct gameState *before = game_of(step->before);
    const struct gameState *after = game_of(step->after);
    int held = 0;
    for (int player = 0; player < after->numPlayers; player++) {
        for (int place = 0; place < after->handCount[player]; place++) {
            held += worth_of(after->hand[player][place]);
        }
    }
    bool kept = true;
    for (int player = 0; player < after->numPlayers && kept; player++) {
        kept = is(breach, "score", after->score[player],
                  before->score[player] + (after->winner == player ? held : 0));
    }
    return kept;
}

const misdeal_promise wrapped_promises[] = {
    {"follows", card_follows},        {"turn", turn_passes},    {"demands", demands_are_set},
    {"hands", hands_get_their_cards}, {"score", winner_scores}, {0}};

/* ---- What a seat cannot know ---- */

void wrapped_redeal(void *state, misdeal_seat viewer, misdeal_stream *random) {
    struct gameState *game = &((wrapped_state *)state)->game;
    /* The stock has room for all the cards, so the hidden hands are shuffled on top of it. */
    for (int player = 0; player < game->numPlayers; player++) {
        for (int place = 0; player != viewer - 1 && place < game->handCount[player]; place++) {
            game->stock[game->stockCount++] = game->hand[player][place];
        }
    }
    misdeal_shuffle(random, game->stock, (size_t)game->stockCount, sizeof game->stock[0]);
    for (int player = 0; player < game->numPlayers; player++) {
        for (int place = 0; player != viewer - 1 && place < game->handCount[player]; place++) {
            game->hand[player][place] = game->stock[--game->stockCount];
        }
    }
}
