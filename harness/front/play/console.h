/* Reading the player's lines: with editing, history and completion at a terminal, and plainly from
 * anything else. */
#ifndef MISDEAL_PLAY_CONSOLE_H
#define MISDEAL_PLAY_CONSOLE_H

#include "front/play/completion.h"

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
