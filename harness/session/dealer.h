/* The dealer: the child that holds a session's game, and what it and its parent tell each other. */
#ifndef MISDEAL_SESSION_DEALER_H
#define MISDEAL_SESSION_DEALER_H

#include "session/sheet_messages.h"

#include <misdeal/harness/session.h>

enum {
    /* From the parent. The child's start counts as a request too. */
    MISDEAL_DEALER_MOVE = MISDEAL_SHEET_MESSAGE_END, /* the text that was typed */
    MISDEAL_DEALER_DESCRIBE,                         /* a misdeal_description_request */
    /* From the child, beside the sheet's own messages. */
    MISDEAL_DEALER_DEALT,    /* the hash at the start */
    MISDEAL_DEALER_TRYING,   /* a note of the move that is about to be put to the plugin */
    MISDEAL_DEALER_REPLAYED, /* the hash after the sheet's next move */
    MISDEAL_DEALER_SETTLED,  /* a misdeal_standing */
    /* One of these ends the answer to each request. */
    MISDEAL_DEALER_DONE,    /* the description, if one was asked for */
    MISDEAL_DEALER_REFUSED, /* a misdeal_refusal */
    MISDEAL_DEALER_FAULT    /* a misdeal_fault */
};

/* A child is a fork, so a function has the same address there. */
typedef struct misdeal_description_request {
    misdeal_describer *describe;
    max_align_t request[];
} misdeal_description_request;

typedef struct misdeal_dealer {
    const misdeal_seating *seating;
    misdeal_table *table;
    misdeal_seat last_human;
    misdeal_past_move recent[MISDEAL_RECENT_MAX]; /* oldest first; each owns its events */
    size_t recent_count;
    misdeal_refusal refusal;
    misdeal_fault fault;
} misdeal_dealer;

/* In a child: starts the sheet's game, and answers requests until there are no more. */
void misdeal_dealer_serve(const misdeal_session_settings *settings,
                          const misdeal_scoresheet *sheet);

/* Makes a valid move and tells the parent. Returns false after a fault. */
bool misdeal_dealer_play(misdeal_dealer *dealer, misdeal_seat seat, const void *move,
                         bool automatic);

/* Has the bot of the seat to move choose. Returns false after a fault. */
bool misdeal_dealer_ask_bot(misdeal_dealer *dealer, misdeal_move *move);

/* Makes the move, or the moves, that a player typed. */
misdeal_outcome misdeal_dealer_take_typed(misdeal_dealer *dealer, const char *typed);

#endif
