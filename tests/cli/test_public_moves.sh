#!/usr/bin/env bash
# What a seat learns of another seat's moves, in each game.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# told GAME: leaves in `out` the first moves of a random game, as p2 learns of them.
told() {
    run 0 misdeal record "$@" --seed 1 --max-moves 150 -o game.trace
    run 0 misdeal show game.trace --as p2 --json
}

# whole VERB, and verb_only VERB: the other seats made such moves, and p2 has all or none of their words.
moves='map(select(.seat != "p2") | .text'
whole() {
    json "$moves | select(startswith(\"$1 \"))) | length > 0 and all(. != \"$1 ...\")"
}
verb_only() {
    json "$moves | select(startswith(\"$1 \"))) | unique == [\"$1 ...\"]"
}

printf '%s\n' 'misdeal 1' 'game dominion' 'option kingdom = Cellar' 'set p1.hand = Cellar, Gold' \
    'p1 play_action Cellar' 'p1 discard_for_cellar Gold' 'p1 end_phase' 'p1 buy Copper' >game.trace
run 0 misdeal show game.trace --as p2 --json
json 'map(.text) == ["play_action Cellar", "discard_for_cellar ...", "end_phase", "buy Copper"]'

told mariash
whole play_card
verb_only discard_talon

told mtg
whole play_land
verb_only choose
