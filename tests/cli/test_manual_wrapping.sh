#!/usr/bin/env bash
# The page on wrapping an engine works as printed: the example passes, and its planted bug is shrunk.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/cli/manual.sh
source "$MISDEAL_SOURCE/tests/cli/manual.sh"

ln -s "$MISDEAL_SOURCE"/{core,examples} .
follow docs/wrapping.md

# Every move of Mau-Mau is made in the open.
run 0 misdeal record ./maumau.so --seed 1 -o game.trace
run 0 misdeal show game.trace --plugin ./maumau.so --as p2 --json
json 'any(.[]; .seat == "p1" and (.text | startswith("play "))) and all(.[]; .text != "play ...")'

# caught FILE EDIT SIGNATURE: a copy of the example with that edit fails so, as the page says.
caught() {
    rm -rf "$scratch/copy"
    cp -R "$MISDEAL_SOURCE/examples/wrapped" "$scratch/copy"
    cd "$scratch/copy"
    sed -i "$2" "$1"
    run 0 cc -shared -fPIC -I ../core/include ./*.c engine/*.c -o maumau.so
    run 1 misdeal fuzz ./maumau.so --seed 1 --games 200 --first --no-shrink
    has "$scratch/out" "$3"
}

caught wrapper.c '/{"generator"/,/MISDEAL_INTERNAL/d' snapshot/
caught wrapper.c '/rngSeed = wrapped->generator/d' deterministic/
caught wrapper.c 's/JACK ? DIAMONDS/JACK ? HEARTS/' valid-is-listed/
caught engine/maumau.c 's/return RANK_OF(top) != JACK/return 1/' promise/follows

# The index bug of the page shows only because a move says which copy it plays.
caught engine/maumau.c 's/twinPos > handPos ? twinPos - 1 : twinPos/twinPos/' conserved/cards/play
