#!/usr/bin/env bash
# Traces become a fuzzer's seeds, move for move, and its inputs become a corpus of traces.
source "$(dirname "$0")/common.sh"

# From one move short of the fault, a few hundred games are enough.
dial 11 >near.trace
fuzz 1 "$deep" --from near.trace --games 5000 --first
opens_vault "$(jq -r -s 'first.file' out)"

# A run that does not look for the fault leaves the way to it in the corpus, for the next.
fuzz 0 "$deep" --from near.trace --games 300 --max-moves 1 --skip invariant --corpus corpus --jobs 2
json 'last | .games == 300 and .moves > 11'
grep -q '^p1 dial 7' corpus/deep-*.trace || fail 'the corpus lost the longest game'
fuzz 1 "$deep" --corpus corpus --games 20000 --first

# The game's own traces are the seeds by default, unless they lack an option that is given.
same "$(readlink "$MISDEAL_GAMES/instrumented/dominion.corpus")" "$MISDEAL_SOURCE/corpus/dominion"
mkdir -p own/instrumented/deep.corpus
cp "$deep" own
cp "$MISDEAL_TEST_PLUGINS/instrumented/deep.so" own/instrumented
dial 12 >own/instrumented/deep.corpus/whole.trace
fuzz 1 own/deep.so --games 200
fuzz 0 own/deep.so --games 200 --option alarm=yes
