#!/usr/bin/env bash
# One run tells many faults apart: none hides another, and none is reported twice.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

plugin=$MISDEAL_TEST_PLUGINS/faulty/has_many_faults.so

# fuzz FAULTS [FLAG...]: into the folder `found`, which is emptied first.
fuzz() {
    rm -rf found
    FAULTS=$1 run "${status:-1}" misdeal fuzz "$plugin" --games 400 --seed 1 --no-shrink --out found "${@:2}"
}

# found SIGNATURE...: the findings of the last run that are not known.
found() {
    same "$(jq -r '.findings[] | select(.known | not).signature' found/summary.json | sort | xargs)" "$*"
}

# Every promise is looked at, and a card without a summary takes its blame.
fuzz bell-scores,bell-hurries
found promise/one-turn/Bell promise/worth/Bell

# An invariant that is broken from the deal on hides neither a promise nor a second loss.
fuzz short-deal,crown-lost,pass-scores --skip snapshot
found invariant/census/Crown invariant/census/deal promise/worth/pass

# What one move breaks twice is one finding.
fuzz acorn-copied,acorn-scores
found invariant/census/Acorn
has out "invariant/census/Acorn, also breaks: promise/worth/Acorn"
has found/toy-invariant-census-acorn.trace "# also breaks: promise/worth/Acorn"

# Two cards that each lose a card are two faults. If all do, or several now and then, it is one.
fuzz crown-lost,dagger-lost
found invariant/census/Crown invariant/census/Dagger
for slip in sometimes-lost all-lost; do
    fuzz $slip
    same "$(jq '.findings | length' found/summary.json)" 1
    has out ", also under: "
done
same "$(jq -r '.findings[0].similar' found/summary.json | tr -cd ,)" ",,"
has found/*.trace "# also under: "
mv found slip
status=0 fuzz all-lost --known slip --seed 2
fuzz all-lost,pass-scores --known slip
found promise/worth/pass

# A crash that needs a lost card is listed with the loss, known or not. One that does not is its own.
fuzz seldom-lost,counts --games 3000
found invariant/census/Dagger
has out "invariant/census/Dagger, followed by: crash/abort/"
mv found loss
status=0 fuzz seldom-lost,counts --games 3000 --known loss --seed 2
fuzz seldom-lost,swap-aborts --games 3000
same "$(jq -r '.findings[].law' found/summary.json | sort | xargs)" "crash invariant"

# ---- --skip ----

fuzz crown-lost,dagger-lost,pass-scores --skip invariant/census/Crown
found invariant/census/Dagger promise/worth/pass
has out "Waived or skipped: invariant/census/Crown"
has found/toy-promise-worth-pass.trace "--skip invariant/census/Crown"
fuzz bell-scores,bell-hurries,pass-scores --skip promise/worth --json
found promise/one-turn/Bell
json '.[-1].unchecked | index("promise/worth")'
fuzz swap-aborts,pass-scores --skip crash/abort
found promise/worth/pass
status=2 fuzz "" --skip promise/wroth
has err "'worth'"
status=2 fuzz "" --skip no-deadlock/no-moves
has err "'no-move'"
status=2 fuzz "" --skip crash

# A recording gets round a skipped death.
FAULTS=swap-aborts run 1 misdeal record "$plugin" --seed 1 -o game.trace
FAULTS=swap-aborts run 0 misdeal record "$plugin" --seed 1 -o game.trace --skip crash/abort
lacks game.trace swap
run 0 misdeal replay game.trace --plugin "$plugin"
run 0 misdeal record "$MISDEAL_TEST_PLUGINS/faulty/masks_by_hang.so" --seed 1 --max-moves 12 -o game.trace \
    --timeout 0.05 --skip hang/reduce/pass
lacks game.trace pass
