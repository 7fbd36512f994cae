/* A flag that contradicts a trace's header is refused. Were either one ignored, the verdict would
 * be about another game than the user has in mind. */
#include "replay/replayer.h"
#include "run/options.h"

#include <inttypes.h>

/* Options are compared by what they deal, since a value has many spellings and may be left out. */
static bool deals_alike_with(const misdeal_plugin *plugin, const misdeal_opening *opening,
                             const misdeal_assignment *option) {
    misdeal_opening as_written = {0};
    misdeal_opening changed = {0};
    misdeal_opening_copy(&as_written, opening);
    misdeal_opening_copy(&changed, opening);
    for (size_t index = changed.options.count; index-- > 0;) {
        if (strcasecmp(changed.options.items[index].name, option->name) == 0) {
            misdeal_assignments_remove(&changed.options, index);
        }
    }
    misdeal_assignments_add(&changed.options, option->name, option->value, 0);
    misdeal_opening_spell_out(&as_written, plugin);
    misdeal_opening_spell_out(&changed, plugin);
    const bool alike = misdeal_same_options(&as_written, &changed);
    misdeal_opening_clear(&as_written);
    misdeal_opening_clear(&changed);
    return alike;
}

bool misdeal_header_agrees(const misdeal_plugin *plugin, const misdeal_opening *opening,
                           const misdeal_opening *flags, misdeal_input_error *error) {
    if (flags == NULL || flags->yields_to_header) {
        return true;
    }
    error->line = opening->first_line;
    misdeal_text message = MISDEAL_TEXT(error->message);
    const uint32_t rules = misdeal_opening_setup(opening, plugin).rules;
    if (flags->game[0] != '\0' && strcmp(flags->game, plugin->game.name) != 0 &&
        strcmp(flags->game, opening->game) != 0) {
        return misdeal_refuse(&message, "--game is %s, but this trace is of %s", flags->game,
                              opening->game);
    }
    if (!flags->lacks_seed && flags->seed != opening->seed) {
        return misdeal_refuse(&message, "--seed is %" PRIu64 ", but this trace has seed %" PRIu64,
                              flags->seed, opening->seed);
    }
    if (flags->rules != 0 && flags->rules != rules) {
        return misdeal_refuse(&message, "--rules is %" PRIu32 ", but this trace has rules %" PRIu32,
                              flags->rules, rules);
    }
    for (size_t index = 0; index < flags->options.count; index++) {
        if (!deals_alike_with(plugin, opening, &flags->options.items[index])) {
            return misdeal_refuse(&message,
                                  "--option %s differs from what this trace's header deals",
                                  flags->options.items[index].name);
        }
    }
    return true;
}
