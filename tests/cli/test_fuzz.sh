#!/usr/bin/env bash
# fuzz: its results, its limits and its errors.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty

# A sound game: nothing is found, and everything is reached and counted.
run 0 misdeal fuzz "$toy" --games 100 --seed 1 --coverage
has out "toy: 100 games"
has out "Reached all 4 cards, 1 decision, 4 verbs, 4 events"
has out "No findings"
grep -Eq '^Bell +[0-9]+ +[0-9]+  play [0-9]+' out || fail "the table has no row for Bell"
same "$(ls -A findings)" summary.json
run 0 cat findings/summary.json
json '.[0] | .format == 1 and .game == "toy" and .engine == "swarm" and .seed == "1" and
    .games == 100 and .coverage.decisions.turn.played == .moves and
    ([.coverage.verbs[].played] | add) == .moves and .history[-1].moves == .moves and
    .coverage.cards.Bell.played == .coverage.cards.Bell.events.play'

# What is never reached is listed, and is no failure. Given options stay as they are.
run 0 misdeal fuzz "$faulty/forgets_new_card.so" --games 50 --seed 1
has out "Unreached cards: Ember"
run 0 misdeal fuzz "$faulty/forgets_new_card.so" --games 50 --seed 1 --rules 1 --json
json '.[0].unreached == []'
run 0 misdeal fuzz "$toy" --engine uniform --games 20 --option rounds=1 --json
json 'length == 1 and (.[0] | .moves == 40 and .findings == 0 and .cpu_seconds > 0 and
    (.seed | type) == "string" and (.unreached | index("event shuffle")))'
run 0 misdeal fuzz "$toy" --engine uniform --games 20 --max-moves 3 --json
json '.[0].moves == 60'
run 0 misdeal fuzz "$toy" --time 0.3 --jobs 2 --json
json '.[0].seconds >= 0.3'

# --card steers toward a card.
plays() {
    run 0 misdeal fuzz "$toy" --games 400 --seed 1 --json --coverage --card "$1"
    jq '.coverage.cards | .Acorn.events.play - .Crown.events.play' out
}
(($(plays acorn) > 0 && $(plays Crown) < 0)) || fail "--card does not steer"

# With --games, the number of jobs changes nothing.
for jobs in 1 3; do
    run 1 misdeal fuzz "$faulty/masks_by_crash.so" --games 1200 --seed 5 --jobs $jobs --no-shrink
    jq 'del(.history, .seconds, .cpu_seconds, .findings[].cpu_seconds)' findings/summary.json >totals
    mv totals findings/summary.json
    mv findings jobs-$jobs
done
diff -r jobs-1 jobs-3 || fail "the results depend on --jobs"

# --first stops at the first finding, and --skip is reported.
run 1 misdeal fuzz "$faulty/has_two_faults.so" --games 100000 --seed 1 --first --no-shrink --json
json 'length == 2 and .[1].findings == 1 and .[1].games < 1000'
run 0 misdeal fuzz "$faulty/scores_too_much.so" --games 50 --skip promise
has out "Waived or skipped: promise"

# What cannot be used.
refused() {
    local message=$1
    shift
    run 2 misdeal fuzz "$@"
    has err "$message"
}
refused "did you mean 'swarm'?" "$toy" --engine swam
refused "did you mean 'Crown'?" "$toy" --card Crwon
refused "Ember was added after rules 1" "$faulty/forgets_new_card.so" --card Ember --rules 1
refused "rounds" "$toy" --option rounds=many
refused "--shard needs --seed" "$toy" --shard 1/2
for shard in 0/2 3/2 1 1/ x/2 1/2/3; do
    refused "--shard takes I/N" "$toy" --seed 1 --shard $shard
done
refused "missing" "$toy" --known missing
refused "missing" "$toy" --from missing
touch file
refused "cannot make the folder file/out" "$toy" --out file/out
refused "cannot make the folder file" "$toy" --junit file/report.xml
refused "no move was played" "$faulty/never_deals.so" --games 5 --no-shrink
has out "crash/abort/deal_aborting_always"
