/* Writing a file whole or not at all: beside its place first, then renamed into it. */
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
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
static int open_named(misdeal_output *output) {
    char *temporary_path = beside(output->path, ".misdeal-XXXXXX");
    const int descriptor = mkostemp(temporary_path, O_CLOEXEC);
    if (descriptor < 0) {
        free(temporary_path);
    } else {
        output->temporary_path = temporary_path;
    }
    return descriptor;
}

static FILE *open_temporary(misdeal_output *output, mode_t mode) {
    int descriptor = open_nameless(output->path);
    output->is_nameless = descriptor >= 0;
    descriptor = output->is_nameless ? descriptor : open_named(output);
    if (descriptor < 0) {
        return NULL;
    }
    fchmod(descriptor, mode);
    return fdopen(descriptor, "w");
}

/* The number of its inode makes a name that no other temporary file in the folder has. */
static bool give_name(misdeal_output *output) {
    struct stat status;
    if (fstat(fileno(output->stream), &status) != 0) {
        return false;
    }
    char name[64];
    snprintf(name, sizeof name, ".misdeal-%ju", (uintmax_t)status.st_ino);
    output->temporary_path = beside(output->path, name);
    snprintf(name, sizeof name, "/proc/self/fd/%d", fileno(output->stream));
    unlink(output->temporary_path);
    return linkat(AT_FDCWD, name, AT_FDCWD, output->temporary_path, AT_SYMLINK_FOLLOW) == 0;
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

bool misdeal_output_open(misdeal_output *output, const char *path, misdeal_output_kind kind,
                         misdeal_text *error) {
    FILE *standard = misdeal_standard_stream_at(path);
    if (!misdeal_may_replace(path, kind, error)) {
        *output = (misdeal_output){0};
        return false;
    }
    struct stat existing;
    const bool exists = stat(path, &existing) == 0;
    const bool regular = standard == NULL && (!exists || S_ISREG(existing.st_mode));
    char *resolved = exists && regular ? realpath(path, NULL) : NULL;
    *output = (misdeal_output){.path = resolved != NULL ? resolved : misdeal_copy_string(path)};
    if (!regular) {
        output->stream = standard != NULL ? share_stream(standard) : fopen(path, "we");
    } else if (!exists || access(path, W_OK) == 0) {
        output->stream =
            open_temporary(output, exists ? existing.st_mode & 0777U : mode_of_new_files());
    }
    if (output->stream == NULL) {
        cannot_write(error, path, errno);
        misdeal_output_abandon(output);
        return false;
    }
    return true;
}

bool misdeal_output_flush(misdeal_output *output) {
    if (fflush(output->stream) != 0 || ferror(output->stream)) {
        output->failure = errno;
        return false;
    }
    /* Only a hint: the commit's fsync does whatever this could not. */
    sync_file_range(fileno(output->stream), 0, 0, SYNC_FILE_RANGE_WRITE);
    return true;
}

bool misdeal_output_commit(misdeal_output *output, misdeal_text *error) {
    const bool renames = output->is_nameless || output->temporary_path != NULL;
    /* errno still tells why an earlier write failed, unless the flush fails anew. */
    bool written = fflush(output->stream) == 0 && !ferror(output->stream) &&
                   (!renames || fsync(fileno(output->stream)) == 0 || errno == EINVAL) &&
                   (!output->is_nameless || give_name(output));
    int cause = output->failure != 0 ? output->failure : errno != 0 ? errno : EIO;
    const bool closed = fclose(output->stream) == 0;
    output->stream = NULL;
    if (written && (!closed || (renames && rename(output->temporary_path, output->path) != 0))) {
        written = false;
        cause = errno;
    }
    if (written) {
        free(output->temporary_path);
        output->temporary_path = NULL;
    } else {
        cannot_write(error, output->path, cause);
    }
    misdeal_output_abandon(output);
    return written;
}

void misdeal_output_abandon(misdeal_output *output) {
    if (output->stream != NULL) {
        fclose(output->stream);
    }
    if (output->temporary_path != NULL) {
        unlink(output->temporary_path);
    }
    free(output->temporary_path);
    free(output->path);
    *output = (misdeal_output){0};
}

bool misdeal_file_write(const char *path, misdeal_output_kind kind, const void *bytes,
                        size_t length, misdeal_text *error) {
    misdeal_output output;
    if (!misdeal_output_open(&output, path, kind, error)) {
        return false;
    }
    fwrite(bytes, 1, length, output.stream);
    return misdeal_output_commit(&output, error);
}

bool misdeal_file_can_write(const char *path, misdeal_output_kind kind, misdeal_text *error) {
    struct stat existing;
    /* Opening and closing a pipe would end it for its reader. */
    if (stat(path, &existing) == 0 && S_ISFIFO(existing.st_mode)) {
        return true;
    }
    misdeal_output output;
    const bool opened = misdeal_output_open(&output, path, kind, error);
    misdeal_output_abandon(&output);
    return opened;
}
