/* Reading lines of any length in bounded memory. */
#include "front/common/line.h"

bool front_read_line(FILE *stream, char *line, size_t length_max, size_t *length) {
    size_t count = 0;
    int byte = getc_unlocked(stream);
    for (; byte != EOF && byte != '\n'; byte = getc_unlocked(stream)) {
        if (count < length_max) {
            line[count] = (char)byte;
        }
        count++;
    }
    line[count < length_max ? count : length_max] = '\0';
    *length = count;
    return byte != EOF || count > 0;
}
