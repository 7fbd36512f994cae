/* Trace files that can be read again. */
#include "replay/source.h"
#include "shared/fatal.h"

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
    *source = misdeal_source_over(NULL, 0);
    /* Standard input is copied to another descriptor, because a child's own is empty. */
    const bool standard_input = strcmp(path, "-") == 0;
    const int input = standard_input ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                                     : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (input < 0 || fstat(input, &status) != 0) {
        return misdeal_refuse(error, "cannot read the file: %s", strerror(errno));
    }
    if (S_ISDIR(status.st_mode)) {
        close(input);
        return misdeal_refuse(error, "this is a folder, and one trace file is needed");
    }
    source->size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    if (S_ISREG(status.st_mode) && !standard_input) {
        source->file = input;
        return true;
    }
    source->pipe = input;
    source->file = nameless_file();
    if (source->file < 0) {
        misdeal_refuse(error, "cannot make a temporary file: %s", strerror(errno));
        misdeal_source_close(source);
        return false;
    }
    return true;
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
    return (misdeal_source){.text = text, .length = length, .size = length, .file = -1, .pipe = -1};
}

static ssize_t read_source(void *cookie, char *bytes, size_t size) {
    misdeal_source *source = cookie;
    ssize_t length = 0;
    if (source->file < 0) {
        const size_t left = source->length - (size_t)source->next;
        length = (ssize_t)(size < left ? size : left);
        if (length > 0) {
            memcpy(bytes, source->text + source->next, (size_t)length);
        }
    } else if (source->pipe >= 0 || source->size == 0 || (uint64_t)source->next != source->size) {
        length = pread(source->file, bytes, size, source->next);
    }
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

FILE *misdeal_source_stream(misdeal_source *source) {
    source->next = 0;
    FILE *stream = fopencookie(source, "r", (cookie_io_functions_t){.read = read_source});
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
