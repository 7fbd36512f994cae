/* libedit, loaded when a terminal first needs it. Linked in, it and the three libraries behind it
 * would add 12% to the time of replaying one trace, and 20% with `--hashes-only`. */
#ifndef MISDEAL_FRONT_PLAY_LIBEDIT_H
#define MISDEAL_FRONT_PLAY_LIBEDIT_H

#include "base/base.h"

#include <histedit.h>

/* clang-format off */
#define PLAY_LIBEDIT_FUNCTIONS(X)                                                                  \
    X(el_init) X(el_end) X(el_set) X(el_wset) X(el_get) X(el_source) X(el_gets) X(el_line)         \
    X(el_insertstr) X(el_deletestr) X(history_init) X(history_end) X(history)
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name. */
#define PLAY_LIBEDIT_MEMBER(name) __typeof__(name) *name;

/* The functions of histedit.h that the console calls. */
typedef struct play_libedit {
    PLAY_LIBEDIT_FUNCTIONS(PLAY_LIBEDIT_MEMBER)
} play_libedit;

/* Loads the library for the rest of this process's life, and finds its functions. */
bool play_libedit_load(play_libedit *functions, misdeal_text *error);

#endif
