/* What a child prints: the plugin's own output, an assertion's message, a sanitizer's report. */
#include "process/child.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Of ordinary output, a crash's report quotes no more than this. */
enum { QUOTED_OUTPUT_MAX = 1024 };

static bool starts_report(const char *line) {
    return strstr(line, "Sanitizer") != NULL || strstr(line, ": runtime error: ") != NULL;
}

static void end_line(misdeal_printed *printed, bool quiet) {
    printed->line[printed->line_length] = '\0';
    printed->line_length = 0;
    const bool ruler = strncmp(printed->line, "========", 8) == 0;
    if (!printed->reporting && (ruler || starts_report(printed->line))) {
        printed->reporting = true;
        printed->kept_length = 0;
    }
    if (ruler) {
        return;
    }
    char *line = misdeal_printable(printed->line, false);
    if (!printed->reporting && !quiet) {
        fprintf(stderr, "%s\n", line);
    }
    if (!printed->reporting && printed->kept_length > QUOTED_OUTPUT_MAX) {
        printed->kept_length = 0;
    }
    misdeal_text kept = {printed->kept, sizeof printed->kept, printed->kept_length, false};
    misdeal_text_format(&kept, "%s\n", line);
    printed->kept_length = kept.length;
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
            printed->line[printed->line_length++] = bytes[index];
        }
        if (bytes[index] == '\n' || printed->line_length == sizeof printed->line - 1) {
            end_line(printed, quiet);
        }
    }
    return length > 0;
}
