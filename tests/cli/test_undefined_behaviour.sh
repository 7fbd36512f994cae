#!/usr/bin/env bash
# A plugin that trips UBSan crashes, though it was built to go on after a report.
# shellcheck source=tests/cli/crashing.sh
source "$(dirname "$0")/crashing.sh"
signature=crash/signed-integer-overflow/reduce_overflowing

# build COMPILER FILE
build() {
    "$1" -std=c11 -shared -fPIC -fsanitize=undefined -I"$MISDEAL_SOURCE"/{core/include,tests/plugins} \
        "$MISDEAL_SOURCE"/tests/plugins/toy/{toy,overflowing}.c -o "$2"
}
build "$CC" overflowing.so

run 1 misdeal replay "$tour" --plugin ./overflowing.so
has out 'overflowing.c:9:'
has out "cannot be represented in type"
head -n 17 "$tour" >sound.trace
run 0 misdeal replay sound.trace --plugin ./overflowing.so

export UBSAN_OPTIONS=halt_on_error=0:exitcode=0:log_path=/dev/null
fails_everywhere ./overflowing.so $signature

# A misdeal that has UBSan itself reads the suppressions before it can do anything about them.
if ! grep -qa __ubsan_handle_add_overflow "$MISDEAL"; then
    echo 'signed-integer-overflow:*' >suppressions
    UBSAN_OPTIONS=suppressions=$PWD/suppressions run 1 misdeal replay "$tour" --plugin ./overflowing.so
    has out $signature
    # clang leaves the runtime for the program to bring.
    if command -v clang >/dev/null; then
        build clang by_clang.so
        run 1 misdeal replay "$tour" --plugin ./by_clang.so
        has out $signature
    fi
fi
