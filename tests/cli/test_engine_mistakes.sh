#!/usr/bin/env bash
# Every command tells of a broken adapter once, and of an engine that ignores its seed first.
source "$(dirname "$0")/common.sh"

cp "$MISDEAL_SOURCE"/tests/bridge/{eights,coins}.{engine,mjs} .
export MISDEAL_PLUGIN_PATH=$PWD

# each GAME FUNCTION: calls it with every command that plays the game.
each() {
    run 0 misdeal record "$1" --seed 1 --games 2 -o "$1-games"
    local trace=$1-games/$1-1.trace
    "$2" games "$1"
    "$2" record "$1" --seed 1 --games 2 -o more
    "$2" replay "$1-games"
    "$2" replay "$1-games" --update
    "$2" show "$trace" --at end
    "$2" report "$1-games" -o report.html
    "$2" shrink "$trace"
    "$2" sim "$1" --seed 1
    "$2" find "$1" --seed 1 --where 'turn > 900'
    "$2" fuzz "$1" --seed 1
    "$2" play "$1" --seed 1 --bot random,random -o played.trace
}

is_broken() {
    FAULT=print run 2 misdeal "$@" </dev/null
    same "$(cat out err | grep -c 'The line is: a coin drops')" 1
    [[ ! -e findings ]] || [[ -z $(find findings -name '*.trace') ]] || fail "'$1' made a finding of it"
}
each coins is_broken

is_unseeded() {
    FAULT=unseeded misdeal "$@" </dev/null >out 2>&1 || true
    grep -v 'is kept in' out | sed -n 1p >first
    has first "the engine ignores its seed"
    has out "The usual cures"
}
each eights is_unseeded
