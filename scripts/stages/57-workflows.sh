#!/usr/bin/env bash
# actionlint on the GitHub workflows, and on those that `misdeal new` writes
# Needs: shellcheck ninja-build g++ libcmocka-dev
source scripts/lib/common.sh

# Debian does not package actionlint.
use_tool actionlint 1 actionlint=1

build gcc --target misdeal
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for language in c js python; do
    quietly build-gcc/bin/misdeal new whist --language $language -o "$scratch/$language"
done

"$tool" .github/workflows/*.yml "$scratch"/*/.github/workflows/*.yml
