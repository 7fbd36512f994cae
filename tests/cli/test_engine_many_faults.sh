#!/usr/bin/env bash
# An engine with several faults at once, whose cards are a plain pack.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_SOURCE/tests/bridge

HELLO=$(jq -nc '{invariants: ["cards"], cards: [
    ("Two Three Four Five Six Seven Eight Nine Ten Ace" | split(" "))[] as $rank
    | ("Clubs", "Hearts", "Spades") | "\($rank) of \(.)"]}')
export HELLO

# The verb takes the blame, and the rank tells two faults apart. An exception on a move that is only
# tried ends no game.
FAULT=Two-lost,Ten-lost,garbage,any-seat run 1 misdeal fuzz eights --seed 1 --games 80 --no-shrink --out many --json
json '[.[:-1][].signature | sub("#rank-T.*"; "#") | sub("other-seat.*"; "other-seat")] | sort == [
    "crash/RangeError/refusal", "invariant/cards/play", "invariant/cards/play#", "valid-is-listed/other-seat"]'
two=$(grep -l '^# symptoms: .* rank:Two$' many/*.trace)
FAULT=Two-lost,Ten-lost,garbage,any-seat run 1 misdeal replay "$two" --json
json '.[0].signature == "invariant/cards/play"'
FAULT=Ten-lost,garbage,any-seat run 0 misdeal replay "$two"

FAULT=all-lost run 1 misdeal fuzz eights --seed 1 --games 30 --no-shrink --out one
has out ", also under: play rank:"
has out "1 finding"
