/* Explaining why a position's hash is not the recorded one. */
#ifndef MISDEAL_REPLAY_DIVERGENCE_H
#define MISDEAL_REPLAY_DIVERGENCE_H

#include "replay/replayer.h"

/* Writes how the table's position differs from the one whose hash `line` has: one finding a line,
 * with no line feed at the end. Unless the replay is lenient, and so goes on, this reads the `saw`
 * lines that follow, which ends the life of the line's strings. Calls the plugin. */
void misdeal_replay_explain(const misdeal_replayer *replayer, const misdeal_line *line,
                            misdeal_text *explanation);

#endif
