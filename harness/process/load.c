/* Loading a plugin by name or by path. Loading runs its constructors and follows the pointers of
 * its table, either of which can crash. */
#include "shared/load.h"

#include <misdeal/harness/games.h>
#include <unistd.h>

static bool waivers_are_laws(const misdeal_plugin *plugin, misdeal_text *error) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text cause = MISDEAL_TEXT(buffer);
    misdeal_law_set laws = 0;
    for (const char *const *name = plugin->game.waived_laws; *name != NULL; name++) {
        if (!misdeal_law_set_add(&laws, *name, &cause)) {
            return misdeal_refuse(error, "%s: malformed table: waived_laws: %s", plugin->file,
                                  buffer);
        }
    }
    return true;
}

misdeal_plugin *misdeal_plugin_load_here(const char *game, misdeal_text *error) {
    char name[MISDEAL_FILE_PATH_MAX];
    size_t length = 0;
    for (; game[length] != '\0' && length + 1 < sizeof name; length++) {
        name[length] = misdeal_lower(game[length]);
    }
    name[length] = '\0';

    char found[MISDEAL_FILE_PATH_MAX];
    misdeal_text file = MISDEAL_TEXT(found);
    const bool named = misdeal_is_game_name(name);
    if (named && !misdeal_plugin_find(name, &file, error)) {
        return NULL;
    }
    misdeal_beat("load");
    misdeal_plugin *plugin = misdeal_plugin_open(named ? found : game, error);
    if (plugin != NULL && !waivers_are_laws(plugin, error)) {
        misdeal_plugin_close(plugin);
        return NULL;
    }
    return plugin;
}

static void try_loading(void *game) {
    misdeal_plugin_close(misdeal_plugin_load_here(*(const char **)game, NULL));
}

misdeal_plugin *misdeal_plugin_load(const char *game, misdeal_text *error) {
    static const misdeal_child_settings settings = {.quiet = true, .hasty = true};
    misdeal_fault fault;
    if (misdeal_isolate(try_loading, NULL, &game, &settings, &fault) !=
        MISDEAL_ISOLATION_FINISHED) {
        misdeal_refuse(error, "cannot load %s: %s", game, fault.message);
        return NULL;
    }
    /* Whatever its constructors print is no result of ours. */
    fflush(stdout);
    const int results = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    misdeal_plugin *plugin = misdeal_plugin_load_here(game, error);
    fflush(stdout);
    dup2(results, STDOUT_FILENO);
    close(results);
    return plugin;
}
