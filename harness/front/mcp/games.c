/* The games that a server has open, and their plugins. */
#include "front/mcp/games.h"

#include <inttypes.h>
#include <stdlib.h>

const misdeal_plugin *mcp_games_plugin(mcp_games *games, const char *name, misdeal_text *error) {
    mcp_loaded_plugin loaded = {0};
    for (size_t index = 0; name[index] != '\0' && index + 1 < sizeof loaded.name; index++) {
        loaded.name[index] = misdeal_lower(name[index]);
    }
    if (strlen(name) >= sizeof loaded.name || !misdeal_is_game_name(loaded.name)) {
        misdeal_refuse(error, "a game is named with a-z 0-9 _ -, never by a path; not '%.80s'",
                       name);
        return NULL;
    }
    for (size_t index = 0; index < games->plugin_count; index++) {
        if (strcmp(games->plugins[index].name, loaded.name) == 0) {
            return games->plugins[index].plugin;
        }
    }
    loaded.plugin = misdeal_plugin_load(loaded.name, error);
    if (loaded.plugin != NULL) {
        games->plugins = misdeal_make_room(games->plugins, games->plugin_count,
                                           &games->plugin_capacity, sizeof loaded);
        games->plugins[games->plugin_count++] = loaded;
    }
    return loaded.plugin;
}

mcp_game *mcp_games_find(mcp_games *games, const char *id) {
    for (size_t index = games->count; index-- > 0;) {
        if (id == NULL || strcmp(games->open[index].id, id) == 0) {
            return &games->open[index];
        }
    }
    return NULL;
}

mcp_game *mcp_games_add(mcp_games *games, const char *id, const misdeal_plugin *plugin,
                        misdeal_session *session) {
    mcp_game game = {.plugin = plugin, .session = session};
    if (id != NULL) {
        snprintf(game.id, sizeof game.id, "%s", id);
    } else {
        do {
            snprintf(game.id, sizeof game.id, "game-%" PRIu64, ++games->ids_made);
        } while (mcp_games_find(games, game.id) != NULL);
    }
    games->open[games->count] = game;
    return &games->open[games->count++];
}

void mcp_games_remove(mcp_games *games, mcp_game *game) {
    misdeal_session_free(game->session);
    const size_t following = --games->count - (size_t)(game - games->open);
    memmove(game, game + 1, following * sizeof *game);
}

void mcp_games_clear(mcp_games *games) {
    while (games->count > 0) {
        mcp_games_remove(games, &games->open[games->count - 1]);
    }
    while (games->plugin_count > 0) {
        misdeal_plugin_close(games->plugins[--games->plugin_count].plugin);
    }
    free(games->plugins);
    games->plugins = NULL;
    games->plugin_capacity = 0;
}
