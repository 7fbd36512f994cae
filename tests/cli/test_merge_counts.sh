#!/usr/bin/env bash
# merge counts each run once, loses no run's summary, and keeps one clock.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty/loses_card.so

# merges GAMES ARGUMENT...: the merge must have that many games.
merges() {
    run 0 misdeal merge "${@:2}" --json
    json ".[-1].games == $1"
}

for games in 1 10 100; do
    run 0 misdeal fuzz "$toy" --games $games --seed 1 --out "runs/$games"
done

# The output may be an input, and a run may be met under several names.
cp -R runs night
ln -s night/10 link
for _ in 1 2 3; do
    merges 111 night -o night
done
merges 111 night night/ runs link -o all

# Merges that overlap, with their parts and without.
merges 11 runs/1 runs/10 -o low
merges 110 runs/10 runs/100 -o high
merges 111 low high -o both
merges 111 both low runs/100 -o again
same "$(jq -S .coverage again/summary.json)" "$(jq -S .coverage all/summary.json)"
rm -r {low,high,both}/merged-runs
merges 111 low runs/10 runs/100 -o whole
merges 111 low both high -o whole
run 2 misdeal merge low high -o whole
has err 'share some runs'

# A merge that does not list its runs is known by its totals.
jq 'del(.runs)' all/summary.json >night/summary.json
merges 111 night -o night

# An earlier merge is replaced, and does not pile up.
merges 1 runs/1 -o all
same "$(find all/merged-runs -type f | wc -l)" 1

# A run that wrote to the output stays in it, with its summary and its finding.
run 1 misdeal fuzz "$faulty" --games 20 --seed 1 --no-shrink --out own
cp own/summary.json before.json
for _ in 1 2; do
    merges 120 runs/100 -o own
    json '.[-1].findings == 1'
done
cmp before.json "own/merged-runs/$(jq -r .own_run own/summary.json).json"
run 0 misdeal fuzz mariash --games 1 --seed 1 --out other
run 2 misdeal merge runs -o other
same "$(jq -r .game other/summary.json)" mariash

# Several games get a summary each, and none that stands for them all.
run 0 misdeal merge runs other -o all
same "$(find all -name summary.json | sort | xargs)" 'all/mariash/summary.json all/toy/summary.json'

# Two runs side by side have used twice the CPU time when one of them makes its finding.
mkdir -p clock/{a,b}
timed='.cpu_seconds = 8 | .seconds = 8 | .findings[].cpu_seconds = 3 |
    .history = [.history[0] + ({seconds: 0, cpu_seconds: 0}, {seconds: 8, cpu_seconds: 8})]'
jq "$timed" before.json >clock/a/summary.json
jq "$timed" runs/10/summary.json >clock/b/summary.json
cp own/*.trace clock/a
run 0 misdeal merge clock -o timed
same "$(jq -c '[.findings[0].cpu_seconds, .history[-1].cpu_seconds] | map(round)' timed/summary.json)" '[6,16]'
