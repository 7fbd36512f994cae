#!/usr/bin/env bash
# A plugin that stops itself hangs. One that is stopped with its whole job does not.
# shellcheck source=tests/cli/crashing.sh
source "$(dirname "$0")/crashing.sh"
stops=$faulty/stops_itself.so

# Each of these waits for seconds, so they run side by side. In a session of its own, as in CI, the
# system would drop a SIGTSTP.
hangs() (
    mkdir "$1"
    scratch=$scratch/$1
    cd "$1"
    FAULTY_SIGNAL=$(kill -l "$2") run 1 setsid -w "$MISDEAL" "${@:3}" --timeout 0.01
    says hang/reduce/Dagger
)
hangs replay STOP replay "$tour" --plugin "$stops" &
tests=($!)
hangs terminal TSTP replay "$tour" --plugin "$stops" &
tests+=($!)
hangs sim STOP sim "$stops" --seed 1 &
tests+=($!)
hangs record TTIN record "$stops" --seed 1 &
tests+=($!)

# As Ctrl-Z and `fg`, with a longer pause than makes a hang.
set -m
"$MISDEAL" sim "$toy" --games 1000000000 --timeout 1 --json >out 2>err &
job=$!
set +m
until child=$(pgrep -nP $job) && (($(ps -o cputimes= -p "$child" || echo 0) > 0)); do sleep 0.1; done
kill -TSTP -- -$job
until [[ $(ps -o state= -p "$child") == T ]]; do sleep 0.05; done
sleep 2.5
kill -CONT -- -$job
sleep 0.3
kill -TERM $job
wait -f $job || true
json '.[0].games > 0'
lacks err hang

for test in "${tests[@]}"; do wait "$test"; done
