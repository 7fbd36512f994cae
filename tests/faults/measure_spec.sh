#!/usr/bin/env bash
# Learns a spec from a real game and counts its false alarms, for `./dev faults --specs`.
#
# Usage: measure_spec.sh BUILD FOLDER SECONDS SEED GAME
#
# Leaves the spec and any findings in FOLDER/GAME, and one JSON object in FOLDER/GAME.json.
set -euo pipefail

misdeal=$(realpath "$1")/bin/misdeal seconds=$3 seed=$4 game=$5
folder=$(realpath -m "$2/$game")
rm -rf "$folder" && mkdir "$folder"
cd "$folder"

# Under a minute's worth on a slow machine. With a count and not a time, a seed gives the same spec on any machine.
declare -A games=([dominion]=20000 [mtg]=17000 [mariash]=220000)
TIMEFORMAT='%3U %3S'
{ time "$misdeal" learn "$game" --games "${games[$game]}" --seed "$seed" -o learned.spec --json \
    >learn.json 2>log; } 2>learn.time || (($? == 1))
# A run is ended by the clock, so on a busy machine further seeds make up the CPU time.
left=${seconds%.*}
while ((left > 0)); do
    seed=$((seed + 1000))
    "$misdeal" fuzz "$game" --spec learned.spec --seed $seed --time $((left + 1)) --skip promise \
        --json >>fuzz.json 2>>log || (($? == 1))
    left=$(jq -s "$seconds - (map(select(.games).cpu_seconds) | add) | ceil" fuzz.json)
done
jq -n -c --arg game "$game" --argjson times "[$(tr ', ' '.,' <learn.time)]" \
    --slurpfile learned learn.json --slurpfile fuzzed fuzz.json \
    '{$game, learn_seconds: ($times | add)} + ($learned | last | {rules, surprises})
     + ($fuzzed | {alarms: map(select(.law == "spec")) | length} 
        + (map(select(.games)) | {moves: map(.moves) | add, cpu_seconds: map(.cpu_seconds) | add}))' \
    >"$folder.json"
