#!/usr/bin/env bash
# Each game of this project passes `misdeal check` with nothing waived, on a shorter fuzz run.
source "$(dirname "$0")/common.sh"

for plugin in "$MISDEAL_GAMES"/*.so; do
    run 0 misdeal check "$(basename "$plugin" .so)" --games 300 --json
    json 'all(.status == "ok") and last.unchecked == []'
    lacks out Waived
    lacks out "not pinned"
done
