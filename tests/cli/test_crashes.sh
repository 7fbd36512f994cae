#!/usr/bin/env bash
# A plugin that dies or hangs gives a failure that says where, and misdeal goes on.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

faulty=$MISDEAL_TEST_PLUGINS/faulty
tour=$MISDEAL_SOURCE/tests/plugins/faulty/tour.trace

# The report has the line, the plugin's function, and the last that it printed.
run 1 misdeal replay "$tour" --plugin "$faulty/aborts.so"
has out "tour.trace:18: move 7, p1 play Dagger: crash/abort/reduce_abort"
has out "the dagger is blunt"

# The traces after a crash are still replayed, in the same file and in the next.
printf 'misdeal 1\ngame toy\np1 pass\n' >quiet.trace
cat "$tour" quiet.trace >both.trace
run 1 misdeal replay both.trace quiet.trace --plugin "$faulty/overflows_stack.so"
has out "2 passed, 1 failed"

# A plugin that waits uses no CPU time, and is judged by the clock.
run 1 misdeal replay "$tour" --plugin "$faulty/sleeps.so" --timeout 0.1
has out "hang/reduce/Dagger: the plugin waited for over 2 seconds"
