/* Dealing a position from options given as text. */
#include "internal/names.h"
#include <misdeal/harness/position.h>

static bool find_option(const misdeal_plugin *plugin, const char *name, uint32_t *index,
                        misdeal_text *error) {
    const misdeal_option *options = plugin->game.options;
    for (*index = 0; *index < plugin->option_count; ++*index) {
        if (core_spells(name, strlen(name), options[*index].name)) {
            return true;
        }
    }
    misdeal_nearest nearest = misdeal_nearest_to(name, strlen(name));
    for (const misdeal_option *option = options; option->name != NULL; option++) {
        misdeal_nearest_offer(&nearest, option->name);
    }
    return misdeal_refuse_unknown(error, "option", &nearest);
}

bool misdeal_deal(const misdeal_plugin *plugin, const misdeal_setup *setup,
                  const misdeal_assignment *options, size_t option_count, void *state,
                  size_t *culprit, misdeal_text *error) {
    const misdeal_game *game = &plugin->game;
    *culprit = option_count;
    if (setup->rules == 0 || setup->rules > game->revision) {
        return misdeal_refuse(error, "there are no rules %u: this build of %s has revision %u",
                              (unsigned)setup->rules, game->name, (unsigned)game->revision);
    }
    const misdeal_assignment *given[MISDEAL_OPTION_MAX] = {0};
    for (*culprit = 0; *culprit < option_count; ++*culprit) {
        uint32_t index = 0;
        if (!find_option(plugin, options[*culprit].name, &index, error)) {
            return false;
        }
        if (given[index] != NULL) {
            return misdeal_refuse(error, "the option '%s' is given twice",
                                  game->options[index].name);
        }
        given[index] = &options[*culprit];
    }
    memset(state, 0, game->state_size);
    for (uint32_t index = 0; index < plugin->option_count; index++) {
        const char *value = given[index] == NULL ? NULL : given[index]->value;
        if (!game->options[index].read(state, value, setup, error)) {
            *culprit = given[index] == NULL ? option_count : (size_t)(given[index] - options);
            return false;
        }
    }
    return game->deal(state, setup, error);
}
