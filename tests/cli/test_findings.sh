#!/usr/bin/env bash
# Findings: what their files hold, known ones, and that one fault hides no other.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty

# Each fault comes once, fails under the command in its comment, and passes on the sound game.
run 1 misdeal fuzz "$faulty/has_two_faults.so" --games 200 --seed 1 --json --out "it's here"
json '[.[:-1][].signature] | sort == ["invariant/census/Dagger", "promise/scores-its-worth/Crown"]'
json '.[-1].findings == 2 and all(.[:-1][]; .confirmed)'
run 0 cat "it's here/summary.json"
json 'all(.[0].findings[]; .moves <= 3)'
finding="it's here/toy-invariant-census-dagger.trace"
has "$finding" "# law: invariant"
has "$finding" "# status: confirmed in a fresh process"
has "$finding" "# versions: misdeal "
lacks "$finding" "@"
same "$(tail -n 1 "$finding" | cut -d' ' -f1,3-)" "try play Dagger"
run 1 eval "$(sed -n 's/^# replay: //p' "$finding")"
has out "invariant/census/Dagger"
run 0 misdeal replay "it's here" --plugin "$toy"

# A late fault also gets a scenario. A longer trace never replaces a shorter one.
late=$faulty/loses_card_late.so
run 1 misdeal fuzz "$late" --games 3000 --seed 1 --first --json --out late
json '.[0].small_file == "late/toy-invariant-census-dagger.small.trace"'
run 0 jq '.findings[0]' late/summary.json
json '.[0] | .small_moves == 1 and .moves > 10'
shrunk=$(jq .moves out)
run 1 misdeal replay late --plugin "$late"
has out "0 passed, 2 failed"
run 1 misdeal fuzz "$late" --games 3000 --seed 2 --first --json --out late --no-shrink
run 0 jq '.findings[0]' late/summary.json
json ".[0].moves <= $shrunk and .[0].small_moves == 1"

# A shorter trace replaces a longer one, so a length is told only once the search is over.
replacing=("$faulty/loses_card.so" --games 600 --seed 5 --no-shrink)
run 1 misdeal fuzz "${replacing[@]}" --first --out first
run 1 misdeal fuzz "${replacing[@]}" --out last
moves=$(jq '.findings[0].moves' last/summary.json)
((moves < $(jq '.findings[0].moves' first/summary.json))) || fail "the trace was not replaced"
same "$(grep -o '([0-9]* move' out)" "($moves move"
run 1 misdeal fuzz "${replacing[@]}" --out streamed --json
json '.[0] | has("file") and (has("moves") | not)'
run 1 misdeal find "${replacing[@]:0:5}" --where 'p1.score > 9999' --out sought
same "$(grep -o 'dagger.trace ([0-9]* move' err)" \
    "dagger.trace ($(grep -c '^\(try \)\?p[12] ' sought/*dagger.trace) move"

# Known findings do not fail a run, others do, and those that pass are reported as fixed.
run 0 misdeal fuzz "$faulty/has_two_faults.so" --games 200 --known "it's here" --out again
has out "known: invariant/census/Dagger"
has out "No new findings, 2 known"
same "$(ls -A again)" summary.json
run 1 misdeal fuzz "$faulty/has_two_faults.so" --games 200 --known "$finding" --no-shrink --json
json '.[-1] | .findings == 1 and .known == 1'
run 0 misdeal fuzz "$faulty/scores_too_much.so" --games 50 --known "it's here" --json
json ".[-1].fixed == [\"$finding\"]"

# A fault in every game does not hide a late one, nor does a plugin that says little.
for case in masks_by_crash:crash masks_by_hang:hang masks_by_promise:promise \
    masks_in_one_kind:crash; do
    run 1 misdeal fuzz "$faulty/${case%:*}.so" --games 2500 --seed 1 --timeout 0.1 --no-shrink --json
    json "[.[:-1][] | select(.confirmed).law] | unique == ([\"${case#*:}\", \"invariant\"] | sort)"
done
run 1 misdeal fuzz "$faulty/bare_loses_card_late.so" --games 5000 --seed 1 --first --no-shrink

# A hang is suspected early, but only the whole timeout makes it one.
run 1 misdeal fuzz "$faulty/masks_by_hang.so" --time 100 --timeout 0.4 --first --no-shrink --seed 1
has out "hang/reduce/pass: the plugin took over 0.4 CPU seconds"
run 0 misdeal fuzz "$faulty/starts_slowly.so" --time 0.1 --seed 1 --skip deterministic

# Two hangs in one callback are two findings.
run 1 misdeal fuzz "$faulty/has_two_hangs.so" --games 20 --seed 1 --timeout 0.05 --no-shrink --json
json '[.[:-1][].signature] | sort == ["hang/reduce/pass", "hang/reduce/swap"]'

# What merely follows from a game that is not deterministic is no finding of its own.
run 1 misdeal fuzz "$faulty/address_in_list.so" --games 200 --seed 1 --no-shrink --json
json '[.[:-1][].law] | unique == ["deterministic"]'

# sim looks for a write beyond the state once a game, and still names the move that made it.
run 1 misdeal sim "$faulty/writes_past_state.so" --games 20 --seed 1
has err crash/past-state
cat findings/toy-crash-past-state*.trace >traces
has traces "try p1 play Dagger"

# In some games it looks after each move, since a later move can take such a write back.
run 1 misdeal sim "$faulty/flips_past_state.so" --games 20 --seed 1
has err crash/past-state

# record and sim keep their findings too.
for command in "record -o game.trace" "sim --games 20"; do
    rm -rf findings
    # shellcheck disable=SC2086 # The command has flags.
    run 1 misdeal $command "$faulty/masks_by_crash.so" --seed 1
    has err "findings/toy-crash-abort-"
    run 1 misdeal replay findings --plugin "$faulty/masks_by_crash.so"
    run 0 misdeal replay findings --plugin "$toy"
done
