#!/usr/bin/env bash
# clang-tidy on all C
# Needs: ninja-build libcmocka-dev clang libclang-rt-dev afl++ clang-tidy jq
source scripts/lib/common.sh

# Some headers are generated, so the tree must be built.
build sanitize

# clang-tidy checks a file once for each command that compiles it, and once is enough. For a file
# that this tree does not compile, it borrows the command of the most similar one.
database=build-sanitize/tidy
mkdir -p $database
jq 'unique_by(.file)' build-sanitize/compile_commands.json >$database/compile_commands.json

sources '*.c' | xargs -0 -n 8 -P "$cores" clang-tidy --quiet -p $database 2>&1 |
    sed '/^[0-9]* warnings* generated\.$/d'
