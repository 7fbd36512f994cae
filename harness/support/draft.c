/* Writing a file whole or not at all: beside its place first, then renamed into it. */
#include <errno.h>
#include <fcntl.h>
#include <misdeal/harness/files.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(misdeal_text *error, const char *path, int cause) {
    return misdeal_refuse(error, "cannot write %s: %s", path, strerror(cause));
}

/* The name is hidden and has no `.trace`, so nothing reads what a killed run leaves behind. */
static char *temporary_beside(const char *path) {
    const char *slash = strrchr(path, '/');
    const int folder_length = slash == NULL ? 0 : (int)(slash + 1 - path);
    return misdeal_format_string("%.*s.misdeal-XXXXXX", folder_length, path);
}

static mode_t mode_of_new_files(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666U & ~mask;
}

static FILE *open_temporary(misdeal_draft *draft, mode_t mode) {
    char *temporary_path = temporary_beside(draft->path);
    const int descriptor = mkostemp(temporary_path, O_CLOEXEC);
    if (descriptor < 0) {
        free(temporary_path);
        return NULL;
    }
    draft->temporary_path = temporary_path;
    fchmod(descriptor, mode);
    return fdopen(descriptor, "w");
}

bool misdeal_draft_open(misdeal_draft *draft, const char *path, misdeal_text *error) {
    struct stat existing;
    const bool exists = stat(path, &existing) == 0;
    const bool regular = !exists || S_ISREG(existing.st_mode);
    char *resolved = exists && regular ? realpath(path, NULL) : NULL;
    *draft = (misdeal_draft){.path = resolved != NULL ? resolved : misdeal_copy_string(path)};
    if (!regular) {
        draft->stream = fopen(path, "we");
    } else if (!exists || access(path, W_OK) == 0) {
        draft->stream =
            open_temporary(draft, exists ? existing.st_mode & 0777U : mode_of_new_files());
    }
    if (draft->stream == NULL) {
        cannot_write(error, path, errno);
        misdeal_draft_abandon(draft);
        return false;
    }
    return true;
}

bool misdeal_draft_commit(misdeal_draft *draft, misdeal_text *error) {
    const bool renames = draft->temporary_path != NULL;
    /* errno still tells why an earlier write failed, unless the flush fails anew. */
    bool written = fflush(draft->stream) == 0 && !ferror(draft->stream) &&
                   (!renames || fsync(fileno(draft->stream)) == 0 || errno == EINVAL);
    int cause = errno != 0 ? errno : EIO;
    const bool closed = fclose(draft->stream) == 0;
    draft->stream = NULL;
    if (written && (!closed || (renames && rename(draft->temporary_path, draft->path) != 0))) {
        written = false;
        cause = errno;
    }
    if (written) {
        free(draft->temporary_path);
        draft->temporary_path = NULL;
    } else {
        cannot_write(error, draft->path, cause);
    }
    misdeal_draft_abandon(draft);
    return written;
}

void misdeal_draft_abandon(misdeal_draft *draft) {
    if (draft->stream != NULL) {
        fclose(draft->stream);
    }
    if (draft->temporary_path != NULL) {
        unlink(draft->temporary_path);
    }
    free(draft->temporary_path);
    free(draft->path);
    *draft = (misdeal_draft){0};
}

bool misdeal_file_write(const char *path, const void *bytes, size_t length, misdeal_text *error) {
    misdeal_draft draft;
    if (!misdeal_draft_open(&draft, path, error)) {
        return false;
    }
    fwrite(bytes, 1, length, draft.stream);
    return misdeal_draft_commit(&draft, error);
}

bool misdeal_file_can_write(const char *path, misdeal_text *error) {
    struct stat existing;
    /* Opening and closing a pipe would end it for its reader. */
    if (stat(path, &existing) == 0 && S_ISFIFO(existing.st_mode)) {
        return true;
    }
    misdeal_draft draft;
    const bool opened = misdeal_draft_open(&draft, path, error);
    misdeal_draft_abandon(&draft);
    return opened;
}
