#!/usr/bin/env bash
# Magic's bots do what they are for.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

run 0 misdeal sim mtg --bot combo,random --games 200 --seed 1 --json
json '.[0].wins[0] >= 180'

run 0 misdeal record mtg --bot combo,random --games 10 --seed 1 -o games
for move in "cast Show and Tell" "activate Sneak Attack" "attack Emrakul" "attack Griselbrand"; do
    run 0 grep -r "^p1 $move" games
done

deck="20 Volcanic Island, 20 Flusterstorm, 8 Lightning Bolt"
run 0 misdeal record mtg --bot hoarder,hoarder --seed 2 --option "deck1=$deck" \
    --option "deck2=$deck" --max-moves 800 -o storm.trace
run 0 misdeal show storm.trace
has out "the stack is 64 objects deep"
