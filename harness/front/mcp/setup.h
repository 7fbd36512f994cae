/* What the arguments of a new game ask for. */
#ifndef MISDEAL_MCP_SETUP_H
#define MISDEAL_MCP_SETUP_H

#include "front/mcp/tools.h"

/* What to suggest when a game cannot be set up. */
#define MCP_SEE_GAMES "The command \"list\" names the games, with their options and bots."

typedef struct mcp_setup {
    misdeal_session_settings settings;
    misdeal_trace start;
    bool has_secret_seed; /* as in mcp_game */
} mcp_setup;

/* Fills in a zeroed setup, or fails the call. Either way the start is the caller's to clear. */
bool mcp_setup_read(mcp_setup *setup, mcp_call *call);

#endif
