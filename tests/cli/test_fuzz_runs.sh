#!/usr/bin/env bash
# fuzz over many runs: starting from traces, the corpus, shards and merge.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty

late=$faulty/loses_card_late.so

# --from plays on from a position that a few games from the deal do not reach.
printf 'misdeal 1\ngame toy\nset p1.score = 90\n' >rich.trace
run 0 misdeal fuzz "$late" --games 10 --seed 1 --option rounds=5
run 1 misdeal fuzz "$late" --games 10 --seed 1 --option rounds=5 --from rich.trace --no-shrink
has findings/toy-invariant-census-dagger.trace "set p1.score = 90"
printf 'misdeal 1\ngame toy\np1 play Crwon\n' >typo.trace
run 2 misdeal fuzz "$toy" --from typo.trace
has err "typo.trace:3: "

# A corpus is a folder of traces, and gives the next run a start.
run 0 misdeal fuzz "$toy" --games 1500 --seed 1 --corpus corpus
run 0 misdeal replay corpus --plugin "$toy" --hashes-only
# Each says all that a later release, or a later revision of the game, needs to read it.
same "$(head -q -n 3 corpus/* | sort -u)" $'game toy\nmisdeal 1\nrules 1'
run 0 misdeal fuzz "$late" --games 1 --seed 2
run 1 misdeal fuzz "$late" --games 1 --seed 2 --corpus corpus --no-shrink

# It stays small, outlives a new card, and leaves alone what is not its own.
run 0 misdeal record "$toy" --seed 1234567890123456 --games 1 -o corpus
printf 'misdeal 99\ngame toy\n' >corpus/later.trace
run 0 misdeal fuzz "$faulty/forgets_new_card.so" --games 300 --seed 3 --corpus corpus
has err "corpus: traces that cannot be used in full: 1 "
[[ -f corpus/later.trace && -f corpus/toy-1234567890123456.trace ]] || fail "a file was removed"
(($(find corpus -type f | wc -l) <= 256 + 2)) || fail "the corpus grows"
grep -qr '^rules 1$' --exclude=toy-1234567890123456.trace corpus || fail "the old games are lost"

# Shards play the games of one seed, each exactly once.
run 0 misdeal fuzz "$toy" --engine uniform --games 100 --seed 4 --out whole
for shard in 1 2 3; do
    run 0 misdeal fuzz "$toy" --engine uniform --games 100 --seed 4 --shard $shard/3 --out parts/$shard
done
run 0 misdeal merge parts parts/2 -o parts/all
run 0 misdeal merge parts -o parts/all
same "$(jq -S '[.games, .coverage]' parts/all/summary.json)" \
    "$(jq -S '[.games, .coverage]' whole/summary.json)"

# merge keeps the shortest finding of each signature, also from a run that left no summary.
two=$faulty/has_two_faults.so
for shard in 1 2 3; do
    run 1 misdeal fuzz "$two" --games 60 --seed 1 --shard $shard/3 --out night/$shard \
        --corpus night/$shard/corpus --no-shrink
done
shortest=$(jq -s '[.[].findings[] | select(.law == "promise").moves] | min' night/*/summary.json)
rm night/1/summary.json
run 0 misdeal merge night/1 night/2 night/3 -o merged --json
json "length == 3 and .[-1].findings == 2 and .[-1].games == 40 and
    (.[] | select(.law == \"promise\").moves) == $shortest"
has merged/toy-invariant-census-dagger.trace "misdeal replay merged/toy-invariant-census-dagger.trace"
same "$(ls merged/corpus)" "$(find night/*/corpus -type f -printf '%f\n' | sort -u)"
run 0 misdeal fuzz "$two" --games 10 --known merged --out again --json
json '.[-1] | .known == 2 and .fixed == []'
run 0 misdeal fuzz "$two" --games 10 --known merged/toy-invariant-census-dagger.trace \
    --skip promise --out night/4
run 0 misdeal merge night/4 -o known
has out "No new findings, 1 known"
run 0 misdeal merge night/1/corpus night/2/corpus -o corpora
[[ ! -e corpora/corpus ]] || fail "corpora alone need no subfolder"

# Each game gets a folder. A bad input is an error, and the rest is still merged.
mkdir night/other empty
jq '.game = "other" | .findings = []' whole/summary.json >night/other/summary.json
run 0 misdeal merge night -o games
same "$(echo games/*/summary.json)" "games/other/summary.json games/toy/summary.json"
jq '.format = 2' whole/summary.json >night/other/summary.json
run 2 misdeal merge night missing -o rest
has err "night/other/summary.json: the summary has format 2; upgrade misdeal"
has err "cannot read the folder missing"
has out "2 findings"
run 2 misdeal merge empty -o nothing
has err "there is no finding, corpus or summary.json to merge"
