/* Allocation that cannot fail. */
#include "base/base.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

void misdeal_fatal(const char *what) {
    fprintf(stderr, "misdeal: %s: %s\n", what, strerror(errno));
    _exit(MISDEAL_FATAL_STATUS);
}

static void *or_fatal(void *memory) {
    if (memory == NULL) {
        misdeal_fatal("cannot get memory");
    }
    return memory;
}

void *misdeal_allocate(size_t count, size_t size) {
    return or_fatal(calloc(count > 0 ? count : 1, size > 0 ? size : 1));
}

void *misdeal_reallocate(void *memory, size_t count, size_t size) {
    return or_fatal(reallocarray(memory, count > 0 ? count : 1, size > 0 ? size : 1));
}

char *misdeal_copy_string(const char *string) {
    return or_fatal(strdup(string));
}

char *misdeal_format_string(const char *format, ...) {
    char *string = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    return or_fatal(length < 0 ? NULL : string);
}

void *misdeal_make_room(void *items, size_t count, size_t *capacity, size_t size) {
    if (items != NULL && count < *capacity) {
        return items;
    }
    *capacity = count < 8 ? 16 : count * 2;
    return misdeal_reallocate(items, *capacity, size);
}

FILE *misdeal_memory_stream(char **bytes, size_t *length) {
    return or_fatal(open_memstream(bytes, length));
}
