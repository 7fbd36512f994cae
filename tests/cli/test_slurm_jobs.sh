#!/usr/bin/env bash
# The jobs of fuzz/slurm, run without Slurm: only a shard that ran to its end counts as clean.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
jobs=$MISDEAL_SOURCE/fuzz/slurm
night=$PWD/night/run
mkdir -p night/corpus "$night/shards"
# Each job gets a process group of its own, which is signalled as Slurm would.
set -m

# start_shard TASK FLAG...
start_shard() {
    SLURM_ARRAY_TASK_ID=$1 SLURM_CPUS_PER_TASK=1 \
        bash "$jobs/shard.sbatch" "$MISDEAL" "$toy" "$night" 2 --seed 1 "${@:2}" >log 2>&1 &
}

# stop_second_shard SIGNAL: starts it again, and signals it once it is under way.
stop_second_shard() {
    rm -rf "$night/shards/2/corpus"
    : >log
    start_shard 2 --time 100
    until grep -q 'cannot be used in full' log || ! kill -0 $!; do sleep 0.02; done
    kill -"$1" -- -$!
    wait $! 2>/dev/null || true
}

merge() {
    bash "$jobs/merge.sbatch" "$MISDEAL" "$toy" "$night" 2
}

# unusable REASON: the merge must fail for the second shard alone.
unusable() {
    rm -f "$night/report.html"
    run 2 merge
    has err "Shard 2 did not run to its end: $1"
    lacks err 'Shard 1'
    same "$(xmllint --xpath 'string(//testcase[error]/@name)' "$night/shards.xml")" 'shard 2'
    [[ -s $night/report.html ]] || fail 'there is no report of the rest'
}

run 2 merge
has err 'Shard 1 did not run to its end: it never started'

start_shard 1 --games 20 && wait $!
unusable 'it never started'

start_shard 2 --time 1 && wait $!
run 0 merge
lacks "$night/shards.xml" '<error'
timed='//testcase[2]/@time >= 1 and //testsuite/@time = //testcase[1]/@time + //testcase[2]/@time'
same "$(xmllint --xpath "$timed" "$night/shards.xml")" true

# The warning about this trace tells that a search has begun.
echo 'misdeal 99' >night/corpus/later.trace

# The shard is requeued, so the status of its first attempt no longer holds.
stop_second_shard KILL
unusable 'it was killed'
stop_second_shard TERM
unusable 'it was cancelled, or reached the time limit'
