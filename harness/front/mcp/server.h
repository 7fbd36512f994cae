/* The MCP server: one JSON-RPC message in, one out. docs/mcp.md has the tools. */
#ifndef MISDEAL_MCP_SERVER_H
#define MISDEAL_MCP_SERVER_H

#include "base/fault.h"

enum { MCP_LINE_MAX = 4 << 20, MCP_DEPTH_MAX = 64, MCP_BATCH_MAX = 1000, MCP_GAME_MAX = 256 };

typedef struct mcp_server mcp_server;

typedef struct mcp_settings {
    const char *default_game; /* a plugin's name; must outlive the server */
    double timeout;
    bool allows_traces; /* game_trace withholds none */
} mcp_settings;

/* Returns a server with no game open. */
mcp_server *mcp_server_new(const mcp_settings *settings);

/* Ends every game. */
void mcp_server_free(mcp_server *server);

/* Deals with one message or batch, which may be any bytes. Returns the reply, to free(), as one
 * line without its line feed; or null if none is due. Beyond MCP_LINE_MAX, only `length` is looked
 * at. */
char *mcp_server_answer(mcp_server *server, const char *bytes, size_t length);

/* Answers each line of `input`, until it ends or either stream fails. */
void mcp_server_run(mcp_server *server, FILE *input, FILE *output);

#endif
