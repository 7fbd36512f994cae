/* Making do with fewer cards in the options: one that is only there to be picked gives way to one
 * that every game has, so that `gain_card Thief` no longer needs a Thief in the kingdom. */
#include "shrink/shrinker.h"

#include <stdlib.h>

/* An option with more items than this is a whole pack, in which each card is needed. */
enum { OPTION_ITEMS_MAX = 8, STAND_INS_MAX = 64 };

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

static bool replace_card(shrinker *shrinking, const char *option, misdeal_card_id unwanted) {
    const misdeal_plugin *plugin = shrinking->settings->plugin;
    for (uint32_t card = 1; card <= plugin->card_count && card <= STAND_INS_MAX; card++) {
        if (strstr(option, misdeal_card_name(plugin, (misdeal_card_id)card)) == NULL &&
            propose_swap(shrinking, unwanted, (misdeal_card_id)card)) {
            return true;
        }
    }
    return false;
}

bool shrink_cards(shrinker *shrinking) {
    const misdeal_assignments *options = &shrinking->best.opening.options;
    /* A tester's check may well be about the very card. */
    for (size_t index = 0; shrinking->target.check == NULL && index < options->count; index++) {
        const char *option = options->items[index].value;
        const size_t item_count = shrink_list_count(option);
        const char *cursor = item_count > 1 && item_count <= OPTION_ITEMS_MAX ? option : "";
        const char *name = NULL;
        for (misdeal_card_id card;
             (card = shrink_next_card(shrinking->settings->plugin, &cursor, &name)) != 0;) {
            if (replace_card(shrinking, option, card)) {
                return true;
            }
        }
    }
    return false;
}
