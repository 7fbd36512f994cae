/* The games that a server has open, and their plugins. */
#ifndef MISDEAL_MCP_GAMES_H
#define MISDEAL_MCP_GAMES_H

#include "front/mcp/server.h"
#include "tools/session/session.h"

enum { MCP_GAME_ID_MAX = 64 };

typedef struct mcp_game {
    char id[MCP_GAME_ID_MAX + 1];
    const misdeal_plugin *plugin;
    misdeal_session *session;
    bool has_secret_seed; /* its trace would give the cards of a bot away */
} mcp_game;

typedef struct mcp_loaded_plugin {
    char name[MISDEAL_GAME_NAME_MAX];
    misdeal_plugin *plugin;
} mcp_loaded_plugin;

/* With its settings, all zero has no game. */
typedef struct mcp_games {
    mcp_settings settings;
    mcp_game open[MCP_GAME_MAX]; /* oldest first */
    size_t count;
    uint64_t ids_made;
    mcp_loaded_plugin *plugins;
    size_t plugin_count, plugin_capacity;
} mcp_games;

/* Returns the installed plugin called `name`, loading it if need be. A path is refused. */
const misdeal_plugin *mcp_games_plugin(mcp_games *games, const char *name, misdeal_text *error);

/* Returns the game called `id`, or for a null `id` the newest; or null if there is none. */
mcp_game *mcp_games_find(mcp_games *games, const char *id);

/* Adds a game, for which there must be room, and takes over its session. A null `id` is made up. */
mcp_game *mcp_games_add(mcp_games *games, const char *id, const misdeal_plugin *plugin,
                        misdeal_session *session);

/* Ends a game and forgets it. */
void mcp_games_remove(mcp_games *games, mcp_game *game);

/* Ends every game and closes every plugin. */
void mcp_games_clear(mcp_games *games);

#endif
