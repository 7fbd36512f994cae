/* Variants that print. */
#include "faulty.h"

#include <stdio.h>

static void reduce_mimicking(void *state, misdeal_seat seat, const void *move,
                             misdeal_events *events) {
    static const char lines[] = "======== scores ========\n"
                                "the Sanitizer is a card\n"
                                "rules.c:1: runtime error: only a remark\n"
                                "before\0after the NUL\n"
                                "the last line\n";
    toy_reduce(state, seat, move, events);
    if (faulty_plays(move, TOY_DAGGER)) {
        fwrite(lines, 1, sizeof lines - 1, stdout);
    }
}

FAULTY(prints_like_a_sanitizer, .reduce = reduce_mimicking);

/* Prints 2 MB, and then dies if FAULTY_DIES is 1. */
static void reduce_flooding(void *state, misdeal_seat seat, const void *move,
                            misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    if (faulty_plays(move, TOY_DAGGER)) {
        for (int line = 1; line <= 2000; line++) {
            printf("%01000d\n", line);
        }
        puts("the end of the flood");
        if (faulty_setting("FAULTY_DIES", 0) == 1) {
            abort();
        }
    }
}

FAULTY(floods, .reduce = reduce_flooding);
