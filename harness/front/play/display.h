/* What the player is shown. These run in the game's child, and call the plugin. */
#ifndef MISDEAL_PLAY_DISPLAY_H
#define MISDEAL_PLAY_DISPLAY_H

#include "tools/session/session.h"

typedef struct play_page_request {
    uint64_t page;
    bool with_position; /* first, the moves since the seat's last, and its view in brief */
    bool as_commands;   /* in place of labels */
} play_page_request;

/* Writes the prompt and the numbered options that a play_page_request asks for. */
misdeal_describer play_write_page;

/* Writes the seat's whole view. Takes no request. */
misdeal_describer play_write_view;

/* Writes the legal moves, one a line, if they are few enough to complete from. Takes no request. */
misdeal_describer play_write_completions;

#endif
