#!/usr/bin/env bash
# Every fault's patch still applies, says what it is, and names laws that exist.
# shellcheck source=../cli/common.sh
source "$(dirname "$0")/../cli/common.sh"

for patch_file in "$MISDEAL_SOURCE"/tests/faults/patches/*.patch; do
    run 0 patch --directory "$MISDEAL_SOURCE" --strip 1 --dry-run --forward --batch \
        --input "$patch_file"
    grep -q '^Fault: .' "$patch_file" || fail "$patch_file has no line 'Fault:'"
    grep -q '^Laws: .' "$patch_file" || fail "$patch_file has no line 'Laws:'"
done

# The patches of a build with many faults also apply on top of each other.
while read -r name ids; do
    mkdir "$name"
    cp -R "$MISDEAL_SOURCE"/{plugins,examples} "$name"
    for id in $ids; do
        run 0 patch --directory "$name" --strip 1 --forward --batch \
            --input "$MISDEAL_SOURCE/tests/faults/patches/$id.patch"
    done
done < <(grep -v '^#' "$MISDEAL_SOURCE/tests/faults/many.txt")

# Every law but these two can be skipped, and `--skip` refuses a name that is no law's.
mapfile -t skips < <(sed -n 's/^Laws://p' "$MISDEAL_SOURCE"/tests/faults/patches/*.patch |
    tr -s ', ' '\n' | sort -u | sed -E '/^(crash|hang|)$/d; s/^/--skip=/')
printf 'misdeal 1\ngame toy\n' >deal.trace
run 0 misdeal replay deal.trace --plugin "$MISDEAL_TEST_PLUGINS/toy.so" "${skips[@]}"
