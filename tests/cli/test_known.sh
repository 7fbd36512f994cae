#!/usr/bin/env bash
# A known finding excuses its own fault, in any position, and no other.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

faulty=$MISDEAL_TEST_PLUGINS/faulty

# fuzz STATUS PLUGIN OUT [FLAG...]
fuzz() {
    run "$1" misdeal fuzz "$faulty/$2.so" --games 200 --seed 1 --json --out "$3" "${@:4}"
}

# new SIGNATURE...: the findings of the last run that are not known.
new() {
    same "$(jq -r 'select(.known == false).signature' out | sort | xargs)" "$*"
}

# ---- One check, many cards ----

fuzz 1 overpays_cards four --no-shrink
fuzz 1 overpays_cards_and_pass fifth --known four --no-shrink --junit report.xml
new promise/scores-its-worth/pass
same "$(xmllint --xpath 'string(//testcase[failure]/@name)' report.xml)" promise/scores-its-worth/pass

# ---- One card, different fields ----

# One fault is one finding, at either seat and with or without a reshuffle.
fuzz 1 bell_draws_more first
new promise/effect/Bell
fuzz 0 bell_draws_more again --known first --seed 2 --option copies=2
mkdir unlisted
grep -v '^# \(symptoms\|checksum\)' first/toy-promise-effect-bell.trace >unlisted/bell.trace
for known in first unlisted; do
    fuzz 0 bell_draws_more again --known $known --seed 3
    for second in bell_draws_and_scores bell_draws_or_scores; do
        fuzz 1 $second $second --known $known
        new 'promise/effect/Bell#pN.score'
        # Shrinking has not turned it into the first.
        run 1 misdeal replay $second/*score.trace --plugin "$faulty/$second.so"
        has out 'score is wrong'
        rm -r $second
    done
done

fuzz 1 bell_draws_or_scores both
json '.[-1].findings == 2'
fuzz 0 bell_draws_or_scores again --known both --seed 2

# Runs that each gave the plain signature to another fault are merged without loss.
fuzz 1 bell_draws_or_scores second --known first
mkdir alone
sed 's/#pN.score//' second/*score.trace >alone/toy-promise-effect-bell.trace
for _ in 1 2; do
    run 0 misdeal merge first alone both -o merged --json
    json '.[-1].findings == 2'
done
fuzz 0 bell_draws_or_scores again --known merged --seed 2

# ---- A new fault in the trace of a known one, or behind it ----

fuzz 1 scores_too_much crown --no-shrink
fuzz 1 gives_up replayed --known crown --games 1 --max-moves 1 --no-shrink
json 'any(.[]; .law == "crash" and .known == false)'

fuzz 1 hides_behind_promise jackpot --games 1500 --first --no-shrink
fuzz 1 hides_behind_promise promise --known jackpot --games 1500 --no-shrink
new promise/scores-its-worth/pass
fuzz 1 hides_behind_invariant loss --no-shrink
rm loss/*promise*
fuzz 1 hides_behind_invariant invariant --known loss --games 2000 --no-shrink
json 'any(.[]; .signature == "promise/scores-its-worth/pass" and .known == false)'

# ---- Crashes ----

fuzz 1 gives_up crash --no-shrink
json '.[-1].findings == 1'
fuzz 0 gives_up again --known crash --seed 2
SECOND_FAULT=1 fuzz 1 gives_up places --known crash --no-shrink
json '.[-1] | .findings == 1 and .known == 1'

# A nondeterministic game does not excuse a death that no replay shows. A finding of that death does.
fuzz 1 scores_by_static nondeterministic --no-shrink
fuzz 1 static_with_fatal_bot bot --known nondeterministic --no-shrink
json 'any(.[]; .law == "crash" and .confirmed == false)'
cp nondeterministic/*.trace bot
fuzz 0 static_with_fatal_bot again --known bot --no-shrink
