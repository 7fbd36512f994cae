#!/usr/bin/env bash
# A search stops shrinking the finding of a very slow game, and keeps the best trace so far.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/cli/variant.sh
source "$(dirname "$0")/variant.sh"

# Each move takes 2 milliseconds and leaves a mark, and only the last of a game is wrong. So there is
# nothing to gain, and shrinking would use all its budget.
variant '.reduce = reduce' <<END
#include <stdio.h>
#include <unistd.h>
static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    FILE *marks = fopen("$PWD/marks", "a");
    fputc('.', marks);
    fclose(marks);
    usleep(2000);
    toy_reduce(state, seat, move, events);
    ((toy_state *)state)->seats[seat - 1].score += ((toy_state *)state)->turns_left == 0;
}
END
run 1 misdeal fuzz ./toy.so --engine uniform --seed 1 --games 1 --jobs 1 --timeout 0.2
run 1 misdeal replay findings/*.trace --plugin ./toy.so
(($(wc -c <marks) < 2400)) || fail "it made $(wc -c <marks) moves"
