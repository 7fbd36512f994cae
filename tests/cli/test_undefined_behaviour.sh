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

# Errors differ by their kind, and by their place within one function.
cat >three.c <<'END'
#include <toy/toy.h>
static volatile int largest = 2147483647, sink;
static void reduce_thrice(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    const int card = ((const toy_move *)move)->card;
    if (card == TOY_ACORN) sink = largest + card;
    if (card == TOY_BELL) sink = largest * card;
    if (card == TOY_CROWN) sink = card << largest;
    toy_reduce(state, seat, move, events);
}
TOY_GAME(.name = "toy", .reduce = reduce_thrice);
END
gcc -shared -fPIC -w -fsanitize=undefined -I "$MISDEAL_SOURCE/core/include" -I "$MISDEAL_SOURCE/tests/plugins" \
    three.c "$MISDEAL_SOURCE/tests/plugins/toy/toy.c" -o three.so
run 1 misdeal fuzz ./three.so --seed 1 --games 60 --no-shrink --out three --json
json '[.[:-1][].signature | split("/")[1]] | group_by(.) | map(length) | sort == [1, 2]'
