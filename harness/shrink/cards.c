/* Making do with fewer different cards: one that plays no part gives way to one that is there
 * anyway, so that `gain_card Thief` no longer needs a Thief in the kingdom. */
#include "shrink/shrinker.h"

#include <stdlib.h>

/* A script with more different cards than this has a whole pack, in which each is needed. */
enum { DIFFERENT_CARDS_MAX = 12 };

typedef struct card_set {
    misdeal_card_id cards[DIFFERENT_CARDS_MAX + 1];
    size_t count;
} card_set;

misdeal_card_id shrink_next_card(const misdeal_plugin *plugin, const char **cursor,
                                 const char **name) {
    while (**cursor != '\0') {
        *name = misdeal_skip_spaces(*cursor);
        const misdeal_card_id card = misdeal_take_card(cursor, plugin->game.cards);
        if (card != 0) {
            return card;
        }
        do {
            ++*cursor;
        } while (misdeal_is_word_character((*cursor)[-1]) && **cursor != '\0');
    }
    return 0;
}

static void add_card(card_set *set, misdeal_card_id card) {
    for (size_t index = 0; index < set->count; index++) {
        if (set->cards[index] == card) {
            return;
        }
    }
    if (set->count <= DIFFERENT_CARDS_MAX) {
        set->cards[set->count++] = card;
    }
}

static void add_cards_of(card_set *set, const misdeal_plugin *plugin,
                         const misdeal_assignments *lines) {
    for (size_t index = 0; index < lines->count; index++) {
        const char *cursor = lines->items[index].value;
        const char *name = NULL;
        for (misdeal_card_id card; (card = shrink_next_card(plugin, &cursor, &name)) != 0;) {
            add_card(set, card);
        }
    }
}

/* Returns `text` with the name of `wanted` for that of `unwanted`, to free(). */
static char *rename_card(const misdeal_plugin *plugin, const char *text, misdeal_card_id unwanted,
                         misdeal_card_id wanted) {
    char *renamed = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&renamed, &length);
    const char *cursor = text;
    const char *name = NULL;
    for (misdeal_card_id card; (card = shrink_next_card(plugin, &cursor, &name)) != 0;) {
        if (card == unwanted) {
            fprintf(stream, "%.*s%s", (int)(name - text), text, misdeal_card_name(plugin, wanted));
            text = cursor;
        }
    }
    fputs(text, stream);
    fclose(stream);
    return renamed;
}

static bool propose_swap(shrinker *shrinking, misdeal_card_id unwanted, misdeal_card_id wanted) {
    const misdeal_plugin *plugin = shrinking->settings->plugin;
    shrink_script candidate = shrink_script_copy(&shrinking->best);
    misdeal_assignments *moves = &candidate.moves;
    misdeal_assignments *sets = &candidate.opening.sets;
    misdeal_assignments *options = &candidate.opening.options;
    for (size_t index = 0; index < moves->count; index++) {
        shrink_lines_replace(moves, index,
                             rename_card(plugin, moves->items[index].value, unwanted, wanted));
    }
    for (size_t index = 0; index < sets->count; index++) {
        char *renamed = rename_card(plugin, sets->items[index].value, unwanted, wanted);
        shrink_lines_replace(sets, index, shrink_list_without(renamed, 0, 0));
        free(renamed);
    }
    for (size_t index = 0; index < options->count; index++) {
        shrink_lines_replace(options, index,
                             shrink_list_without_item(options->items[index].value,
                                                      misdeal_card_name(plugin, unwanted)));
    }
    return shrink_propose(shrinking, &candidate);
}

bool shrink_cards(shrinker *shrinking) {
    const misdeal_plugin *plugin = shrinking->settings->plugin;
    /* A tester's check may well be about the very card. */
    if (plugin->card_count == 0 || shrinking->target.check != NULL) {
        return false;
    }
    card_set used = {0};
    add_cards_of(&used, plugin, &shrinking->best.moves);
    add_cards_of(&used, plugin, &shrinking->best.opening.sets);
    const size_t used_count = used.count;
    /* A game's first card tends to be its plainest. */
    add_card(&used, 1);
    for (size_t unwanted = 0; used_count <= DIFFERENT_CARDS_MAX && unwanted < used_count;
         unwanted++) {
        for (size_t wanted = used.count; wanted-- > 0;) {
            if (wanted != unwanted &&
                propose_swap(shrinking, used.cards[unwanted], used.cards[wanted])) {
                return true;
            }
        }
    }
    return false;
}
