/* The input is a deck list, as `--option NAME=@FILE` gives it to a game's first deck option. */
#include "common.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = text_of(bytes, size);
    for (size_t game = 0; text != NULL && game < table_count; game++) {
        const misdeal_option *option = tables[game]->plugin->game.options;
        while (option->name != NULL && strncmp(option->name, "deck", strlen("deck")) != 0) {
            option++;
        }
        if (option->name != NULL) {
            misdeal_assignments options = {0};
            misdeal_assignments_add(&options, option->name, text, 0);
            check_options(tables[game], &options);
            misdeal_assignments_clear(&options);
        }
    }
    free(text);
    return 0;
}
