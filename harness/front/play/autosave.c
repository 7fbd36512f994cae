/* Keeping the game so far on disk. */
#include "front/play/autosave.h"
#include "base/files.h"
#include "front/output/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

play_autosave play_autosave_open(const char *path, const misdeal_opening *opening) {
    return (play_autosave){.stem =
                               misdeal_format_string("%s-%" PRIu64, opening->game, opening->seed),
                           .path = path != NULL ? misdeal_copy_string(path) : NULL};
}

/* Makes STEM.trace, or else STEM-2.trace and so on, and returns its path, to free(); or null. */
static char *claim_in(const char *folder, const char *stem) {
    char *path = misdeal_format_string("%s%s.trace", folder, stem);
    for (uint64_t number = 2;; number++) {
        const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            close(file);
            return path;
        }
        const bool taken = errno == EEXIST;
        free(path);
        if (!taken) {
            return NULL;
        }
        path = misdeal_format_string("%s%s-%" PRIu64 ".trace", folder, stem, number);
    }
}

/* A working folder that cannot be written to is no reason not to play. */
static char *claim(const char *stem) {
    char *path = claim_in("", stem);
    if (path == NULL) {
        const char *temporary = getenv("TMPDIR");
        char *folder = misdeal_format_string("%s/", temporary != NULL ? temporary : "/tmp");
        path = claim_in(folder, stem);
        free(folder);
    }
    if (path == NULL) {
        cli_error("cannot make %s.trace, here or in the temporary folder: %s", stem,
                  strerror(errno));
    }
    return path;
}

/* Whether `trace` is a recording with a move that the game did not begin with. */
static bool has_new_moves(const play_autosave *autosave, const char *trace) {
    return trace[0] != '#' && strncmp(trace, autosave->first, strlen(trace) - strlen("end\n")) != 0;
}

/* Without a comment a person's game would pass for one between bots, which can be made again, and
 * which `record --games` therefore replaces. */
static bool write_trace(const play_autosave *autosave, const char *path, const char *trace) {
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    char *text = misdeal_format_string(
        "%s%s", has_new_moves(autosave, trace) ? "# Played at the terminal\n" : "", trace);
    const bool written = misdeal_file_write(path, MISDEAL_OUTPUT_TRACE, text, strlen(text), &error);
    free(text);
    if (!written) {
        cli_fail(&error);
    }
    return written;
}

bool play_autosave_begin(play_autosave *autosave, const misdeal_session *session) {
    if (autosave->path == NULL || access(autosave->path, F_OK) != 0) {
        return play_autosave_update(autosave, session);
    }
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    if (!misdeal_file_can_write(autosave->path, MISDEAL_OUTPUT_TRACE, &error)) {
        cli_fail(&error);
        return false;
    }
    autosave->written = misdeal_session_trace(session);
    autosave->first = misdeal_copy_string(autosave->written);
    autosave->is_untouched = true;
    return true;
}

bool play_autosave_update(play_autosave *autosave, const misdeal_session *session) {
    char *trace = misdeal_session_trace(session);
    if (autosave->first == NULL) {
        autosave->first = misdeal_copy_string(trace);
    }
    if (autosave->is_stale || autosave->written == NULL || strcmp(trace, autosave->written) != 0) {
        autosave->path = autosave->path != NULL ? autosave->path : claim(autosave->stem);
        autosave->is_stale =
            autosave->path == NULL || !write_trace(autosave, autosave->path, trace);
        autosave->is_untouched = false;
    }
    free(autosave->written);
    autosave->written = trace;
    return !autosave->is_stale;
}

bool play_autosave_copy(const play_autosave *autosave, const misdeal_session *session,
                        const char *path) {
    char *claimed = path == NULL ? claim(autosave->stem) : NULL;
    path = path != NULL ? path : claimed;
    char *trace = misdeal_session_trace(session);
    const bool saved = path != NULL && write_trace(autosave, path, trace);
    if (saved) {
        cli_print("Saved %s\n", path);
    }
    free(trace);
    free(claimed);
    return saved;
}

void play_autosave_close(play_autosave *autosave) {
    free(autosave->stem);
    free(autosave->path);
    free(autosave->first);
    free(autosave->written);
    *autosave = (play_autosave){0};
}
