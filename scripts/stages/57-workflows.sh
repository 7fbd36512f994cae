#!/usr/bin/env bash
# actionlint on the GitHub workflows, and on the one that `misdeal new` writes
# Needs: shellcheck ninja-build g++ libcmocka-dev
source scripts/lib/common.sh

# Debian does not package actionlint.
use_tool actionlint 1 actionlint=1

build gcc --target misdeal
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
(cd "$scratch" && quietly "$OLDPWD/build-gcc/bin/misdeal" new whist)

"$tool" .github/workflows/*.yml "$scratch"/whist/.github/workflows/*.yml
