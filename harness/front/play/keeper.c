/* Keeping the game so far on disk. */
#include "front/play/keeper.h"
#include "base/files.h"
#include "front/common/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

play_keeper play_keeper_open(const char *path, const misdeal_opening *opening) {
    return (play_keeper){.stem = misdeal_format_string("%s-%" PRIu64, opening->game, opening->seed),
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

static bool write_trace(const char *path, const char *trace) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    if (misdeal_file_write(path, MISDEAL_OUTPUT_TRACE, trace, strlen(trace), &error)) {
        return true;
    }
    cli_error("%s", buffer);
    return false;
}

bool play_keeper_begin(play_keeper *keeper, const misdeal_session *session) {
    if (keeper->path == NULL || access(keeper->path, F_OK) != 0) {
        return play_keeper_keep(keeper, session);
    }
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    if (!misdeal_file_can_write(keeper->path, MISDEAL_OUTPUT_TRACE, &error)) {
        cli_error("%s", buffer);
        return false;
    }
    keeper->written = misdeal_session_trace(session);
    keeper->is_untouched = true;
    return true;
}

bool play_keeper_keep(play_keeper *keeper, const misdeal_session *session) {
    char *trace = misdeal_session_trace(session);
    if (keeper->behind || keeper->written == NULL || strcmp(trace, keeper->written) != 0) {
        keeper->path = keeper->path != NULL ? keeper->path : claim(keeper->stem);
        keeper->behind = keeper->path == NULL || !write_trace(keeper->path, trace);
        keeper->is_untouched = false;
    }
    free(keeper->written);
    keeper->written = trace;
    return !keeper->behind;
}

bool play_keeper_copy(const play_keeper *keeper, const misdeal_session *session, const char *path) {
    char *claimed = path == NULL ? claim(keeper->stem) : NULL;
    path = path != NULL ? path : claimed;
    char *trace = misdeal_session_trace(session);
    const bool saved = path != NULL && write_trace(path, trace);
    if (saved) {
        cli_print("Saved %s\n", path);
    }
    free(trace);
    free(claimed);
    return saved;
}

void play_keeper_close(play_keeper *keeper) {
    free(keeper->stem);
    free(keeper->path);
    free(keeper->written);
    *keeper = (play_keeper){0};
}
