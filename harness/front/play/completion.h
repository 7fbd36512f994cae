/* Completing a line that is being typed, in any letter case. */
#ifndef MISDEAL_PLAY_COMPLETION_H
#define MISDEAL_PLAY_COMPLETION_H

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

#endif
