#!/usr/bin/env bash
# `sim` counts the very games that `record` plays.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_TEST_PLUGINS

run 0 misdeal record toy --seed 100 --games 12 --option rounds=2 -o games
for game in games/*; do
    misdeal show "$game" --at end --json
done >ends.json
wins=$(jq -cs '[("p1", "p2") as $seat | map(select(.winners == [$seat])) | length]' ends.json)
mean=$(jq -s 'map(.["p1.score"]) | add / length' ends.json)

run 0 misdeal sim toy --seed 100 --games 12 --option rounds=2 --measure p1.score --json
json ".[0] | .games == 12 and .moves == 48 and .wins == $wins and (.wins | add) + .shared == 12"
json ".[0].measures[\"p1.score\"].mean - $mean | fabs < 1e-6"

run 0 misdeal sim toy --seed 1 --games 200 --bot random,greedy --json
json '.[0] | .wins[1] > 180 and .win_intervals[1][0] < .wins[1] / 200'
run 0 misdeal sim toy --seed 1 --games 5 --max-moves 3 --json
json '.[0] | .unfinished == 5 and .moves == 15'
run 0 misdeal sim toy --seed 1 --games 5 --bot greedy
has out 'p2 greedy'

run 2 misdeal sim toy --bot gredy
has err 'greedy'
run 2 misdeal sim toy --measure p1.hand

# A limit of no moves gives the deal alone.
run 0 misdeal record toy --seed 1 --max-moves 0 -o deal.trace
run 0 misdeal replay deal.trace --partial --json
json 'last | .moves == 0'
run 0 misdeal sim toy --seed 1 --games 3 --max-moves 0

# A crash that only a run of games leads to still fails the run, and leaves that game's moves.
run 1 misdeal sim "$MISDEAL_TEST_PLUGINS/faulty/aborts_in_late_game.so" --seed 1 --games 1000
has err crash/abort
cat findings/*.trace >traces
has traces 'play Dagger'
