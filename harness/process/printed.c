/* What a child prints: the plugin's own output, or an assertion's message. */
#include "process/child.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Of all this process's children together, no more than this is passed on. */
enum { PASSED_ON_MAX = 1 << 20 };

static void pass_on(const char *line) {
    static size_t passed_on;
    if (passed_on > PASSED_ON_MAX) {
        return;
    }
    passed_on += strlen(line) + 1;
    fprintf(
        stderr, "%s\n",
        passed_on <= PASSED_ON_MAX
            ? line
            : "misdeal: the plugin has printed 1 MiB, which is the limit; the rest is left out");
}

/* Keeps as many of the last whole lines as fit, or else the start of the very last. */
static void keep(misdeal_printed *printed, const char *line) {
    const size_t room = sizeof printed->kept - sizeof "\n";
    const size_t length = strnlen(line, room);
    const char *const end = printed->kept + printed->kept_length;
    const char *start = printed->kept;
    while ((size_t)(end - start) + length > room) {
        start = strchr(start, '\n') + 1;
    }
    printed->kept_length = (size_t)(end - start);
    memmove(printed->kept, start, printed->kept_length);
    memcpy(printed->kept + printed->kept_length, line, length);
    printed->kept_length += length + 1;
    memcpy(printed->kept + printed->kept_length - 1, "\n", sizeof "\n");
}

static void end_line(misdeal_printed *printed, bool quiet) {
    printed->line[printed->line_length] = '\0';
    printed->line_length = 0;
    char *line = misdeal_printable(printed->line, false);
    if (!quiet) {
        pass_on(line);
    }
    keep(printed, line);
    free(line);
}

bool misdeal_printed_read(misdeal_printed *printed, bool quiet) {
    if (printed->pipe < 0) {
        return false;
    }
    char bytes[4096];
    const ssize_t length = read(printed->pipe, bytes, sizeof bytes);
    if (length == 0 || (length < 0 && errno != EAGAIN && errno != EINTR)) {
        close(printed->pipe);
        printed->pipe = -1;
        if (printed->line_length > 0) {
            end_line(printed, quiet);
        }
    }
    for (ssize_t index = 0; index < length; index++) {
        if (bytes[index] != '\n') {
            /* A NUL would hide the rest of its line, so it shows as any other control code. */
            printed->line[printed->line_length++] = (char)(bytes[index] != '\0' ? bytes[index] : 1);
        }
        if (bytes[index] == '\n' || printed->line_length == sizeof printed->line - 1) {
            end_line(printed, quiet);
        }
    }
    return length > 0;
}
