#!/usr/bin/env bash
# A plugin that stops the fuzzer's target hangs, and the run does not wait for its end to say so.
source "$(dirname "$0")/common.sh"

fuzz 1 "$MISDEAL_TEST_PLUGINS/stopping.so" --first --time 1000 --max-moves 1 --timeout 0.1
json '.[0] | .law == "hang" and .confirmed'
