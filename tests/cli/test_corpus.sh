#!/usr/bin/env bash
# Every case, recording and regression in corpus/ passes under all the laws.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

run 0 misdeal replay "$MISDEAL_SOURCE/corpus" --json
json 'all(has("unchecked") | not)'
for plugin in "$MISDEAL_GAMES"/*.so; do
    game=$(basename "$plugin" .so)
    has out "/corpus/$game/rules/"
    has out "/corpus/$game/games/"
done
