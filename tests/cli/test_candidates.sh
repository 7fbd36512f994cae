#!/usr/bin/env bash
# A game may give candidates and an attempt. A fault in one names its move, and hides no other.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

faulty=$MISDEAL_TEST_PLUGINS/faulty
game=$faulty/attempts_moves.so

# ends_in FILE MOVE: the last move of the trace is a `try` of that one.
ends_in() {
    [[ $(grep -v '^#' "$1" | tail -n 1) =~ ^try\ p[12]\ $2 ]] || fail "$1 does not end in $2"
}

# The host works out the legal moves, and refuses other seats itself.
cat >legal.trace <<'END'
misdeal 1
game toy
set p1.hand = Bell
expect moves.count = 4
expect moves.1 = play Bell
reject p1 play Acorn
reject p2 pass
p1 play Bell
END
run 0 misdeal replay legal.trace "$MISDEAL_SOURCE/tests/plugins/faulty/tour.trace" --plugin "$game"
run 0 misdeal fuzz "$game" --seed 1 --games 100
run 0 misdeal record "$game" --seed 1 -o game.trace
run 0 misdeal replay game.trace --plugin "$MISDEAL_TEST_PLUGINS/toy.so"
run 2 misdeal record "$faulty/has_attempt_and_reduce.so"
has err "\`attempt\` stands in place of"

for case in spins:hang/attempt/Dagger aborts:crash/abort/attempt_aborting; do
    plugin=$faulty/${case%:*}_in_attempt.so
    for command in record 'sim --games 20' 'fuzz --first'; do
        read -ra words <<<"$command"
        rm -rf findings
        run 1 misdeal "${words[@]}" "$plugin" --seed 1 --timeout 0.1
        cat out err >told
        has told "${case#*:}"
        for file in findings/*.trace; do
            ends_in "$file" 'play Dagger'
            run 1 misdeal replay "$file" --plugin "$plugin" --timeout 0.1
            has out "${case#*:}"
        done
    done
done

# A Dagger that hangs is a candidate in most positions. The other fault is still found and shrunk,
# and replays as itself with no wait.
plugin=$faulty/spins_and_scores_in_attempt.so
run 1 misdeal fuzz "$plugin" --seed 1 --games 1000 --timeout 0.1 --out two --json
json '[.[:-1][].signature] | sort == ["hang/attempt/Dagger", "promise/scores-its-worth/Crown"]'
run 1 misdeal replay two/*crown*.trace --plugin "$plugin" --timeout 1000 --json
json 'all(.signature == "promise/scores-its-worth/Crown")'

while read -r variant signature move; do
    run 1 misdeal fuzz "$faulty/$variant.so" --seed 1 --games 2000 --first --out "$variant" --json
    json "first | .confirmed and (.signature | startswith(\"$signature\"))"
    [[ -z $move ]] || ends_in "$(jq -rs 'first.file' out)" "$move"
done <<'END'
impure_attempt pure/attempt/Bell play Bell
refuses_every_candidate no-deadlock/no-move
leaks_in_attempt no-leak/moves/draw draw
END

# ---- An engine whose `moves` are candidates ----

cp "$MISDEAL_SOURCE"/tests/bridge/eights.{engine,mjs} .
printf 'misdeal 1\ngame eights\nseed 1\nexpect moves.count = 7\n' >deal.trace
run 1 misdeal replay deal.trace --plugin eights.engine
mv out legal.txt
export HELLO='{"candidates": true}'
run 1 misdeal replay deal.trace --plugin eights.engine
cmp out legal.txt
run 0 misdeal fuzz eights.engine --seed 1 --games 5
run 0 misdeal record eights.engine --seed 1 -o eights.trace
HELLO='{}' run 0 misdeal replay eights.trace --plugin eights.engine
for case in impure:pure/apply deadlock:no-deadlock/no-move throw:crash/; do
    FAULT=${case%:*} run 1 misdeal fuzz eights.engine --seed 1 --games 200 --first --no-shrink --json \
        --out "${case%:*}"
    json "first | .confirmed and (.signature | startswith(\"${case#*:}\"))"
done
