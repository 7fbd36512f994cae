/* Bringing a file's hashes and `saw` lines up to date after a change that was meant. */
#ifndef MISDEAL_REPLAY_UPDATE_H
#define MISDEAL_REPLAY_UPDATE_H

#include "replay/replay.h"

/* As misdeal_replay_file, but hashes and `saw` lines that differ are rewritten, and no other byte.
 * The file is replaced whole, and only if something differed and all else held; `*line_count` is
 * then the number of lines rewritten, added or removed. The settings' observer is not used.
 * If the file cannot be rewritten, that is reported as one more verdict. Isolated. */
misdeal_status misdeal_update_file(const char *path, const misdeal_replay_settings *settings,
                                   uint64_t *line_count);

#endif
