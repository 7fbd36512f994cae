#!/usr/bin/env bash
# Two builds in step: each kind of difference, on fresh games and on traces.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty
cp "$toy" copy.so

# differs VARIANT KIND: diff finds that kind, and its trace tells the builds apart.
differs() {
    run 1 misdeal diff --old "$toy" --new "$faulty/$1.so" --seed 1 --games 200 --timeout 0.2 \
        -o found.trace --json
    json ".[0] | .status == \"different\" and .difference.kind == \"$2\" and .difference.confirmed"
    same "$(jq -j .difference.trace out)" "$(cat found.trace)"
    run 0 misdeal replay found.trace --plugin "$toy"
    run 1 misdeal replay found.trace --plugin "$faulty/$1.so" --hashes-only --timeout 0.2
}

run 0 misdeal diff --old "$toy" --new ./copy.so --games 50 --seed 1
has out 'No difference in 50 games'
run 0 misdeal diff --old "$toy" --new ./copy.so --time 0.1 --json
json '.[0] | .status == "same" and .moves > 0 and (.seed | type) == "string"'

differs scores_too_much field
has found.trace 'expect p'
(($(grep -c '^p[12] ' found.trace) <= 3)) || fail 'the trace is not shrunk'
differs omits_pairs moves
differs accepts_card_twice legality
has found.trace 'reject p'
differs impure_refusal field
differs null_pointer new-dies
differs writes_past_state new-dies
differs aborts_in_deal new-dies
differs spins new-dies
# This one shows only after another game in the same process.
differs static_outlives_game field
same "$(grep -c '^misdeal 1' found.trace)" 2

run 1 misdeal diff --old "$toy" --new "$MISDEAL_TEST_PLUGINS/variants/open_hands.so" --seed 1
has out '# at the start: what a seat sees differs'
has out 'expect as p2 p1.hand = 3 ?'
lacks out unconfirmed

# Without -o the output is the trace, and a seed gives the same one again.
run 1 misdeal diff --old "$toy" --new "$faulty/bell_draws_nothing.so" --seed 5 --option rounds=3
mv out first.trace
has first.trace 'play Bell: the state differs'
has first.trace 'option rounds = 3'
run 0 misdeal replay first.trace --plugin "$toy"
run 1 misdeal diff --old "$toy" --new "$faulty/bell_draws_nothing.so" --seed 5 --option rounds=3
cmp out first.trace

# A crash of the old build alone is a difference; one of both is not, and is no pass either.
run 1 misdeal diff --old "$faulty/aborts.so" --new "$toy" --seed 1 -o fixed.trace
has out 'the old build dies'
run 1 misdeal replay fixed.trace --plugin "$faulty/aborts.so"
run 0 misdeal replay fixed.trace --plugin "$toy"
run 2 misdeal diff --old "$faulty/aborts.so" --new "$faulty/traps.so" --seed 1 --games 12 --json
json '.[0] | .faults > 0 and .status == "error"'
has err 'cut short'
run 2 misdeal diff --old "$faulty/aborts.so" --new "$faulty/traps.so" fixed.trace
lacks out 'No difference'
[[ ! -e findings ]] || fail 'diff wrote findings'

# A field that only one build has is named, and not compared. To hash it under an old revision is a
# difference.
run 1 misdeal diff --old "$toy" --new "$faulty/leaks_in_view.so" --seed 1 --games 10 --json
json '.[0] | .only_old == [] and .only_new == ["hint"] and .gained == ["hint"] and .difference == null'
# So is to lose a hashed one.
run 1 misdeal diff --old "$faulty/leaks_in_view.so" --new "$toy" --seed 1 --games 10 --json
json '.[0] | .status == "different" and .lost == ["hint"] and .difference == null'
run 1 misdeal diff --old "$faulty/leaks_in_view.so" --new "$toy" --seed 1 --games 10
has out 'lost the hashed field hint'
has out 'No other difference'

no_deal=$MISDEAL_TEST_PLUGINS/variants/no_deal.so
run 1 misdeal diff --old "$toy" --new "$no_deal" --seed 1 -o deal.trace --json
json '.[0].difference | .kind == "deal" and .move == 0 and .confirmed'
has deal.trace 'old accepts it, new refuses it: the box is empty'
run 0 misdeal replay deal.trace --plugin "$toy"
run 2 misdeal replay deal.trace --plugin "$no_deal"

# Traces: the place is in the given file, whose hashes and checks are not judged.
mkdir traces
printf '%s\n' 'misdeal 1' 'game toy' 'set p1.hand = Bell, Acorn' 'set deck = Crown, Dagger' \
    'wait 4 @0000000000000000' 'expect over = yes' 'p1 play Bell' 'p2 pass' |
    sed 's/^wait/p1 &/' >traces/bell.trace
run 0 misdeal diff --old "$toy" --new ./copy.so traces
has out 'No difference in 1 game (6 moves)'
run 1 misdeal diff --old "$toy" --new "$faulty/bell_draws_nothing.so" traces -o short.trace
has out 'traces/bell.trace:7: move 5, p1 play Bell: the state differs'
has out 'p1.hand: old Acorn, Crown, new Acorn'
has out 'deck: old Dagger, new Crown, Dagger'
same "$(grep '^p[12] ' short.trace)" 'p1 play Bell'

# A move that only the new build allows, on any kind of line.
for line in 'reject p2 pass' 'try p2 pass' 'p2 pass'; do
    printf '%s\n' 'misdeal 1' 'game toy' "$line" >early.trace
    run 1 misdeal diff --old "$toy" --new "$faulty/accepts_other_seat.so" - <early.trace
    has out 'old refuses it: it is not your turn, new accepts it'
done

# What was not compared as far as it goes is no pass. A closing `try` or `reject` has been compared.
run 2 misdeal diff --old "$toy" --new ./copy.so traces early.trace
has err 'compared only as far as early.trace:3'
has out 'Incomplete: compared 6 moves'
for line in 'try p2 pass' 'reject p2 pass'; do
    printf '%s\n' 'misdeal 1' 'game toy' "$line" >closing.trace
    run 0 misdeal diff --old "$toy" --new ./copy.so closing.trace
done
printf '%s\n' 'misdeal 1' 'game toy' 'try p2 pass' 'p1 pass' >unplayed.trace
run 2 misdeal diff --old "$toy" --new ./copy.so unplayed.trace
has err 'unplayed.trace:'
printf '%s\n' 'misdeal 1' 'game toy' >unplayed.trace
run 2 misdeal diff --old "$toy" --new ./copy.so unplayed.trace
has err 'no move was compared'
"$MISDEAL" diff --old "$toy" --new ./copy.so --time 600 >stopped 2>started &
until grep -qs seed started; do sleep 0.01; done
kill $!
run 2 wait $!
has stopped Interrupted

# What cannot be used.
run 2 misdeal diff --old "$toy"
has err '--new'
run 2 misdeal diff --old "$toy" --new ./missing.so
run 2 misdeal diff --old "$toy" --new ./copy.so missing.trace
has err missing.trace
run 2 misdeal diff --old "$toy" --new ./copy.so early.trace -o ./early.trace
has err 'would overwrite'
run 2 misdeal diff --old "$toy" --new ./copy.so -o no/such/folder.trace
run 2 misdeal diff --old "$toy" --new ./copy.so --option rounds=0
has err 'from 1 to 100'
echo 'p1 ply Bell' >>traces/bell.trace
run 2 misdeal diff --old "$toy" --new ./copy.so traces
has err "traces/bell.trace:9: unknown move 'ply'"
