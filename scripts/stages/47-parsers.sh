#!/usr/bin/env bash
# A short run of libFuzzer on each of misdeal's own parsers, under ASan and UBSan
# Needs: ninja-build g++ libcmocka-dev clang libclang-rt-dev llvm jq
source scripts/lib/common.sh

bash scripts/fuzz-parsers.sh 4
