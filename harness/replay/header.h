/* Holding a trace's header against what the command line says of the game. */
#ifndef MISDEAL_REPLAY_HEADER_H
#define MISDEAL_REPLAY_HEADER_H

#include "replay/replay.h"

/* Returns whether `opening` deals the game that `flags`, which may be null, ask for. Calls the
 * plugin. */
bool misdeal_header_agrees(const misdeal_plugin *plugin, const misdeal_opening *opening,
                           const misdeal_opening *flags, misdeal_input_error *error);

#endif
