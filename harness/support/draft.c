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

static char *beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    const int folder_length = slash == NULL ? 0 : (int)(slash + 1 - path);
    return misdeal_format_string("%.*s%s", folder_length, path, name);
}

static mode_t mode_of_new_files(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666U & ~mask;
}

/* A file without a name vanishes with its process, even one that is killed. Not every file system
 * has them, and naming one takes /proc. */
static int open_nameless(const char *path) {
    char *folder = beside(path, ".");
    const int descriptor = access("/proc/self/fd", X_OK) == 0
                               ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600)
                               : -1;
    free(folder);
    return descriptor;
}

/* Temporary names are hidden and have no `.trace`, so nothing reads one that is left behind. */
static int open_named(misdeal_draft *draft) {
    char *temporary_path = beside(draft->path, ".misdeal-XXXXXX");
    const int descriptor = mkostemp(temporary_path, O_CLOEXEC);
    if (descriptor < 0) {
        free(temporary_path);
    } else {
        draft->temporary_path = temporary_path;
    }
    return descriptor;
}

static FILE *open_temporary(misdeal_draft *draft, mode_t mode) {
    int descriptor = open_nameless(draft->path);
    draft->is_nameless = descriptor >= 0;
    descriptor = draft->is_nameless ? descriptor : open_named(draft);
    if (descriptor < 0) {
        return NULL;
    }
    fchmod(descriptor, mode);
    return fdopen(descriptor, "w");
}

/* The number of its inode makes a name that no other draft in the folder has. */
static bool give_name(misdeal_draft *draft) {
    struct stat status;
    if (fstat(fileno(draft->stream), &status) != 0) {
        return false;
    }
    char name[64];
    snprintf(name, sizeof name, ".misdeal-%ju", (uintmax_t)status.st_ino);
    draft->temporary_path = beside(draft->path, name);
    snprintf(name, sizeof name, "/proc/self/fd/%d", fileno(draft->stream));
    unlink(draft->temporary_path);
    return linkat(AT_FDCWD, name, AT_FDCWD, draft->temporary_path, AT_SYMLINK_FOLLOW) == 0;
}

static FILE *share_stream(FILE *stream) {
    fflush(stream);
    const int descriptor = fcntl(fileno(stream), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    FILE *shared = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (shared == NULL && descriptor >= 0) {
        close(descriptor);
    }
    return shared;
}

bool misdeal_draft_open(misdeal_draft *draft, const char *path, misdeal_output_kind kind,
                        misdeal_text *error) {
    FILE *standard = misdeal_standard_stream_at(path);
    if (!misdeal_may_replace(path, kind, error)) {
        *draft = (misdeal_draft){0};
        return false;
    }
    struct stat existing;
    const bool exists = stat(path, &existing) == 0;
    const bool regular = standard == NULL && (!exists || S_ISREG(existing.st_mode));
    char *resolved = exists && regular ? realpath(path, NULL) : NULL;
    *draft = (misdeal_draft){.path = resolved != NULL ? resolved : misdeal_copy_string(path)};
    if (!regular) {
        draft->stream = standard != NULL ? share_stream(standard) : fopen(path, "we");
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

bool misdeal_draft_flush(misdeal_draft *draft) {
    if (fflush(draft->stream) != 0 || ferror(draft->stream)) {
        draft->failure = errno;
        return false;
    }
    /* Only a hint: the commit's fsync does whatever this could not. */
    sync_file_range(fileno(draft->stream), 0, 0, SYNC_FILE_RANGE_WRITE);
    return true;
}

bool misdeal_draft_commit(misdeal_draft *draft, misdeal_text *error) {
    const bool renames = draft->is_nameless || draft->temporary_path != NULL;
    /* errno still tells why an earlier write failed, unless the flush fails anew. */
    bool written = fflush(draft->stream) == 0 && !ferror(draft->stream) &&
                   (!renames || fsync(fileno(draft->stream)) == 0 || errno == EINVAL) &&
                   (!draft->is_nameless || give_name(draft));
    int cause = draft->failure != 0 ? draft->failure : errno != 0 ? errno : EIO;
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

bool misdeal_file_write(const char *path, misdeal_output_kind kind, const void *bytes,
                        size_t length, misdeal_text *error) {
    misdeal_draft draft;
    if (!misdeal_draft_open(&draft, path, kind, error)) {
        return false;
    }
    fwrite(bytes, 1, length, draft.stream);
    return misdeal_draft_commit(&draft, error);
}

bool misdeal_file_can_write(const char *path, misdeal_output_kind kind, misdeal_text *error) {
    struct stat existing;
    /* Opening and closing a pipe would end it for its reader. */
    if (stat(path, &existing) == 0 && S_ISFIFO(existing.st_mode)) {
        return true;
    }
    misdeal_draft draft;
    const bool opened = misdeal_draft_open(&draft, path, kind, error);
    misdeal_draft_abandon(&draft);
    return opened;
}
