#!/usr/bin/env bash
# clang-format on all C
# Needs: clang-format
source scripts/lib/common.sh

sources '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
