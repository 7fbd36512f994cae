#!/usr/bin/env bash
# clang-format 14 on all C and C++
# Needs: clang-format-14
source scripts/lib/common.sh

# Each version lays some code out differently.
use_tool clang-format 14 clang-format=14
sources '*.c' '*.cpp' '*.h' | xargs -0 "$tool" --dry-run --Werror
