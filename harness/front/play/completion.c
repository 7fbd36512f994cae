/* Completing a line that is being typed. */
#include "front/play/completion.h"

#include <stdlib.h>

static size_t shared_length(const char *left, const char *right) {
    size_t length = 0;
    while (left[length] != '\0' && left[length] != '\n' &&
           misdeal_lower(left[length]) == misdeal_lower(right[length])) {
        length++;
    }
    /* Never within a character. */
    while (length > 0 && (left[length] & 0xC0) == 0x80) {
        length--;
    }
    return length;
}

static play_completion match(const char *typed, const char *lines) {
    play_completion result = {.replaced = strlen(typed)};
    size_t size = 0;
    FILE *matches = misdeal_memory_stream(&result.matches, &size);
    const char *first = "";
    const char *last = "";
    size_t common_length = 0;
    for (size_t length = 0; *lines != '\0'; lines += length + (lines[length] == '\n')) {
        length = strcspn(lines, "\n");
        const bool repeats = strncmp(last, lines, length + 1) == 0;
        if (repeats || shared_length(lines, typed) < result.replaced) {
            continue;
        }
        if (result.match_count++ == 0) {
            first = lines;
            common_length = length;
        }
        const size_t shared = shared_length(first, lines);
        common_length = shared < common_length ? shared : common_length;
        fprintf(matches, "%.*s\n", (int)length, lines);
        last = lines;
    }
    fclose(matches);
    result.common = misdeal_format_string("%.*s", (int)common_length, first);
    return result;
}

static play_completion match_card(const char *typed, const misdeal_plugin *plugin) {
    char *names = NULL;
    size_t size = 0;
    FILE *stream = misdeal_memory_stream(&names, &size);
    for (uint32_t index = 0; index < plugin->card_count; index++) {
        fprintf(stream, "%s\n", plugin->game.cards[index]->name);
    }
    fclose(stream);
    const play_completion result = match(typed, names);
    free(names);
    return result;
}

play_completion play_complete(const char *typed, const char *lines, const misdeal_plugin *plugin) {
    typed = misdeal_skip_spaces(typed);
    play_completion result = match(typed, lines);
    const char *comma = strrchr(typed, ',');
    const char *item = comma != NULL ? comma : strchr(typed, ' ');
    if (result.match_count > 0 || item == NULL) {
        return result;
    }
    free(result.common);
    free(result.matches);
    item = misdeal_skip_spaces(item + 1);
    misdeal_take_copies(&item);
    return match_card(misdeal_skip_spaces(item), plugin);
}
