#!/usr/bin/env bash
# The sanitizers' options of the user's shell neither stop a fuzzer nor hide a fault.
source "$(dirname "$0")/common.sh"

lenient=exitcode=0:halt_on_error=0:handle_abort=0:abort_on_error=0:symbolize=1
export ASAN_OPTIONS=$lenient LSAN_OPTIONS=$lenient MSAN_OPTIONS=$lenient UBSAN_OPTIONS=$lenient
fuzz 1 "$MISDEAL_TEST_PLUGINS/trapped.so" --first --time 120 --max-moves 1
json '.[0].signature == "crash/abort/reduce"'
