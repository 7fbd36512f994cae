/* Fitting an opening to a plugin: its setup, its options in full, and a jump to a position. */
#include "run/options.h"
#include "process/red_zones.h"

#include <stdlib.h>

misdeal_setup misdeal_opening_setup(const misdeal_opening *opening, const misdeal_plugin *plugin) {
    return (misdeal_setup){.seed = opening->seed,
                           .rules = opening->rules != 0 ? opening->rules : plugin->game.revision,
                           .wanted_seats = opening->wishes.seats,
                           .wanted_cards = opening->wishes.cards,
                           .wanted_card_count = opening->wishes.card_count};
}

/* A value from a file may have several lines, and a trace has one for it. Accepts null. */
static void repeat_on_one_line(const char *value, misdeal_text *text) {
    misdeal_text_add(text, value != NULL ? value : "");
    for (char *end = strchr(text->bytes, '\n'); end != NULL; end = strchr(end, '\n')) {
        *end = ' ';
    }
}

static misdeal_assignments options_of(const misdeal_plugin *plugin, const void *dealt,
                                      const misdeal_assignments *given) {
    misdeal_assignments options = {0};
    char *buffer = misdeal_allocate(MISDEAL_VALUE_TEXT_MAX, 1);
    for (const misdeal_option *option = plugin->game.options; option->name != NULL; option++) {
        misdeal_text written = misdeal_text_over(buffer, MISDEAL_VALUE_TEXT_MAX);
        if (option->write != NULL) {
            misdeal_call_write_option(option, dealt, &written);
        } else {
            repeat_on_one_line(misdeal_assignments_find(given, option->name), &written);
        }
        if (written.length > 0) {
            misdeal_assignments_add(&options, option->name, buffer, 0);
        }
    }
    free(buffer);
    return options;
}

void misdeal_opening_spell_out(misdeal_opening *opening, const misdeal_plugin *plugin) {
    const misdeal_setup setup = misdeal_opening_setup(opening, plugin);
    snprintf(opening->game, sizeof opening->game, "%s", plugin->game.name);
    opening->rules = setup.rules;
    /* An engine does not tell what its defaults are. It is sent `;` between a value's lines. */
    if (plugin->engine != NULL) {
        for (size_t index = 0; index < opening->options.count; index++) {
            for (char *end; (end = strchr(opening->options.items[index].value, '\n')) != NULL;) {
                *end = ';';
            }
        }
        opening->wishes = (misdeal_wishes){0};
        return;
    }

    void *dealt = misdeal_state_new(plugin);
    size_t culprit = 0;
    if (misdeal_deal(plugin, &setup, opening->options.items, opening->options.count, dealt,
                     &culprit, NULL)) {
        const misdeal_assignments options = options_of(plugin, dealt, &opening->options);
        misdeal_assignments_clear(&opening->options);
        opening->options = options;
        opening->wishes = (misdeal_wishes){0};
    }
    misdeal_state_free(dealt);
}

bool misdeal_same_options(const misdeal_opening *left, const misdeal_opening *right) {
    bool same = left->options.count == right->options.count;
    for (size_t index = 0; same && index < left->options.count; index++) {
        const misdeal_assignment *option = &left->options.items[index];
        const char *value = misdeal_assignments_find(&right->options, option->name);
        same = value != NULL && strcmp(value, option->value) == 0;
    }
    return same;
}

uint32_t misdeal_next_revision(uint32_t rules, uint32_t last) {
    enum { COUNTED_MAX = 256 };
    if (rules >= last) {
        return 0;
    }
    return rules < COUNTED_MAX ? rules + 1 : last;
}

static void add_set(const misdeal_assignment *set, void *sets) {
    misdeal_assignments_add(sets, set->name, set->value, 0);
}

void misdeal_opening_jump_to(misdeal_opening *opening, const misdeal_plugin *plugin,
                             const void *state) {
    misdeal_assignments_clear(&opening->sets);
    opening->exact = true;
    misdeal_beat("fields");
    misdeal_describe(plugin, state, add_set, &opening->sets);
}
