/* Reading the player's lines: with editing, history and completion, in any letter case, at a
 * terminal, and plainly from anything else. */
#ifndef MISDEAL_FRONT_PLAY_CONSOLE_H
#define MISDEAL_FRONT_PLAY_CONSOLE_H

#include "base/fault.h"

typedef struct play_completion {
    size_t replaced; /* bytes at the end of what was typed, which `common` stands in for */
    char *common;    /* what all matches begin with */
    char *matches;   /* one a line */
    size_t match_count;
} play_completion;

/* Completes `typed` to one of `lines`, which has one candidate a line; or failing that, its last
 * item to one of the plugin's cards. Release the strings with free(). */
play_completion play_complete(const char *typed, const char *lines, const misdeal_plugin *plugin);

typedef struct play_console play_console;

typedef play_completion play_completer(const char *typed, void *context);

/* Returns a console on standard input. */
play_console *play_console_open(play_completer *complete, void *context);

/* Puts the terminal back as it was. */
void play_console_close(play_console *console);

/* Returns the next line, to free(), trimmed and as plugins expect text; or null at the end of the
 * input. A line that is too long or is no text is reported, and comes as an empty one. */
char *play_console_read(play_console *console);

#endif
