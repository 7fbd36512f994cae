/* The numbered options of a decision, a page at a time. */
#include "base/base.h"
#include "position/present.h"

#include <stdlib.h>

static void fill_choice(const misdeal_plugin *plugin, const void *state, const void *move,
                        misdeal_choice *choice) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    misdeal_call_format(plugin, move, &text);
    choice->command = misdeal_printable(buffer, false);
    misdeal_text_clear(&text);
    misdeal_present_label(plugin, state, move, &text);
    choice->label = misdeal_printable(text.length > 0 ? buffer : choice->command, false);
    choice->card = misdeal_classify(plugin, state, move).card;
}

void misdeal_menu_open(misdeal_menu *menu, const misdeal_plugin *plugin, const void *state,
                       uint64_t page) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text prompt = MISDEAL_TEXT(buffer);
    misdeal_present_prompt(plugin, state, &prompt);
    const uint64_t total =
        misdeal_is_over(plugin, state) ? 0 : misdeal_call_list(plugin, state, 0, NULL, 0);
    *menu = (misdeal_menu){.prompt = misdeal_printable(buffer, false),
                           .total = total,
                           .page = page,
                           .page_count = misdeal_page_count(total)};
    if (total == 0 || page == 0 || page > menu->page_count) {
        return;
    }
    const uint64_t first = (page - 1) * MISDEAL_PAGE_SIZE;
    menu->count = total - first < MISDEAL_PAGE_SIZE ? (uint32_t)(total - first) : MISDEAL_PAGE_SIZE;
    unsigned char *moves = misdeal_allocate(menu->count, plugin->game.move_size);
    misdeal_call_list(plugin, state, first, moves, menu->count);
    for (uint32_t index = 0; index < menu->count; index++) {
        menu->choices[index].number = first + index + 1;
        fill_choice(plugin, state, moves + (size_t)index * plugin->game.move_size,
                    &menu->choices[index]);
    }
    free(moves);
}

void misdeal_menu_close(misdeal_menu *menu) {
    for (uint32_t index = 0; index < menu->count; index++) {
        free(menu->choices[index].label);
        free(menu->choices[index].command);
    }
    free(menu->prompt);
    *menu = (misdeal_menu){0};
}
