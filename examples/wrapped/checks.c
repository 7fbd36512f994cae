/* What must be true of Mau-Mau, written from its rules. Nothing here calls the engine. */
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

static void count_cards(const int *cards, int count, int copies[PACK_SIZE]) {
    for (int place = 0; place < count && place < MAX_CARDS; place++) {
        if (cards[place] >= 0 && cards[place] < PACK_SIZE) {
            copies[cards[place]]++;
        }
    }
}

void wrapped_count_dealt(const struct gameState *game, int copies[PACK_SIZE]) {
    count_cards(game->pile, game->pileCount, copies);
    for (int player = 0; player < game->numPlayers; player++) {
        count_cards(game->hand[player], game->handCount[player], copies);
    }
}

static bool pack_is_whole(const void *state, misdeal_text *reason) {
    const struct gameState *game = game_of(state);
    int copies[PACK_SIZE] = {0};
    wrapped_count_dealt(game, copies);
    count_cards(game->stock, game->stockCount, copies);
    for (int card = 0; card < PACK_SIZE; card++) {
        if (copies[card] != 1) {
            return misdeal_refuse(reason, "%s is there %d times", name_of(card), copies[card]);
        }
    }
    int total = game->stockCount + game->pileCount;
    for (int player = 0; player < game->numPlayers; player++) {
        total += game->handCount[player];
    }
    return total == PACK_SIZE || misdeal_refuse(reason, "there are %d cards", total);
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

const misdeal_invariant wrapped_invariants[] = {
    {"pack", pack_is_whole}, {"demands", pile_explains_demands}, {"winner", empty_hand_wins}, {0}};

/* ---- Promises ---- */

static bool is(misdeal_breach *breach, const char *what, int actual, int promised) {
    return actual == promised ||
           misdeal_refuse(breach->reason, "%s should be %d but is %d", what, promised, actual);
}

static bool turn_passes(const misdeal_step *step, int seats, misdeal_breach *breach) {
    const struct gameState *after = game_of(step->after);
    return is(breach, "the seat to move", after->whoseTurn + 1,
              (step->seat - 1 + seats) % after->numPlayers + 1);
}

/* The list comes from the engine, so only a promise can say that it allowed too much. */
static bool card_follows(const misdeal_step *step, misdeal_breach *breach) {
    const struct gameState *before = game_of(step->before);
    const int card = ((const wrapped_move *)step->move)->card - 1;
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

static bool play_has_its_effect(const misdeal_step *step, misdeal_breach *breach) {
    const struct gameState *before = game_of(step->before);
    const struct gameState *after = game_of(step->after);
    const wrapped_move *move = step->move;
    const int card = move->card - 1;
    const int player = step->seat - 1;
    if (card == -1) {
        return true;
    }
    if (top_of_pile(after) != card || after->wish != move->wish - 1) {
        return misdeal_refuse(breach->reason, "the pile does not show the card and its wish");
    }
    if (!is(breach, "the hand's size", after->handCount[player], before->handCount[player] - 1)) {
        return false;
    }
    const int penalty = RANK_OF(card) == SEVEN ? before->penalty + 2 : 0;
    return after->winner == player || (is(breach, "the penalty", after->penalty, penalty) &&
                                       turn_passes(step, RANK_OF(card) == EIGHT ? 2 : 1, breach));
}

static bool draw_takes_what_is_owed(const misdeal_step *step, misdeal_breach *breach) {
    if (((const wrapped_move *)step->move)->card != 0) {
        return true;
    }
    const struct gameState *before = game_of(step->before);
    const struct gameState *after = game_of(step->after);
    if (top_of_pile(after) != top_of_pile(before) || after->wish != before->wish) {
        return misdeal_refuse(breach->reason, "drawing changed what there is to follow");
    }
    const int owed = before->penalty > 0 ? before->penalty : 1;
    const int left = before->stockCount + before->pileCount - 1;
    const int drawn = after->handCount[step->seat - 1] - before->handCount[step->seat - 1];
    return is(breach, "the number drawn", drawn, owed < left ? owed : left) &&
           is(breach, "the penalty", after->penalty, 0) && turn_passes(step, 1, breach);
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
        kept = is(breach, "a score", after->score[player],
                  before->score[player] + (after->winner == player ? held : 0));
    }
    return kept;
}

const misdeal_promise wrapped_promises[] = {{"follows", card_follows},
                                            {"play", play_has_its_effect},
                                            {"draw", draw_takes_what_is_owed},
                                            {"score", winner_scores},
                                            {0}};

/* ---- What a seat cannot know ---- */

void wrapped_redeal(void *state, misdeal_seat viewer, misdeal_stream *random) {
    struct gameState *game = &((wrapped_state *)state)->game;
    /* The stock has room for the whole pack, so the hidden hands are shuffled on top of it. */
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
