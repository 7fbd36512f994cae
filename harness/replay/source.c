/* Trace files that can be read again. */
#include "replay/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns a file without a name: on disk if possible, since the input may be long. */
static int nameless_file(void) {
    const char *folder = getenv("TMPDIR");
    const int file = open(folder != NULL ? folder : "/tmp", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    return file >= 0 ? file : memfd_create("misdeal-input", MFD_CLOEXEC);
}

bool misdeal_source_open(misdeal_source *source, const char *path, misdeal_text *error) {
    if (misdeal_source_open_regular(source, path)) {
        return true;
    }
    /* Standard input is copied to another descriptor, because a child's own is empty. */
    source->pipe = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                                          : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (source->pipe < 0 || fstat(source->pipe, &status) != 0) {
        misdeal_refuse(error, "cannot read the file: %s", strerror(errno));
    } else if (S_ISDIR(status.st_mode)) {
        misdeal_refuse(error, "this is a folder, and one trace file is needed");
    } else if ((source->file = nameless_file()) < 0) {
        misdeal_refuse(error, "cannot make a temporary file: %s", strerror(errno));
    } else {
        source->size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
        return true;
    }
    misdeal_source_close(source);
    return false;
}

bool misdeal_source_open_regular(misdeal_source *source, const char *path) {
    *source = misdeal_source_over(NULL, 0);
    struct stat status;
    if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
        source->file = open(path, O_RDONLY | O_CLOEXEC);
        source->size = (uint64_t)status.st_size;
    }
    return source->file >= 0;
}

misdeal_source misdeal_source_over(const char *text, size_t length) {
    return (misdeal_source){.text = text, .size = length, .file = -1, .pipe = -1};
}

static ssize_t read_source(void *cookie, char *bytes, size_t size) {
    misdeal_source *source = cookie;
    if (source->pipe < 0 && source->size > 0 && (uint64_t)source->next == source->size) {
        return 0; /* asking the system would add 5% to the time of a folder of short traces */
    }
    ssize_t length = pread(source->file, bytes, size, source->next);
    if (length == 0 && source->pipe >= 0) {
        length = read(source->pipe, bytes, size);
        if (length > 0 && pwrite(source->file, bytes, (size_t)length, source->next) != length) {
            errno = ENOSPC;
            return -1;
        }
    }
    source->next += length > 0 ? length : 0;
    return length;
}

/* Serves rewind(), and refuses a place that is not counted from the start. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the type is fopencookie's. */
static int seek_source(void *cookie, off64_t *place, int whence) {
    misdeal_source *source = cookie;
    if (whence != SEEK_SET) {
        return -1;
    }
    source->next = *place;
    return 0;
}

FILE *misdeal_source_stream(misdeal_source *source) {
    static const cookie_io_functions_t functions = {.read = read_source, .seek = seek_source};
    source->next = 0;
    FILE *stream = source->file < 0 ? fmemopen((void *)source->text, source->size, "r")
                                    : fopencookie(source, "r", functions);
    if (stream == NULL) {
        misdeal_fatal("cannot get memory");
    }
    return stream;
}

void misdeal_source_close(misdeal_source *source) {
    if (source->file >= 0) {
        close(source->file);
    }
    if (source->pipe >= 0) {
        close(source->pipe);
    }
    *source = misdeal_source_over(NULL, 0);
}
