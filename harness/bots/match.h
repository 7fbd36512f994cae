/* What recording and simulating share: bots at a table, in a child. */
#ifndef MISDEAL_BOTS_MATCH_H
#define MISDEAL_BOTS_MATCH_H

#include "shared/moving.h"

#include <misdeal/harness/bots.h>

/* The kind of the child's messages that are the caller's own. */
enum { MISDEAL_MATCH_OUTPUT };

/* A game between the match's bots. */
typedef struct misdeal_bot_game {
    const misdeal_match *match;
    misdeal_table *table;
    misdeal_stream streams[MISDEAL_SEAT_MAX + 1];  /* by seat */
    const misdeal_bot *bots[MISDEAL_SEAT_MAX + 1]; /* by seat */
    misdeal_seat seat;                             /* of the last move */
    misdeal_move *move;                            /* the last, in the journal */
    misdeal_fault *fault;                          /* has no law if the opening could not be used */
    bool failed;
} misdeal_bot_game;

/* Deals `opening`, which must outlast the game. Returns false if the game has failed. */
bool misdeal_bot_game_open(misdeal_bot_game *game, const misdeal_opening *opening);

/* Makes one move. Returns false if the game is over, is at its limit, or has failed. */
bool misdeal_bot_game_step(misdeal_bot_game *game);

/* Makes moves until misdeal_bot_game_step would return false. */
void misdeal_bot_game_finish(misdeal_bot_game *game);

/* Runs `play` in a child, and `receive` here for each of its MISDEAL_MATCH_OUTPUT messages. */
misdeal_status misdeal_match_run(const misdeal_match *match,
                                 void (*play)(misdeal_bot_game *game, void *context),
                                 void (*receive)(const misdeal_message *message, void *context),
                                 void *context, misdeal_fault *fault);

/* choose.c: as misdeal_choose_for_seat, for the bot `random`. */
bool misdeal_choose_at_random(misdeal_table *table, misdeal_seat seat, misdeal_stream *random,
                              misdeal_move *move, misdeal_fault *fault);

/* choose.c: sets the fault of a bot whose move is refused, and returns false. */
bool misdeal_blame_bot(misdeal_table *table, const misdeal_bot *bot, misdeal_seat seat,
                       const misdeal_move *move, misdeal_fault *fault);

/* As misdeal_table_choose, where `seat` is known to be the one to move, or 0 for none. */
static inline bool misdeal_choose_for_seat(misdeal_table *table, misdeal_seat seat,
                                           const misdeal_bot *bot, misdeal_stream *random,
                                           misdeal_move *move, misdeal_fault *fault) {
    if (bot == NULL || seat == 0) {
        return misdeal_choose_at_random(table, seat, random, move, fault);
    }
    memset(move->bytes, 0, table->plugin->game.move_size);
    misdeal_beat("bot");
    bot->choose(table->state, random, move->bytes);
    return table_validate(table, seat, move->bytes, NULL) ||
           misdeal_blame_bot(table, bot, seat, move, fault);
}

#endif
