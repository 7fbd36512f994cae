#!/usr/bin/env bash
# `record --games`: files are kept in batches, and each is as if it had been recorded alone.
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

# That holds of a plugin that would carry something from one game into the next.
for variant in static_in_deal static_in_move static_outlives_game; do
    plugin=$MISDEAL_TEST_PLUGINS/faulty/$variant.so
    run 0 misdeal record "$plugin" --seed 1 --games 5 -o $variant
    run 0 misdeal record "$plugin" --seed 5
    cmp out $variant/toy-5.trace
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

# A plugin that calls exit flushes the streams that it inherited, and must not add to their files.
run 1 misdeal record "$MISDEAL_TEST_PLUGINS/faulty/exits.so" --seed 2 --games 20 --max-moves 2 -o exited
diff -r crashed exited
