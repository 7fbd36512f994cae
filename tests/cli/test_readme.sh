#!/usr/bin/env bash
# The README's commands work as printed, and every link between pages leads somewhere.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/cli/manual.sh
source "$MISDEAL_SOURCE/tests/cli/manual.sh"

follow README.md

for page in "$MISDEAL_SOURCE"/docs/*.md; do
    has "$MISDEAL_SOURCE/README.md" "(docs/${page##*/})"
done
for page in "$MISDEAL_SOURCE"/README.md "$MISDEAL_SOURCE"/docs/*.md; do
    while read -r target; do
        [[ -e $(dirname "$page")/$target ]] || fail "${page##*/} links to $target, which is missing"
    done < <(grep -oP '\]\(\K[^):#]+(?=[)#])' "$page")
done
