#!/usr/bin/env bash
# A game in C++, built against an installed misdeal as docs/plugin-reference.md says, and fuzzed.
source "$(dirname "$0")/../cli/common.sh"

run 0 cmake --install "$MISDEAL_BUILD" --prefix "$scratch/prefix"
cp "$MISDEAL_SOURCE/tests/plugins/goofspiel/goofspiel.cpp" .
{
    echo 'cmake_minimum_required(VERSION 3.21)'
    sed -n '/^project(whist/,/^target_compile_features/ { s/whist/goofspiel/g; p }' \
        "$MISDEAL_SOURCE/docs/plugin-reference.md"
} >CMakeLists.txt

# Unoptimised, the virtual call stays one.
run 0 cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" -DMISDEAL_FUZZERS=ON \
    -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
run 0 cmake --build build
plugin=build/lib/misdeal/goofspiel.so
run 0 misdeal check $plugin --games 100 --cases "$MISDEAL_SOURCE/tests/plugins/goofspiel/cases"
for engine in libfuzzer afl; do
    run 0 misdeal fuzz $plugin --engine $engine --time 1 --out $engine
done

# Two builds that are loaded side by side must share none of the game's code.
run 0 nm --dynamic --defined-only --demangle $plugin
has out ' misdeal_game_table'
lacks out misdeal_card_of
