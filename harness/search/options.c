/* Drawing the options of a game. */
#include "run/options.h"
#include "search/chance.h"
#include "search/fuzz.h"

/* The options that a user sets are most often the defaults, so these get their share of games. */
enum { DEFAULT_ONE_IN = 8 };

void misdeal_draw_options(const misdeal_plugin *plugin, misdeal_stream *random,
                          misdeal_opening *opening) {
    const misdeal_setup setup = misdeal_opening_setup(opening, plugin);
    for (uint32_t index = 0; index < plugin->option_count; index++) {
        const misdeal_option *option = &plugin->game.options[index];
        if (option->draw == NULL ||
            misdeal_assignments_find(&opening->options, option->name) != NULL ||
            misdeal_one_in(random, DEFAULT_ONE_IN)) {
            continue;
        }
        char bytes[MISDEAL_TRACE_LINE_MAX];
        misdeal_text value = MISDEAL_TEXT(bytes);
        misdeal_beat("draw");
        option->draw(random, &setup, &value);
        if (value.length > 0) {
            misdeal_assignments_add(&opening->options, option->name, value.bytes, 0);
        }
    }
}
