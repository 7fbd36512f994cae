/* Openings and their lists of assignments. */
#include <misdeal/harness/opening.h>
#include <misdeal/harness/process.h>
#include <misdeal/harness/table.h>
#include <stdlib.h>

void misdeal_assignments_add(misdeal_assignments *list, const char *name, const char *value,
                             uint64_t line) {
    size_t line_capacity = list->capacity;
    list->lines = misdeal_make_room(list->lines, list->count, &line_capacity, sizeof *list->lines);
    list->items = misdeal_make_room(list->items, list->count, &list->capacity, sizeof *list->items);
    list->lines[list->count] = line;
    list->items[list->count++] =
        (misdeal_assignment){misdeal_copy_string(name), misdeal_copy_string(value)};
}

void misdeal_assignments_remove(misdeal_assignments *list, size_t index) {
    free((void *)list->items[index].name);
    free((void *)list->items[index].value);
    const size_t following = --list->count - index;
    memmove(list->items + index, list->items + index + 1, following * sizeof *list->items);
    memmove(list->lines + index, list->lines + index + 1, following * sizeof *list->lines);
}

void misdeal_assignments_clear(misdeal_assignments *list) {
    while (list->count > 0) {
        misdeal_assignments_remove(list, list->count - 1);
    }
    free(list->items);
    free(list->lines);
    *list = (misdeal_assignments){0};
}

static misdeal_assignments copy_of(const misdeal_assignments *list) {
    misdeal_assignments copy = {0};
    for (size_t index = 0; index < list->count; index++) {
        misdeal_assignments_add(&copy, list->items[index].name, list->items[index].value,
                                list->lines[index]);
    }
    return copy;
}

void misdeal_wishes_add_card(misdeal_wishes *wishes, misdeal_card_id card) {
    for (uint32_t index = 0; index < wishes->card_count; index++) {
        if (wishes->cards[index] == card) {
            return;
        }
    }
    if (card != 0 && wishes->card_count < MISDEAL_WANTED_CARD_MAX) {
        wishes->cards[wishes->card_count++] = card;
    }
}

void misdeal_opening_clear(misdeal_opening *opening) {
    misdeal_assignments_clear(&opening->options);
    misdeal_assignments_clear(&opening->sets);
    *opening = (misdeal_opening){0};
}

void misdeal_opening_copy(misdeal_opening *copy, const misdeal_opening *original) {
    misdeal_opening fresh = *original;
    fresh.options = copy_of(&original->options);
    fresh.sets = copy_of(&original->sets);
    misdeal_opening_clear(copy);
    *copy = fresh;
}

const char *misdeal_assignments_find(const misdeal_assignments *list, const char *name) {
    for (size_t index = 0; index < list->count; index++) {
        if (strcasecmp(list->items[index].name, name) == 0) {
            return list->items[index].value;
        }
    }
    return NULL;
}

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
            misdeal_beat("write");
            option->write(dealt, &written);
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

    void *dealt = misdeal_state_new(plugin);
    size_t culprit = 0;
    misdeal_beat("deal");
    if (misdeal_deal(plugin, &setup, opening->options.items, opening->options.count, dealt,
                     &culprit, NULL)) {
        const misdeal_assignments options = options_of(plugin, dealt, &opening->options);
        misdeal_assignments_clear(&opening->options);
        opening->options = options;
        opening->wishes = (misdeal_wishes){0};
    }
    misdeal_state_free(plugin, dealt);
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
