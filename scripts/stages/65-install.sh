#!/usr/bin/env bash
# misdeal as others get it: installed and moved, as a Debian package, and fetched by CMake
# Needs: ninja-build g++ libcmocka-dev clang libclang-rt-dev llvm afl++ git patch man-db dpkg-dev file
source scripts/lib/common.sh

build gcc
export MISDEAL_SOURCE=$PWD MISDEAL_BUILD=$PWD/build-gcc MISDEAL=$PWD/build-gcc/bin/misdeal
printf '%s\n' tests/install/test_*.sh | xargs -t -n 1 -P "$cores" bash
