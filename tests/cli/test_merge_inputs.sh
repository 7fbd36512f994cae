#!/usr/bin/env bash
# merge names whatever it leaves out, and takes nothing in a corpus for a finding.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty/loses_card.so
name='toy-invariant-census-dagger'

run 1 misdeal fuzz "$faulty" --games 50 --seed 1 --no-shrink --out found
finding=found/$name.trace

# Each file that cannot be used is an error, also in the JUnit report, and the rest is merged.
cp -R found damaged
truncate --size 65M damaged/{huge,$name.small,toy-0123456789abcdef}.trace
ln -s nowhere damaged/dangling.trace
grep '^#' $finding >damaged/cut.trace
run 2 misdeal merge damaged -o rest --junit report.xml
for file in huge $name.small toy-0123456789abcdef; do
    has err "damaged/$file.trace is longer than the limit of 64 MiB"
done
has err 'cannot read damaged/dangling.trace'
has err 'damaged/cut.trace: this finding names no game'
has out '1 finding'
same "$(xmllint --xpath 'count(//error)' report.xml)" 5

# A summary does not make up for the file of its finding, but the merge is not clean.
mkdir bare
cp found/summary.json bare
run 0 misdeal merge bare -o none --junit report.xml
has err 'warning: a summary lists invariant/census/Dagger, but no folder has that finding'
has out '1 finding'
same "$(xmllint --xpath 'count(//failure)' report.xml)" 1
run 0 misdeal report none --plugin "$faulty" -o page.html

# A run that an error ended does not look complete after a merge.
run 2 misdeal fuzz "$MISDEAL_TEST_PLUGINS/faulty/never_deals.so" --games 2 --seed 1 --out undealt
run 0 misdeal merge found undealt -o partly --junit report.xml
has out 'ended by an error'
same "$(xmllint --xpath 'string(//error/@message)' report.xml)" 'no move was played'
has partly/toy-crash-abort-deal_aborting_always.trace 'deal_aborting_always'

# A finding that an editor has saved is still one. Other traces are mentioned.
mkdir edited
{ printf '\xEF\xBB\xBF' && sed 's/$/\r/' $finding; } >edited/$name.trace
run 0 misdeal record "$toy" --seed 1 --games 2 -o edited
run 0 misdeal merge edited -o kept
has out '1 finding'
has err 'warning: edited: traces that are neither findings nor named as in a corpus are left out: 2'

# A finding that was copied into a corpus, to start from, was not found by the run.
mkdir -p night/cache/regressions night/corpus
for folder in cache cache/regressions corpus; do
    cp $finding night/$folder
done
run 0 misdeal fuzz "$toy" --games 50 --seed 1 --out night --corpus night/cache
run 0 misdeal merge night -o clean
has out 'No findings'
has err "warning: night/cache/$name.trace lies in a corpus, so it is not taken for a finding"

# A run may keep its corpus among its findings, or its findings within its corpus.
for out in both both/out; do
    rm -rf both merged
    run 1 misdeal fuzz "$faulty" --games 50 --seed 1 --no-shrink --out $out --corpus both
    run 0 misdeal merge both -o merged
    has out '1 finding'
done

# A summary is read as an editor saves it, and with keys of a later release. Damage is named.
mkdir summary
{ printf '\xEF\xBB\xBF' && jq '.later = [1]' clean/summary.json; } >summary/summary.json
run 0 misdeal merge summary -o read

# refused FILTER TEXT
refused() {
    jq "$1" found/summary.json >summary/summary.json
    run 2 misdeal report summary -o page.html
    has err "summary/summary.json: $2"
}
refused '{format: 2}' 'the summary has format 2; upgrade misdeal'
refused '.format = 4294967297' 'the summary has format 4294967297'
refused '[.]' 'this is not the summary'
refused '.games = -1' "the summary's 'games' is missing or damaged"
refused 'del(.unchecked)' "the summary's 'unchecked'"
refused '.findings[0].cpu_seconds = "soon"' "the summary's 'findings'"
refused '.coverage.cards.Bell.events = null' "the summary's 'coverage'"
refused '.history[0] = 7' "the summary's 'history'"
