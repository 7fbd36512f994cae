#!/usr/bin/env bash
# The deep fault is there, and uniform play does not find it.
source "$(dirname "$0")/common.sh"

dial 12 >whole.trace
opens_vault whole.trace

engine=uniform
fuzz 0 "$deep" --games 100000
json 'last | .games == 100000 and .findings == 0'
