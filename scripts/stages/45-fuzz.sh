#!/usr/bin/env bash
# A short run of each engine on each game, under ASan and UBSan
# Needs: ninja-build g++ libcmocka-dev clang libclang-rt-dev llvm afl++
source scripts/lib/common.sh

build sanitize
findings=build-sanitize/findings
rm -rf $findings

for plugin in build-sanitize/lib/misdeal/*.so; do
    for engine in swarm libfuzzer afl; do
        game=$(basename "$plugin" .so)
        echo "$game --engine $engine --out $findings/$game-$engine"
    done
done | xargs -L 1 -P "$cores" build-sanitize/bin/misdeal fuzz --time 4 --seed 1
