#!/usr/bin/env bash
# FetchContent gives a project misdeal_add_plugin(), and nothing that it did not ask for.
# Compiling misdeal once more would take too long, so this builds only the game.
source "$(dirname "$0")/../cli/common.sh"

mkdir upstream
find "$MISDEAL_SOURCE" -mindepth 1 -maxdepth 1 ! -name '.*' ! -name 'build*' ! -name node_modules \
    -exec cp -R {} upstream \;
git -C upstream init --quiet --initial-branch main
git -C upstream add .
git -C upstream -c user.name=test -c user.email=test@example.invalid commit --quiet -m 'A copy'

# The game has the name of one of misdeal's own.
run 0 misdeal new dominion
run 0 cmake -S dominion -B build -G Ninja -DMISDEAL_GIT_URL="file://$scratch/upstream" \
    -DCMAKE_C_COMPILER=clang -DMISDEAL_FUZZERS=ON
run 0 cmake --build build --target misdeal_plugin_dominion --verbose
has out 'src/cards.c'
lacks out -Wconversion
lacks out -std=c11
run 0 misdeal check build/lib/misdeal/dominion.so --games 100
has out 'in dominion/corpus/dominion'

run 0 ninja -C build -t targets all
has out 'bin/misdeal: '
has out 'instrumented/misdeal-libfuzzer: '
lacks out mariash
run 0 ctest --test-dir build --show-only
has out 'Total Tests: 5'
run 0 cmake --install build --prefix installed
for stray in installed build/compile_commands.json build/CPackConfig.cmake; do
    [[ ! -e $stray ]] || fail "misdeal left $stray in the project"
done
