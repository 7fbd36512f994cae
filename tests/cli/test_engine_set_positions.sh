#!/usr/bin/env bash
# An engine that can `set` is also fuzzed from generated positions, in which no card is made or lost.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

cp "$MISDEAL_SOURCE"/tests/bridge/eights.engine .
# It learns `set`, and keeps each position that it is given.
sed '/^function answer(request) {$/a\
  if (request.op === "set") {\
    game = request.state;\
    appendFileSync("given", JSON.stringify(game) + "\\n");\
    return position();\
  }' "$MISDEAL_SOURCE"/tests/bridge/eights.mjs >eights.mjs
export HELLO='{"requests": ["set"], "invariants": ["cards"], "secret": ["stock"], "private": ["pN.hand"]}'

run 0 misdeal fuzz ./eights.engine --seed 1 --games 400 --skip snapshot
lacks out doubt
cp given out
json 'all([.stock[], .pile[], .players[].hand[]] | length == 30 and (unique | length) == 30)'
json 'any(.turn == 1 and (.players[0].hand | length) < 3)'

rm given
run 0 misdeal fuzz ./eights.engine --seed 1 --games 100 --skip snapshot --from-deal
[[ ! -e given ]] || fail "--from-deal set a position"
