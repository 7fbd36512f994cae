#!/usr/bin/env bash
# `misdeal shrink`: both stages, for each way in which a trace can fail.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty
tour=$MISDEAL_SOURCE/tests/plugins/faulty/tour.trace

# body FILE: prints a trace from its seed on, as one line.
body() {
    sed -n '/^seed/,$p' "$1" | paste -sd '|'
}

# shrinks_to FILE VARIANT BODY [FLAG...]: the scenario is BODY, and fails on the variant alone.
shrinks_to() {
    local file=$1 variant=$faulty/$2.so wanted=$3
    shift 3
    run 0 misdeal shrink "$file" --plugin "$variant" "$@"
    cp out scenario.trace
    same "$(body scenario.trace)" "$wanted"
    run 1 misdeal replay scenario.trace --plugin "$variant" --timeout 0.1
    run 0 misdeal replay scenario.trace --plugin "$toy"
}

# A long recording gives two files: a short game from the deal, and a scenario.
late=$faulty/scores_too_much_late.so
misdeal record "$toy" --seed 5 --option rounds=100 --option copies=8 -o long.trace
run 0 misdeal shrink long.trace --plugin "$late" -o short.trace --json
json '.[0] | .signature == "promise/scores-its-worth/Crown" and .moves <= 13 and .small_moves == 1'
lacks short.trace "set "
lacks short.trace "@"
has short.trace "# replay: misdeal replay short.trace --plugin"
has short.small.trace "set p1.score = 5"
run 1 misdeal replay short.trace short.small.trace --plugin "$late"
has out "0 passed, 2 failed"
run 0 misdeal replay short.trace short.small.trace --plugin "$toy"

# The same input gives the same results.
run 0 misdeal shrink - --plugin "$late" -o again.trace <long.trace
same "$(body again.trace) $(body again.small.trace)" "$(body short.trace) $(body short.small.trace)"

# A slow game gets less work, but enough for a short result. Its moves use a fixed CPU time, so the
# time counts them: its share takes 3 seconds.
TIMEFORMAT='%0U + %0S'
slow=$faulty/scores_too_much_slowly.so
{ time run 0 misdeal shrink long.trace --plugin "$slow" --json 2>&3; } 3>&2 2>cpu
(($(<cpu) < 10)) || fail "a slow game takes $(<cpu) seconds"
json '.[0] | .moves <= 20 and .small_moves == 1'

# The signature is kept, though another fault would be as short.
shrinks_to "$tour" has_two_faults "seed 1|set p1.hand = Crown|try p1 play Crown"

# A fault of a position needs no move, and a near miss is kept as the last one.
shrinks_to "$tour" lists_move_twice "seed 1|set p1.hand = 2 Crown"
shrinks_to "$tour" omits_pairs "seed 1|set p1.hand = 2 Crown|try p1 swap Crown, Crown"

# What no field holds cannot be jumped over.
run 0 misdeal shrink "$tour" --plugin "$faulty/undeclared_in_move.so"
[[ $(body out) == *" draw|"*"play Dagger" ]] || fail "the draw that the Dagger counts is gone"

dagger="seed 1|set p1.hand = Dagger|try p1 play Dagger"
shrinks_to "$tour" aborts "$dagger"
shrinks_to "$tour" spins "$dagger" --timeout 0.2
shrinks_to "$tour" address_in_move "$dagger"

# A failed `expect` keeps the move before it, and the value before and after that move.
{
    sed -n '1,/^p2 play Bell/p' "$tour"
    echo "expect p2.hand.count = 5"
} >expect.trace
run 0 misdeal shrink expect.trace --plugin "$faulty/bell_draws_nothing.so" -o expected.small.trace
has err "--good"
[[ ! -e expected.trace && ! -e expected.small.small.trace ]] || fail "more than the scenario is written"
same "$(grep -c '^p[12] ' expected.small.trace)" 1
run 1 misdeal replay expected.small.trace --plugin "$faulty/bell_draws_nothing.so"
has out "p2.hand.count: expected 5, but it is 4"
run 0 misdeal replay expected.small.trace --plugin "$toy"

# So does a `reject`. With --good, the move must still be one that is to be refused.
{
    sed -n '1,/^p2 play Bell/p' "$tour"
    echo "reject p1 swap 2 Acorn"
} >reject.trace
run 0 misdeal shrink reject.trace --plugin "$faulty/accepts_card_twice.so" --good "$toy" \
    --skip valid-is-listed
same "$(body out)" \
    "seed 1|set to_move = p2|set p1.hand = Acorn|set p2.hand = Bell|p2 play Bell|reject p1 swap 2 Acorn"

# A hash that differs becomes an `expect` of the field in which it does.
run 0 misdeal shrink long.trace --plugin "$faulty/scores_too_much.so" --skip promise --good "$toy"
grep -q '^expect p[12].score = ' out || fail "the hash is not restated"
cp out restated.trace
run 1 misdeal replay restated.trace --plugin "$faulty/scores_too_much.so" --skip promise
run 0 misdeal replay restated.trace --plugin "$toy"

# What cannot be shrunk is refused, and nothing is written.
run 2 misdeal shrink "$tour" --plugin "$toy" -o none.trace
has err "does not fail"
run 2 misdeal shrink "$tour" --plugin "$faulty/loses_card.so" --good "$faulty/loses_card.so" -o none.trace
has err "does not pass on the fixed build either"
sed 's/^p2 swap Acorn/p2 swap Acron/' "$tour" >typo.trace
run 2 misdeal shrink typo.trace --plugin "$toy" -o none.trace
has err "typo.trace:19: unknown card 'Acron'"
: >empty.trace
run 2 misdeal shrink empty.trace -o none.trace
run 2 misdeal shrink missing.trace -o none.trace
[[ ! -e none.trace ]] || fail "a file is written after an error"
