/* Mau-Mau, for two to four players with two packs of 32 cards.
 *
 * Play a card of the same suit or rank as the top of the pile, or draw. An 8 skips the next player.
 * A 7 makes the next player draw two, or pass the penalty on with another 7. A Jack goes on any
 * card but a Jack, and names the suit to follow. A King takes its twin from the hand along with it.
 * A Queen passes one of the other cards, picked blindly, to the next player. The Ace of Spades
 * makes the rival with the fewest cards draw one. Whoever runs out of cards scores the other hands.
 *
 * This engine is written in an old style on purpose, and knows nothing of misdeal. */
#ifndef MAUMAU_H
#define MAUMAU_H

#define MAX_PLAYERS 4
#define MAX_CARDS 500
#define PACK_SIZE 32
#define PACKS 2
#define HAND_SIZE 5
#define LOG_LINES 220
#define LOG_WIDTH 64

enum SUIT { CLUBS, SPADES, HEARTS, DIAMONDS };
enum RANK { SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE };

/* Cards and players are numbered from 0. */
#define SUIT_OF(card) ((card) / 8)
#define RANK_OF(card) ((card) % 8)

struct gameState {
    int numPlayers;
    int whoseTurn;
    int winner;  /* -1 until the end */
    int wish;    /* the suit that a Jack named, or -1 */
    int penalty; /* cards to draw for the 7s just played */
    int score[MAX_PLAYERS];
    int hand[MAX_PLAYERS][MAX_CARDS];
    int handCount[MAX_PLAYERS];
    int stock[MAX_CARDS]; /* the top is last */
    int stockCount;
    int pile[MAX_CARDS];
    int pileCount;
    char log[LOG_LINES][LOG_WIDTH]; /* the latest turns, in a ring */
    int logCount;
};

/* Each function returns 0, or -1 if it is against the rules. Set rngSeed before dealing. */
int newGame(int numPlayers, struct gameState *state);

/* `wish` is a suit for a Jack, and otherwise -1. */
int playCard(int handPos, int wish, struct gameState *state);

/* Takes one card, or the penalty, and ends the turn. */
int drawCards(struct gameState *state);

int saveLog(const char *fileName, struct gameState *state);

#endif
