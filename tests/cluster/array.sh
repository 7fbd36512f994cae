#!/usr/bin/env bash
# The scripts of fuzz/slurm, on a real Slurm. ./dev cluster-test runs this.
# shellcheck source=tests/cli/common.sh
source "$MISDEAL_SOURCE/tests/cli/common.sh"
# shellcheck source=tests/cluster/slurm.sh
source "$MISDEAL_SOURCE/tests/cluster/slurm.sh"
# The first process of a namespace hears only the signals that it asks for.
trap 'exit 130' INT TERM

faulty=$MISDEAL_TEST_PLUGINS/faulty/has_three_faults.so
fixed=$MISDEAL_TEST_PLUGINS/toy.so
submit=$MISDEAL_SOURCE/fuzz/slurm/submit.sh

start_slurm

echo "Four shards find three faults, and the merge has each once"
run 1 env SEED=1 SBATCH_WAIT=1 "$submit" "$faulty" 4 toy --games 4000
first=$(<out)
cat "$first/logs/merge.log"
same "$(cat "$first"/shards/*/status | xargs)" '1 1 1 1'
same "$(jq .games "$first/merged/summary.json")" 4000
same "$(jq -r '.findings[].law' "$first/merged/summary.json" | sort | xargs)" \
    'crash invariant promise'
mapfile -t findings < <(find "$first/merged" -name '*.trace' ! -name '*.small.trace')
same ${#findings[@]} 3
for finding in "${findings[@]}"; do
    run 1 misdeal replay "$finding" --plugin "$faulty"
    run 0 misdeal replay "$finding" --plugin "$fixed"
done
same "$(xmllint --xpath 'count(//failure)' "$first/fuzz.xml")" 3
has "$first/report.html" promise/scores-its-worth/Crown
compgen -G 'toy/corpus/*.trace' >/dev/null || fail "the run left no corpus"

echo "The next run has the corpus, and passes since the findings are known"
run 0 misdeal record "$fixed" --seed 1 --max-moves 1 -o toy/corpus/added.trace
run 0 env SEED=2 SBATCH_WAIT=1 "$submit" "$faulty" 4 toy --games 400 --known "$first/merged"
same "$(xmllint --xpath 'count(//skipped)' "$(<out)/fuzz.xml")" 3
[[ -f toy/corpus/added.trace ]] || fail "a trace that was added to the corpus is gone"

echo "Shards that are cancelled keep their findings, and do not count as finished"
run 0 "$submit" "$faulty" 2 toy --time 600
cancelled=$(<out)
await compgen -G "$cancelled/shards/1/*.trace"
await compgen -G "$cancelled/shards/2/*.trace"
scancel --name=misdeal-shard
await test -f "$cancelled/report.html"
same "$(cat "$cancelled"/shards/*/status | xargs)" 'interrupted interrupted'
has "$cancelled/logs/merge.log" 'Shard 2 did not run to its end: it was cancelled'
has "$cancelled/fuzz.xml" '<failure'

echo "Shards that cannot run fail the merge"
run 2 env SBATCH_WAIT=1 "$submit" "$faulty" 2 toy --no-such-flag
has "$(<out)/logs/merge.log" 'Shard 2 did not run to its end'
compgen -G 'toy/corpus/toy-*.trace' >/dev/null || fail "the corpus is lost"

echo "All passed"
