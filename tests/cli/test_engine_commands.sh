#!/usr/bin/env bash
# `games`, `show`, `sim`, `find`, `record`, `replay --update` and `merge` on engines.
source "$(dirname "$0")/common.sh"

cp "$MISDEAL_SOURCE"/tests/bridge/{eights,coins}.{engine,mjs} .
export MISDEAL_PLUGIN_PATH=$PWD

run 0 misdeal games coins --json
json '.[0] | .engine and .requests[3:] == ["apply_all", "set", "view"] and (.verbs | sort) == ["peek", "take"]
    and ([.paths[].name] | contains(["pN.purse", "bag.<key>.worth", "bonus.metal"]))
    and any(.declared[]; . == {name: "bag", help: "secret"})'
run 0 misdeal games eights
has out "An engine, from"
has out "  pN.hand"

printf '%s\n' 'misdeal 1' 'game coins' 'seed 0' 'p1 take' 'p2 take' 'p1 peek' >coins.trace
run 0 misdeal show coins.trace --at 2 --json
json '.[0] | .["p1.purse"] == ["Brass"] and .["p1.purse.brass.worth"] == 5 and .bag[0] == "Zinc"'
run 0 misdeal show coins.trace --at 2 --scenario
same "$(grep -c '^set ' out)" 4
cp out scenario.trace
same "$(misdeal show scenario.trace --at 0)" "$(misdeal show coins.trace --at 2)"
run 2 misdeal show coins.trace --at 3 --scenario
has err "cannot set p1.seen"
FAULT="set" run 2 misdeal show coins.trace --at 2 --scenario
has err "turn is '2', but '0' once the engine has loaded its state"
run 0 misdeal record eights --seed 1 --games 2 --changes -o games
run 2 misdeal show games/eights-1.trace --scenario
has err "add \`load\` to its adapter"

# A recording is explained by its changes, and updated.
has games/eights-1.trace "saw p1.hand = "
FAULT=count run 1 misdeal replay games
has out ".draws: recorded "
FAULT=count run 0 misdeal replay games --update
FAULT=count run 0 misdeal replay games

run 0 misdeal sim coins --games 5 --measure bonus.rate --measure p1.purse.count --measure turn --json
json '.[0].measures | map_values(.mean) == {"bonus.rate": 0.5, "p1.purse.count": 4, turn: 8}'
run 2 misdeal sim coins --games 1 --measure bonus.metal
has err "needs a number"
run 2 misdeal sim coins --games 1 --measure prize
has err "no game ended with the path prize"
run 2 misdeal sim coins --bot greedy

# A name is read in any letter case, also where it was typed before the engine first showed it.
run 0 misdeal find coins --seed 1 --games 20 --where 'bonus.metal = platinum' -o found.trace
run 0 misdeal replay found.trace
run 1 misdeal find coins --seed 1 --games 5 --where 'prize = 3' --where 'bonus.rate > 1'
has err "never appeared, and \`misdeal games\` lists those that do: prize = 3"
has err "never held, even alone: bonus.rate > 1"

for fuzzer in libfuzzer afl; do
    run 2 misdeal fuzz coins --engine "$fuzzer"
    has err "Leave --engine out"
done

for seed in 1 2; do
    FAULT=throw run 1 misdeal fuzz coins --seed "$seed" --games 2 --out "night/$seed" --corpus "night/$seed/corpus"
done
run 0 misdeal merge night -o merged --json
json '.[-1].games == 4'
FAULT=throw run 1 misdeal replay merged/coins-crash*.trace
