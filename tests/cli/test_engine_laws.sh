#!/usr/bin/env bash
# In an engine that knows only `hello`, `new` and `apply`, a fault of each law is found and shrunk.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_SOURCE/tests/bridge

# finds FAULT SIGNATURE MOVES: fuzzing reports that in a trace of at most so many moves, which fails
# so in a new process, and passes without the fault.
finds() {
    FAULT=$1 run 1 misdeal fuzz eights --seed 1 --games 60 --first --out "$1"
    has out "$2: "
    local trace
    trace=$(echo "$1"/*.trace)
    (($(grep -cE '^(try )?p[12] ' "$trace") <= $3)) || fail "$1 has over $3 moves"
    FAULT=$1 run 1 misdeal replay "$trace"
    has out "$2: "
    HELLO='{}' run 0 misdeal replay "$trace"
}

finds refused listed-is-valid/refused/play 12
finds unlisted valid-is-listed/unlisted/play 2
finds any-seat valid-is-listed/other-seat 8
finds impure pure/apply 2
finds twice move-text/repeated/play 2
finds deadlock no-deadlock/no-move/draw 8
finds throw crash/TypeError/playAce 6
has throw/*.trace 'at playAce'
tail -n 1 throw/*.trace | grep -q '^try p. play Ace' || fail 'the trace lacks the move that throws'
finds garbage crash/RangeError/refusal 1
finds random deterministic/move 15
HELLO='{"invariants":["cards"]}' finds lose invariant/cards/play 8
HELLO='{"max_moves":20}' finds none ends/move-bound 21

# These two are told first, by any command, and end the search.
finds unseeded deterministic/deal 0
FAULT=unseeded run 1 misdeal record eights --seed 1 -o unseeded.trace
cat out err >both
has both 'the engine ignores its seed'
has both 'Seed every random generator'
FAULT=carry run 1 misdeal fuzz eights --seed 1 --games 100000 --out carry
has out "carries something from one game into the next: turn is '1', but '3'"
FAULT=carry run 1 misdeal replay carry
finds process deterministic/fresh-process 0
FAULT=process HELLO='{"ignore":["table"]}' run 0 misdeal fuzz eights --seed 1 --games 10

# No alarm for a correct engine, one that takes a longer spelling of a move, or one whose refusals
# lack the position. There a refusal that changes the game must not spoil a replay.
run 0 misdeal fuzz eights --seed 1 --games 40 --json
one_job=$(jq -s last.moves out)
run 0 misdeal fuzz eights --seed 1 --games 40 --jobs 2 --json
json "last.moves == $one_job"
FAULT=lenient run 0 misdeal fuzz eights --seed 1 --games 20
run 0 misdeal record eights --seed 2 -o game.trace
BARE_REFUSALS=1 run 0 misdeal replay game.trace
BARE_REFUSALS=1 FAULT=impure run 0 misdeal replay game.trace --skip pure
BARE_REFUSALS=1 finds impure,bare pure/apply 2
has impure,bare/*.trace "changed the state: after 'p"
BARE_REFUSALS=1 FAULT=coin run 1 misdeal fuzz eights --seed 1 --games 20 --out coin --json
json 'map(.law // empty) | unique == ["deterministic"]'

# Nor for one that takes a choice of cards in any order, or writes null for what a reply lacks.
FAULT=pairs run 0 misdeal fuzz eights --seed 1 --games 20 --out pairs
APPLY='{"refused":"not now","error":null,"state":null,"to_move":null,"moves":null}' HELLO='{"protocol":1,"name":"scripted","seats":2}' \
    run 1 misdeal fuzz scripted --seed 1 --games 1 --out nulls
has out 'listed-is-valid/refused/go'

# Chance that is not seeded gives no trace that would never replay.
FAULT=coin run 1 misdeal record eights --seed 1 -o coin.trace
has err 'deterministic/move'
[[ ! -e coin.trace ]] || fail 'a game that cannot be replayed was recorded'

printf '%s\n' 'misdeal 1' 'game eights' 'seed 1' 'reject p1 play Three of Clubs' >reject.trace
run 0 misdeal replay reject.trace
run 2 misdeal record eights --seed 1 --option hand=20
has err 'hand must be below 14'

# `no-leak` holds an engine's own views against what it declares hidden.
export STATE='{"players":[{"hand":["Ace"]},{"hand":["Two"]}]}'
export HELLO='{"protocol":1,"name":"scripted","seats":2,"private":["pN.hand"],"requests":["view"]}'
VIEW='{"players":[{"hand":[null]},{"hand":[null]}]}' run 0 misdeal fuzz scripted --seed 1 --games 2
lacks out no-leak
VIEW=$STATE run 1 misdeal fuzz scripted --seed 1 --games 2
has out 'no-leak/view/pN.hand'
