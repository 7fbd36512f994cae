/* Reading bytes as traces and writing them again, so that a test can compare plain strings. */
#ifndef MISDEAL_TESTS_REREAD_H
#define MISDEAL_TESTS_REREAD_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "trace/trace.h"
#include <cmocka.h>
#include <inttypes.h>
#include <stdlib.h>

/* Returns, to free(), all that the reader makes of `bytes`: each trace in its one spelling, and
 * each error as "!LINE: message". */
static inline char *reread(const char *bytes, size_t length, const misdeal_opening *fallback) {
    FILE *input = length == 0 ? fopen("/dev/null", "r") : fmemopen((void *)bytes, length, "r");
    char *text = NULL;
    size_t text_length = 0;
    FILE *output = misdeal_memory_stream(&text, &text_length);
    misdeal_reader *reader = misdeal_reader_new(input, fallback);
    misdeal_opening opening = {0};
    misdeal_input_error error;
    misdeal_reading reading;
    while ((reading = misdeal_reader_next_trace(reader, &opening, &error)) !=
           MISDEAL_READ_FINISHED) {
        if (reading == MISDEAL_READ_OK) {
            misdeal_write_opening(output, &opening);
            misdeal_line line;
            while ((reading = misdeal_reader_next_line(reader, &line, &error)) == MISDEAL_READ_OK) {
                misdeal_write_line(output, &line);
            }
        }
        if (reading == MISDEAL_READ_ERROR) {
            fprintf(output, "!%" PRIu64 ": %s\n", error.line, error.message);
        }
    }
    misdeal_opening_clear(&opening);
    misdeal_reader_free(reader);
    fclose(input);
    fclose(output);
    return text;
}

#endif
