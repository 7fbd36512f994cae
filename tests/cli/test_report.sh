#!/usr/bin/env bash
# What `report` writes and refuses. tests/report/ looks at the page in a browser.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_TEST_PLUGINS

# records KIND: how many records of a kind page.html has.
records() {
    grep -c "^{\"kind\":\"$1\"" page.html || true
}

run 0 misdeal record toy --seed 42 -o game.trace
run 0 misdeal report game.trace -o page.html
same "$(records move) $(records failure)" '24 0'
lacks page.html '<script src'
lacks page.html "$PWD"
misdeal report game.trace -o - | cmp - page.html

# A differing hash is a warning, and the game goes on.
sed '9s/@.*/@0000000000000000/' game.trace >changed.trace
run 0 misdeal report changed.trace -o page.html
has err 'warning: changed.trace:9: '
same "$(records move) $(records failure)" '24 1'

# The page has the game up to a crash.
run 0 misdeal report "$MISDEAL_SOURCE/tests/plugins/faulty/tour.trace" -o page.html \
    --plugin "$MISDEAL_TEST_PLUGINS/faulty/null_pointer.so"
has page.html '"signature":"crash/'
has page.html '</html>'

# A plugin's text cannot end its block of data.
run 0 misdeal report game.trace -o page.html --plugin "$MISDEAL_TEST_PLUGINS/markup.so"
has page.html '\u003cimg'
lacks page.html '<img'

# What cannot be used leaves the old page, and the trace, alone.
cp page.html kept.html
echo 'no trace' >prose.txt
run 2 misdeal report prose.txt -o page.html
mkdir run
echo '{"format": ' >run/summary.json
run 2 misdeal report run -o page.html
has err 'run/summary.json:'
cmp page.html kept.html
run 2 misdeal report game.trace -o game.trace
run 0 misdeal replay game.trace
run 2 misdeal report game.trace -o /dev/full
