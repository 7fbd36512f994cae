#!/usr/bin/env bash
# `record --games`: many games share a child, and each file is as if it had been recorded alone.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_TEST_PLUGINS

# with_few_descriptors ARGUMENT...: a batch then has 16 files.
with_few_descriptors() {
    (ulimit -n 64 && misdeal "$@")
}

run 0 with_few_descriptors record toy --seed 1 --games 40 --changes -o games --json
json 'map(.seed | tonumber) == [range(1; 41)]'
mv out all.json
for seed in 1 2 16 17 40; do
    run 0 misdeal record toy --seed $seed --changes -o alone.trace --json
    cmp alone.trace games/toy-$seed.trace
    same "$(jq .moves out)" "$(jq "select(.seed == \"$seed\").moves" all.json)"
done

# The games before one that cannot be written are kept, and none after it.
mkdir -p blocked/toy-12.trace
run 2 misdeal record toy --seed 1 --games 20 -o blocked
has err 'blocked/toy-12.trace: Is a directory'
same "$(find blocked -type f | wc -l)" 11

# So are those before a crash, whose finding is the one that the game gives alone.
aborts=$MISDEAL_TEST_PLUGINS/faulty/aborts.so
run 1 misdeal record "$aborts" --seed 2 --games 20 --max-moves 2 -o crashed --json
json 'map(.seed | tonumber) == [range(2; 8)]'
same "$(find crashed -type f | wc -l)" 6
mv findings together
run 1 misdeal record "$aborts" --seed 8 --max-moves 2 -o alone.trace
diff -r together findings
