#!/usr/bin/env bash
# What a plugin prints goes to standard error, whatever it looks like, up to a limit.
# shellcheck source=tests/cli/crashing.sh
source "$(dirname "$0")/crashing.sh"

run 0 misdeal replay "$tour" --plugin "$faulty/prints_like_a_sanitizer.so" --hashes-only
same "$(cat err)" '======== scores ========
the Sanitizer is a card
rules.c:1: runtime error: only a remark
before�after the NUL
the last line'

# is_cut: the last `run` passed on 1 MiB, and said once that it left out the rest.
is_cut() {
    same "$(grep -c 'the plugin has printed 1 MiB, which is the limit' err)" 1
    (($(wc -c <err) > 1000000 && $(wc -c <err) < 1100000)) || fail "$(wc -c <err) bytes were printed"
}

# The limit is the command's, and a crash still quotes the very last line.
FAULTY_DIES=1 run 1 misdeal replay "$tour" "$tour" --plugin "$faulty/floods.so"
is_cut
has out 'the end of the flood'
run 0 misdeal record "$faulty/floods.so" --seed 1 --games 2 -o games
is_cut
