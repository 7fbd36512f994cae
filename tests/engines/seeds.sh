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

# The game's own cases are the seeds by default. A few games from a new deal reach far less.
fuzz 0 dominion --games 1500
json 'last | .unreached | map(select(startswith("card"))) == []'
