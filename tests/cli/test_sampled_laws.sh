#!/usr/bin/env bash
# A fuzzer, which only samples the dear laws, still finds the fault of every faulty variant. What it
# finds fails under `replay`, and passes on the real toy.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

faulty=$MISDEAL_TEST_PLUGINS/faulty

while read -r variant signature; do
    [[ $variant != has_two_faults ]] || continue
    plugin=$faulty/$variant.so
    run 1 misdeal fuzz "$plugin" --seed 1 --games 2000 --first --no-shrink --timeout 0.1 \
        --jobs 1 --out "$variant"
    grep -qx "# law: ${signature%%/*}" "$variant"/*.trace || fail "$variant breaks another law"
    grep -q "^# status: confirmed" "$variant"/*.trace || fail "$variant is not confirmed"
done < <(grep -v '^#' "$MISDEAL_SOURCE/tests/plugins/faulty/signatures.txt")

run 0 misdeal replay . --plugin "$MISDEAL_TEST_PLUGINS/toy.so"
