#!/usr/bin/env bash
# A fuzzer that cannot do its work says what to run, and never passes for a clean run.
source "$(dirname "$0")/common.sh"

# A copy of the program has no fuzz targets beside it, whatever this build has.
mkdir bin
cp "$MISDEAL" bin/
cp "$MISDEAL_TEST_PLUGINS/toy.so" .
run 2 bin/misdeal fuzz ./toy.so --engine libfuzzer --seed 1
has err 'the target for libFuzzer is not built'
has err 'cmake --preset fuzz'

run 2 env PATH=/nowhere bin/misdeal fuzz ./toy.so --engine afl --seed 1
has err 'AFL++ is not installed'
has err 'apt-get install clang libclang-rt-dev afl++'

# A script stands in for the target.
mkdir instrumented
printf '#!/bin/sh\necho out of order\nexit 3\n' >instrumented/misdeal-libfuzzer
chmod +x instrumented/misdeal-libfuzzer
run 2 bin/misdeal fuzz ./toy.so --engine libfuzzer --seed 1
has err 'toy.so is not instrumented'

echo __sanitizer_cov_8bit_counters_init | tr '\n' '\0' >instrumented/toy.so
run 2 bin/misdeal fuzz ./toy.so --engine libfuzzer --seed 1
has err 'libFuzzer died with status 3'
has err 'out of order'

printf '#!/bin/sh\n' >instrumented/misdeal-libfuzzer
run 2 bin/misdeal fuzz ./toy.so --engine libfuzzer --seed 1
has err 'libFuzzer died with status 0'
