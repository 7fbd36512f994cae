/* The input is lines of NAME=VALUE, which are offered to each game as its options. */
#include "common.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = text_of(bytes, size);
    misdeal_assignments options = {0};
    for (char *rest = text; rest != NULL;) {
        char *value = strsep(&rest, "\n");
        const char *name = strsep(&value, "=");
        if (value != NULL) {
            misdeal_assignments_add(&options, name, value, 0);
        }
    }
    for (size_t game = 0; game < table_count && options.count > 0; game++) {
        check_options(tables[game], &options);
    }
    misdeal_assignments_clear(&options);
    free(text);
    return 0;
}
