#!/usr/bin/env bash
# Builds misdeal, and shows it record, replay, fuzz and catch a planted fault.
source scripts/lib/common.sh

(($# == 0)) || give_up "demo takes no arguments"

# show STATUS COMMAND...: prints a command and runs it. It must exit with STATUS.
show() {
    local status=0
    echo "\$ ${*:2}"
    "${@:2}" || status=$?
    ((status == $1)) || give_up "that should have exited with $1, not $status"
}

need_build_tools patch
build release
root=$PWD
PATH=$root/build/bin:$PATH
rm -rf build/demo
mkdir build/demo
cd build/demo

heading "Record a game of Dominion"
show 0 misdeal record dominion --seed 42 --bot big_money,smithy -o game.trace
show 0 head -n 12 game.trace

heading "Replay it, checking every hash and every law"
show 0 misdeal replay game.trace

heading "Fuzz the real game for three seconds"
show 0 misdeal fuzz dominion --time 3 --seed 1 --out clean

heading "Plant a fault on purpose, in a copy of the game"
echo "The real game does not have this fault. We add it to show what a finding looks like."
sed -n 's/^Fault:/Planted:/p' "$root/tests/faults/patches/D2.patch"
"$root/tests/faults/build_fault.sh" D2 planted >/dev/null
show 1 misdeal fuzz planted/dominion.so --first --time 60 --seed 1

heading "The planted fault, shrunk to a short test"
scenarios=(findings/*.small.trace)
show 0 cat "${scenarios[0]}"

heading "That test fails on the copy with the planted fault, and passes on the real game"
show 1 misdeal replay "${scenarios[0]}" --plugin planted/dominion.so
show 0 misdeal replay "${scenarios[0]}"

# show_engine LANGUAGE FILE EDIT: writes a new game, plants a fault in it with sed, and finds that.
show_engine() {
    heading "The same for an engine in another language, with no build"
    show 0 misdeal new snap --language "$1"
    cd snap
    echo "The planted fault: a player draws without looking whether the deck has a card."
    show 0 sed -i "$3" "$2"
    show 1 misdeal fuzz ./snap.engine --first --time 60 --seed 1
    show 0 cat findings/*.small.trace
}

if command -v python3 >/dev/null; then
    show_engine python game.py 's/self.deck:/True:/'
elif command -v node >/dev/null; then
    show_engine js game.mjs 's/this.deck.length/1/'
fi

heading "Next"
echo "These files are in build/demo. To see the whole game, try:"
echo "  build/bin/misdeal show build/demo/game.trace"
