#!/usr/bin/env bash
# A fuzz run that is stopped, killed or out of disk loses nothing that it has reported.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty

finding='toy-promise-scores-its-worth-crown.trace'

# stop SIGNAL STATUS: starts a long run, and signals it once it has reported its finding.
stop() {
    local status=0
    rm -rf findings corpus
    : >out
    "$MISDEAL" fuzz "$faulty/scores_too_much.so" --time 200 --jobs 2 --corpus corpus >out 2>err &
    local process=$!
    until grep -q "$finding" out || ! kill -0 $process; do sleep 0.05; done
    kill -"$1" $process
    wait $process 2>/dev/null || status=$?
    same "$status" "$2"
    run 1 misdeal replay "findings/$finding" --plugin "$faulty/scores_too_much.so"
    run 0 misdeal replay findings --plugin "$toy"
}

for signal in INT TERM; do
    stop $signal 1
    same "$(jq -r '.findings[].file' findings/summary.json)" "$finding"
    run 0 misdeal merge findings -o joined
    same "$(jq .interrupted findings/summary.json joined/summary.json | xargs)" 'true true'
    has out 'interrupted'
    run 0 misdeal replay corpus --plugin "$toy" --hashes-only
done
stop KILL 137
same "$(find findings corpus -name '.*')" ""
run 0 misdeal merge findings -o merged
has out "1 finding"

# With room for a finding but not for the summary, the one stays and the other never appears.
rm -rf findings
with_small_files() (
    ulimit -f 1
    misdeal "$@"
)
run 2 with_small_files fuzz "$faulty/scores_too_much.so" --games 50 --seed 1
has err "cannot write findings/summary.json"
same "$(find findings -type f ! -name '*.small.trace' -printf '%f\n')" "$finding"
run 0 misdeal replay findings --plugin "$toy"

# A corpus that does not fit is taken back, which leaves the room to the summary.
run 2 with_small_files fuzz "$toy" --games 300 --seed 1 --option rounds=60 --corpus too-large
has err "cannot write too-large/"
same "$(ls -A too-large)" ""
