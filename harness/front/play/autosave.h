/* Keeping the game so far on disk. The file is replaced whole, so a kill at any moment leaves a
 * trace that replays. Each function prints its own errors. */
#ifndef MISDEAL_PLAY_AUTOSAVE_H
#define MISDEAL_PLAY_AUTOSAVE_H

#include "tools/session/session.h"

typedef struct play_autosave {
    char *stem;        /* of the names that it makes up */
    char *path;        /* null until there is a file, unless the player named one */
    char *first;       /* the trace with which play began */
    char *written;     /* the trace when it was last kept */
    bool is_stale;     /* the last write failed */
    bool is_untouched; /* the file still holds what it did before this game */
} play_autosave;

/* Returns an autosave that writes to `path`, or if that is null to a new GAME-SEED.trace. */
play_autosave play_autosave_open(const char *path, const misdeal_opening *opening);

/* As play_autosave_update, but a file that is already there stays as it is until the game changes.
 */
bool play_autosave_begin(play_autosave *autosave, const misdeal_session *session);

/* Brings the file up to date. */
bool play_autosave_update(play_autosave *autosave, const misdeal_session *session);

/* Writes the trace to one more file, which is new if `path` is null, and says so. */
bool play_autosave_copy(const play_autosave *autosave, const misdeal_session *session,
                        const char *path);

/* Frees the autosave, and leaves its file. */
void play_autosave_close(play_autosave *autosave);

#endif
