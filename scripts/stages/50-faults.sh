#!/usr/bin/env bash
# A few faults of the benchmark, which must be found and shrunk, alone and together
# Needs: ninja-build g++ libcmocka-dev jq patch clang libclang-rt-dev llvm afl++
source scripts/lib/common.sh

build gcc
./dev faults --no-misses --build build-gcc --out build-gcc/faults --engines swarm D2 M6 G9
# The last of these fires in every game, and must hide neither of the others.
./dev faults --no-misses --build build-gcc --out build-gcc/faults --many --time 4 D2,D12,D18

build sanitize
./dev faults --no-misses --build build-sanitize --out build-sanitize/faults --time 60 \
    --engines libfuzzer,afl D7
