#!/usr/bin/env bash
# A run whose fuzzer is killed, or whose plugin is not instrumented, exits 2.
source "$(dirname "$0")/common.sh"

fuzz 2 "$MISDEAL_TEST_PLUGINS/toy.so"
has err 'toy.so is not instrumented'

"$MISDEAL" fuzz "$deep" --engine "$engine" --seed 1 --skip invariant --time 120 >out 2>err &
run_id=$!
fuzzer_id=
while [[ -z $fuzzer_id ]]; do
    sleep 0.1
    kill -0 $run_id
    fuzzer_id=$(pgrep --parent $run_id --full -- --job=0 || true)
done
kill -TERM "$fuzzer_id"
status=0
wait $run_id || status=$?
same $status 2
has err ' died '
same "$(ls -A temporary)" ''
