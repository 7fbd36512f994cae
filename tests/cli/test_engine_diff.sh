#!/usr/bin/env bash
# `diff` between two engines, and between a plugin and its port.
source "$(dirname "$0")/common.sh"

cp "$MISDEAL_SOURCE"/tests/bridge/{eights,toy}.{engine,mjs} .
plugin=$MISDEAL_TEST_PLUGINS/toy.so

# variant VARIABLE=VALUE: writes new.engine, which is eights with that in its environment.
variant() {
    printf '#!/bin/sh\nexec env %q node eights.mjs\n' "$1" >new.engine
    chmod +x new.engine
}

# differs OLD NEW KIND PATH [ARGUMENT...]: they differ so, and the trace tells them apart.
differs() {
    run 1 misdeal diff --old "$1" --new "$2" --seed 1 --games 60 --json "${@:5}"
    json ".[0].difference | .kind == \"$3\" and .confirmed and [.values[].path | sub(\"[.][0-9]+\"; \".N\")] == [$4]"
}

variant FAULT=reversed
run 0 misdeal diff --old eights.engine --new new.engine --seed 1 --games 20
has out "No difference in 20 games"
variant FAULT=late
differs eights.engine new.engine field '"lasteight"'
variant FAULT=any-seat
differs eights.engine new.engine legality '"the move"'
variant FAULT=twice
differs eights.engine new.engine moves '"moves.count", "moves.N"'
variant 'HELLO={"secret":["stock"],"private":["pN.hand","pN.draws"]}'
differs eights.engine new.engine view \
    '"as p1 passes", "as p2 passes", "as p1 pile", "as p2 pile", "as p1 turn", "as p2 turn"'

variant FAULT=unseeded
run 2 misdeal diff --old eights.engine --new new.engine
has err "the new build cannot be compared: the engine ignores its seed"
has err "The usual cures"
variant FAULT=print
run 2 misdeal diff --old eights.engine --new new.engine --seed 1
same "$(cat out err | grep -c 'an ace is played')" 1

run 0 misdeal diff --old "$plugin" --new toy.engine --seed 1 --games 40 --json
json '.[0] | .moves > 400 and .only_old == ["shuffles_used"] and .only_new == ["language"]'
run 0 misdeal diff --old toy.engine --new "$plugin" --seed 1 --games 40 --json
json '.[0] | .moves > 400 and .only_new == ["shuffles_used"] and .only_old == ["language"]'

FAULT=score differs "$plugin" toy.engine field '"p2.score"'
json '.[0].difference.move_text == "p2 play Crown"'
FAULT=pile differs toy.engine "$plugin" field '"deck"'
FAULT=moves differs "$plugin" toy.engine moves '"moves.count", "moves.N"'
FAULT=any-seat differs "$plugin" toy.engine legality '"the move"'

# A path that the engine has only in a given trace is compared there, from the start.
run 0 misdeal record "$plugin" --seed 1 --option rounds=14 -o long.trace
run 0 misdeal diff --old "$plugin" --new toy.engine long.trace
FAULT=late run 1 misdeal diff --old "$plugin" --new toy.engine long.trace
has out "long.trace:1: at the start: the state differs"
has out "shuffles_used: old "
