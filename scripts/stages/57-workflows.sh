#!/usr/bin/env bash
# actionlint on the GitHub workflows, and on the one that `misdeal new` writes
# Needs: shellcheck ninja-build libcmocka-dev
source scripts/lib/common.sh

# Debian does not package actionlint.
PATH=$PATH:$PWD/.cache/actionlint/bin
if ! command -v actionlint >/dev/null; then
    command -v micromamba >/dev/null ||
        skip "there is no actionlint. Put one on the PATH (Homebrew and conda-forge have it)," \
            "or install micromamba, with which this stage fetches it."
    quietly micromamba create --yes --prefix "$PWD/.cache/actionlint" -c conda-forge actionlint
fi

build gcc --target misdeal
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
(cd "$scratch" && quietly "$OLDPWD/build-gcc/bin/misdeal" new whist)

actionlint .github/workflows/*.yml "$scratch"/whist/.github/workflows/*.yml
