#!/usr/bin/env bash
# A card that can be picked, but never played, is not reached.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

faulty=$MISDEAL_TEST_PLUGINS/faulty

for kind in '' silently_ verbless_ bare_; do
    plugin=$faulty/${kind}never_plays_dagger.so
    rm -rf night
    run 1 misdeal fuzz "$plugin" --games 60 --seed 1 --no-shrink --coverage --out night/1
    has out 'Unreached cards: Dagger'
    has out 'Unreached moves: play Dagger'
    grep -qE '^Dagger +[1-9][0-9]* +[1-9][0-9]* +0  play$' out || fail 'the table lacks the row'
done
run 0 cat night/1/summary.json
json '.[0].coverage | .cards.Dagger.played > 0 and .card_verbs.Dagger.swap.played > 0'
json '.[0].unreached == ["card Dagger", "move play Dagger"]'

# A run that was never offered the move does not make up for that. One that played it does.
mkdir night/2 night/3
jq 'del(.coverage.card_verbs.Dagger.play) | .unreached = [] | .games = 7' out >night/2/summary.json
run 0 misdeal merge night -o merged --json
json '.[-1].unreached == ["card Dagger", "move play Dagger"]'
jq '.coverage.card_verbs.Dagger.play.played = 1 | .unreached = [] | .games = 8' night/1/summary.json \
    >night/3/summary.json
run 0 misdeal merge night -o merged --json
json '.[-1].unreached == []'

# The crash is known, but the gate still wants the card played.
run 1 misdeal check "$plugin" --known night/1 --games 60
has out 'never played in fuzzing'

for game in dominion mariash mtg; do
    run 0 misdeal fuzz $game --games 30 --seed 1 --out sound
    lacks out 'Unreached moves'
done
