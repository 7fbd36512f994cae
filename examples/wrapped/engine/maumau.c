#include "maumau.h"
#include "rng.h"

#include <stdio.h>
#include <string.h>

static const int points[] = {7, 8, 9, 10, 20, 3, 4, 11};

static void logTurn(const char *what, int number, struct gameState *state) {
    snprintf(state->log[state->logCount++ % LOG_LINES], LOG_WIDTH, "player %d %s %d",
             state->whoseTurn, what, number);
}

static void shuffleStock(struct gameState *state) {
    int i, j, card;
    for (i = state->stockCount - 1; i > 0; i--) {
        j = rngBelow(i + 1);
        card = state->stock[i];
        state->stock[i] = state->stock[j];
        state->stock[j] = card;
    }
}

/* All of the pile but its top card becomes the new stock. */
static void turnPileOver(struct gameState *state) {
    int i;
    for (i = 0; i < state->pileCount - 1; i++) {
        state->stock[state->stockCount++] = state->pile[i];
    }
    state->pile[0] = state->pile[state->pileCount - 1];
    state->pileCount = 1;
    shuffleStock(state);
}

static void takeCard(int player, struct gameState *state) {
    if (state->stockCount == 0) {
        turnPileOver(state);
    }
    if (state->stockCount > 0) {
        state->hand[player][state->handCount[player]++] = state->stock[--state->stockCount];
    }
}

static void removeCard(int player, int handPos, struct gameState *state) {
    int i;
    state->handCount[player]--;
    for (i = handPos; i < state->handCount[player]; i++) {
        state->hand[player][i] = state->hand[player][i + 1];
    }
}

static int findTwin(int player, int handPos, struct gameState *state) {
    int i;
    for (i = 0; i < state->handCount[player]; i++) {
        if (i != handPos && state->hand[player][i] == state->hand[player][handPos]) {
            return i;
        }
    }
    return -1;
}

static void layCard(int player, int handPos, struct gameState *state) {
    int card = state->hand[player][handPos];
    int twinPos = RANK_OF(card) == KING ? findTwin(player, handPos, state) : -1;
    state->pile[state->pileCount++] = card;
    removeCard(player, handPos, state);
    if (twinPos != -1) {
        state->pile[state->pileCount++] = card;
        removeCard(player, twinPos > handPos ? twinPos - 1 : twinPos, state);
    }
}

static void passCard(int player, struct gameState *state) {
    int next = (player + 1) % state->numPlayers;
    int handPos = rngBelow(state->handCount[player]);
    state->hand[next][state->handCount[next]++] = state->hand[player][handPos];
    removeCard(player, handPos, state);
}

/* Of rivals with as few cards, the first in turn. */
static int findLeader(int player, struct gameState *state) {
    int leader = (player + 1) % state->numPlayers;
    int other;
    for (other = leader; other != player; other = (other + 1) % state->numPlayers) {
        logTurn("counts the cards of", other, state);
        if (state->handCount[other] < state->handCount[leader]) {
            leader = other;
        }
    }
    return leader;
}

static void nextPlayer(struct gameState *state) {
    state->whoseTurn = (state->whoseTurn + 1) % state->numPlayers;
}

static void endGame(struct gameState *state) {
    int player, i;
    state->winner = state->whoseTurn;
    state->whoseTurn = -1;
    for (player = 0; player < state->numPlayers; player++) {
        for (i = 0; i < state->handCount[player]; i++) {
            state->score[state->winner] += points[RANK_OF(state->hand[player][i])];
        }
    }
}

static int fits(int card, struct gameState *state) {
    int top = state->pile[state->pileCount - 1];
    if (state->penalty > 0) {
        return RANK_OF(card) == SEVEN;
    }
    if (RANK_OF(card) == JACK) {
        return RANK_OF(top) != JACK;
    }
    if (state->wish != -1) {
        return SUIT_OF(card) == state->wish;
    }
    return SUIT_OF(card) == SUIT_OF(top) || RANK_OF(card) == RANK_OF(top);
}

int newGame(int numPlayers, struct gameState *state) {
    int i;
    if (numPlayers < 2 || numPlayers > MAX_PLAYERS) {
        return -1;
    }
    memset(state, 0, sizeof(struct gameState));
    state->numPlayers = numPlayers;
    state->winner = -1;
    state->wish = -1;
    for (i = 0; i < PACKS * PACK_SIZE; i++) {
        state->stock[state->stockCount++] = i % PACK_SIZE;
    }
    shuffleStock(state);
    for (i = 0; i < numPlayers * HAND_SIZE; i++) {
        takeCard(i % numPlayers, state);
    }
    /* The card turned up has no effect. */
    state->pile[state->pileCount++] = state->stock[--state->stockCount];
    return 0;
}

int playCard(int handPos, int wish, struct gameState *state) {
    int player = state->whoseTurn;
    int card;
    if (state->winner != -1 || handPos < 0 || handPos >= state->handCount[player]) {
        return -1;
    }
    card = state->hand[player][handPos];
    logTurn("tries card", card, state);
    if (!fits(card, state) || (RANK_OF(card) == JACK) != (wish >= CLUBS && wish <= DIAMONDS)) {
        return -1;
    }
    layCard(player, handPos, state);
    state->wish = wish;
    if (RANK_OF(card) == QUEEN && state->handCount[player] > 0) {
        passCard(player, state);
    }
    if (state->handCount[player] == 0) {
        endGame(state);
        return 0;
    }
    if (RANK_OF(card) == SEVEN) {
        state->penalty += 2;
    }
    if (RANK_OF(card) == ACE && SUIT_OF(card) == SPADES) {
        takeCard(findLeader(player, state), state);
    }
    if (RANK_OF(card) == EIGHT) {
        nextPlayer(state);
    }
    nextPlayer(state);
    return 0;
}

int drawCards(struct gameState *state) {
    int count = state->penalty > 0 ? state->penalty : 1;
    if (state->winner != -1) {
        return -1;
    }
    logTurn("draws", count, state);
    while (count-- > 0) {
        takeCard(state->whoseTurn, state);
    }
    state->penalty = 0;
    nextPlayer(state);
    return 0;
}

int saveLog(const char *fileName, struct gameState *state) {
    FILE *file = fopen(fileName, "w");
    int i = state->logCount > LOG_LINES ? state->logCount - LOG_LINES : 0;
    if (file == NULL) {
        return -1;
    }
    for (; i < state->logCount; i++) {
        fprintf(file, "%s\n", state->log[i % LOG_LINES]);
    }
    return fclose(file) == 0 ? 0 : -1;
}
