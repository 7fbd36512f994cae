#!/usr/bin/env bash
# `play`, `mcp` and `report` on engines: what a seat is shown, and how a game ends badly.
source "$(dirname "$0")/mcp.sh"

cp "$MISDEAL_SOURCE"/tests/bridge/{eights,coins}.{engine,mjs} .
export MISDEAL_PLUGIN_PATH=$PWD:$MISDEAL_PLUGIN_PATH

# From seed 0, p1 takes Brass and Zinc, and p2 takes Iron and Lead. Gold is last in the bag.
keeps_secrets() {
    cat "$@" >told
    if grep -iwE 'iron|lead|gold' told >&2; then fail "p1 is told of a hidden coin"; fi
}

FAULT=chatter run 0 misdeal play coins.engine --seed 0 --bot random <<<$'take\ntake\nview'
has out "purse.zinc.worth 4"
keeps_secrets out err
lacks err "who sees what"
FAULT=chatter run 0 misdeal play coins.engine --seed 0 <<<$'take\nlift'
has err "the bag holds Gold"
has err "the moves are take, peek"
run 0 misdeal play coins.engine --seed 0 --bot random <<<lift
has err "that is not among the legal moves"

FAULT=throw run 1 misdeal play coins.engine --seed 0 --bot random -o crash.trace <<<$'take\ntake'
has err "crash: the engine has failed"
keeps_secrets out err
has crash.trace "cannot lift Lead"
FAULT=print run 2 misdeal play coins.engine --seed 0 <<<$'take\ntake\ntake\nview'
same "$(grep -c 'a coin drops' err)" 1

run 0 misdeal play eights.engine --seed 1 --bot random <<<$'draw\ndraw'
same "$(grep -c 'does not say who sees what' err)" 1
has out "stock 19 ?"

# A move of the engine's comes before a command of the same name.
sed 's/"peek"/"back"/g' coins.mjs >back.mjs
sed s/coins/back/ coins.engine >back.engine
chmod +x back.engine
run 0 misdeal play back.engine --seed 0 <<<back
has out "seen Brass"

printf '%s\n' 'misdeal 1' 'game coins' 'seed 0' 'p1 take' 'p2 peek' 'p2 take Iron' \
    'expect bag.gold.worth = 4' 'expect bag.iron.worth = none' 'expect p1.purse = Brass' >game.trace
FAULT=chatter run 0 misdeal show game.trace --as p1
keeps_secrets out err
FAULT=chatter run 0 misdeal report game.trace --as p1 -o p1.html
grep '^{"kind"' p1.html >records
keeps_secrets records out err
has records '"name":"p1.purse","field":"purse","seat":1,"shape":"list","cards":true'
has records "expect p1.purse = Brass"

{
    greet 2025-11-25
    for game in {1..30}; do new "\"game\":\"coins\",\"seed\":\"0\",\"bots\":\"random\",\"gameId\":\"g$game\""; done
    for game in {1..30}; do tool execute "{\"gameId\":\"g$game\",\"move\":\"take\"}"; done
} >in
FAULT=chatter STARTS=$PWD/starts serve --timeout 5
answers '.[-1].view | .["p1.purse"] == ["Brass"] and .["p2.purse"] == ["?"] and .turn == 2'
keeps_secrets out err
(($(wc -l <starts) <= 3)) || fail "30 games took $(wc -l <starts) processes"

{
    greet 2025-11-25
    new '"game":"eights"'
    new '"game":"coins","seed":"0"'
    for _ in 1 2 3 4; do tool execute '{"move":"take"}'; done
} >in
FAULT=throw serve --timeout 5
answers '(.[0].secrecy | test("who sees what")) and .[1].secrecy == null and .[-1].law == "crash"'
FAULT=print run 2 misdeal mcp <in
answers '.[-2] | .law == null and (.error.message | test("the adapter of coins.engine is broken"))'
