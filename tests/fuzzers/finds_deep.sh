#!/usr/bin/env bash
# A fuzzer finds the fault behind twelve right moves, guided by nothing but the plugin's code.
source "$(dirname "$0")/common.sh"

fuzz 1 "$deep" --games 1000000 --first
json 'first | .signature == "invariant/gold/dial" and .confirmed'
opens_vault "$(jq -r -s 'first.file' out)"
