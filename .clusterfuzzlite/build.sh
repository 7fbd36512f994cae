#!/usr/bin/env bash
# Builds GAME_fuzzer in $OUT for each game, with its seeds and options. ClusterFuzzLite runs this in
# the root of the sources. The game is linked in, since coverage reports miss what is only loaded.
set -euo pipefail

# configure TREE FLAGS: the build type adds no flags of its own to the fuzzer's.
configure() {
    cmake -S . -B "$1" -DMISDEAL_PROGRAM=OFF -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_COMPILER="$CC" -DCMAKE_C_FLAGS="$2"
}

read -ra link_flags <<<"$CXXFLAGS $LIB_FUZZING_ENGINE"

# The harness gets the sanitizer but gives no feedback, which would drown the game's.
harness=$WORK/harness
read -ra harness_flags <<<"$CFLAGS -fno-sanitize=fuzzer-no-link"
configure "$harness" "${harness_flags[*]}"
cmake --build "$harness" --parallel "$(nproc)" --target misdeal_harness
for name in entry mutate; do
    $CC "${harness_flags[@]}" -std=c11 -Icore/include -c "fuzz/$name.c" -o "$harness/$name.o"
done

games=$WORK/games
configure "$games" "$CFLAGS"
for folder in plugins/*/; do
    game=$(basename "$folder")
    target=$OUT/${game}_fuzzer
    cmake --build "$games" --parallel "$(nproc)" --target "misdeal_plugin_$game"
    mapfile -t objects < <(find "$games/plugins/$game" -name '*.o' | sort)
    $CXX "${link_flags[@]}" "$harness"/{entry,mutate}.o "${objects[@]}" \
        "$harness/harness/libmisdeal_harness.a" -lm -ldl -o "$target"

    # Loop counts say little about a game, and the mutator makes several changes by itself.
    printf '%s\n' '[libfuzzer]' 'use_counters = 0' 'mutate_depth = 1' >"$target.options"

    seeds=$WORK/seeds/$game
    rm -rf "$seeds" "${target}_seed_corpus.zip"
    "$target" --seeds="$seeds" --from="corpus/$game"
    zip --quiet --junk-paths --recurse-paths "${target}_seed_corpus.zip" "$seeds"
done
