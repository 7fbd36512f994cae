/* Where a finding's game starts. A fault in a set position may be one that play never meets, so a
 * trace from the deal is better however long it is. */
#include "findings/findings.h"

bool misdeal_trace_sets_position(const char *text) {
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    if (stream == NULL) {
        return false;
    }
    misdeal_reader *reader = misdeal_reader_new(stream, NULL);
    misdeal_opening opening = {0};
    misdeal_input_error error;
    const bool sets = misdeal_reader_next_trace(reader, &opening, &error) == MISDEAL_READ_OK &&
                      (opening.sets.count > 0 || opening.exact);
    misdeal_opening_clear(&opening);
    misdeal_reader_free(reader);
    fclose(stream);
    return sets;
}
