#!/usr/bin/env bash
# find: from conditions to a short game.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty

# The game is played from the deal, is short, and ends with the conditions.
run 0 misdeal find "$toy" --seed 1 --games 2000 --where 'P2.score>=9' --where 'p1.hand.count = 5'
cp out found.trace
same "$(tail -n 2 found.trace)" $'expect P2.score >= 9\nexpect p1.hand.count = 5'
lacks found.trace "set "
same "$(grep -c '^p[12] ' found.trace)" 6
run 0 misdeal replay found.trace --plugin "$toy"
run 0 misdeal find "$toy" --seed 1 --games 2000 --where 'P2.score>=9' --where 'p1.hand.count = 5' \
    --jobs 2 -o again.trace --json
json '.[0] | .found and .moves == 6 and .file == "again.trace"'
cmp found.trace again.trace || fail "the game depends on --jobs"
[[ ! -e findings ]] || fail "find made a folder for nothing"

# What holds at the deal takes no move. What random play never reaches is climbed to.
run 0 misdeal find "$toy" --where 'p1.hand has 2 Crown' --json
json '.[0].moves == 0'
run 0 misdeal find "$toy" --seed 1 --games 3000 --option rounds=40 --where 'p1.score >= 56' \
    --where 'p2.score = 0' --json

# Nothing found.
run 1 misdeal find "$toy" --games 100 --where 'p1.hand.count = 6' --where 'over = yes' -o none.trace
has err "never held, even alone: p1.hand.count = 6"
lacks err "alone: over"
[[ ! -e none.trace ]] || fail "a file was written"

# A fault on the way is a finding.
run 1 misdeal find "$faulty/scores_too_much.so" --games 100 --seed 1 --where 'p1.score = 1000'
has err "findings/toy-promise-scores-its-worth-crown.trace"

run 2 misdeal find "$toy"
has err "find needs a condition"
run 2 misdeal find "$toy" --where 'p1.hnad has Crown'
has err "did you mean 'p1.hand'?"
run 2 misdeal find "$toy" --where 'p1.hand < Crown'
has err "only numbers have an order"
run 2 misdeal find "$toy" --where 'p1.hand'
