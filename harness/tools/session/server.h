/* The child that holds a session's game, and what it and its parent tell each other. */
#ifndef MISDEAL_TOOLS_SESSION_SERVER_H
#define MISDEAL_TOOLS_SESSION_SERVER_H

#include "tools/session/session.h"

enum {
    /* Requests. */
    SESSION_START,    /* deal, and make the trace's moves */
    SESSION_TYPED,    /* the text that a player typed */
    SESSION_DESCRIBE, /* a session_description_request */
    /* From the child, as the game goes. */
    SESSION_OPENING, /* packed, with its options spelled out */
    SESSION_DEALT,   /* the hash at the start */
    SESSION_TRYING,  /* the packed line of a move that is about to be put to the plugin */
    SESSION_MADE,    /* the hash after that move */
    /* One of these ends each answer. */
    SESSION_STANDING,    /* a misdeal_standing: a human is to move, or the game is over */
    SESSION_DESCRIPTION, /* its text */
    SESSION_REFUSED,     /* a misdeal_refusal */
    SESSION_FAULT        /* a misdeal_fault */
};

/* A child is a fork, so a function has the same address there. */
typedef struct session_description_request {
    misdeal_describer *describe;
    max_align_t request[];
} session_description_request;

/* Starts a server for the game of `trace`, as that is now. Returns null if the system refuses. */
misdeal_child *session_server_start(const misdeal_session_settings *settings,
                                    const misdeal_trace *trace, const misdeal_child_settings *child,
                                    misdeal_text *error);

#endif
