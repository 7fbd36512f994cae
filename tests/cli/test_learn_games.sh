#!/usr/bin/env bash
# What a short run of `learn` writes of the real games.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# A discount is no reason to lose a price, and a bound is where the deck really runs short.
run 0 misdeal learn dominion --card Laboratory --games 1000 --seed 2 -o -
has out 'coins -= 5 if discount = 0'
has out 'if and only if phase = buy and buys > 0 and coins + discount >= 5 and supply.it > 0'
has out 'me.hand.count += 1 if me.deck.count + me.discard.count >= 2'

# Cards that are all offered alike get one line, which a later run knows again.
run 0 misdeal learn mariash --games 2500 --seed 1 -o mariash.spec
has mariash.spec 'offer choose_trump each card'
lacks mariash.spec 'offer choose_trump 7C'
run 0 misdeal learn mariash --games 2500 --seed 1 -o mariash.spec
has out 'mariash.spec is as it was'

# The count of refuted rules is of the card that was asked for.
run 0 misdeal learn dominion --card Smithy --games 400 --seed 1 --json -o smithy.spec
json 'last | .rules > 0 and .refuted < 50'
