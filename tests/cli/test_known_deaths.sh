#!/usr/bin/env bash
# A known hang or stray write excuses itself, and no other that has its signature.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# fuzz STATUS OUT [FLAG...]
fuzz() {
    rm -rf "$2"
    run "$1" misdeal fuzz "$MISDEAL_TEST_PLUGINS/faulty/$plugin.so" --games 40 --seed 1 --json \
        --no-shrink --out "$2" "${@:3}"
}

# only_new CARD: the last run knows one finding, and has one new, whose last move plays the card.
only_new() {
    json '.[-1] | .findings == 1 and .known == 1'
    same "$(tail -qn 1 second/*.trace | grep -c "play $1")" 1
    same "$(cat second/*.trace | grep -c '^# signature')" 1
}

# Copies the first findings to `unlisted`, without their symptoms.
unlist() {
    rm -rf unlisted
    cp -r first unlisted
    sed -i '/^# \(symptoms\|checksum\)/d' unlisted/*.trace
}

for plugin in hangs_on_plain_cards hangs_unclassified; do
    FAULTY_CARDS=C fuzz 1 first --timeout 0.05 --games 8
    json '[.[:-1][].signature] == ["hang/reduce/play"]'
    unlist
    for known in first unlisted; do
        FAULTY_CARDS=C fuzz 0 again --timeout 0.05 --games 8 --known $known --seed 2
    done
    FAULTY_CARDS=CD fuzz 1 second --timeout 0.05 --games 8 --known first
    only_new Dagger
    has out 'hang/reduce/play#Dagger'
    cp second/*.trace first
    FAULTY_CARDS=CD fuzz 0 again --timeout 0.05 --games 8 --known first --seed 2
    FAULTY_CARDS=CD fuzz 1 second --timeout 0.05 --games 8 --known unlisted
    same "$(tail -qn 1 second/*.trace | grep -c 'play Dagger')" 1
done

# A hang that every card leads to is one finding.
plugin=hangs_on_plain_cards
FAULTY_CARDS=ABCD SECOND_FAULT=1 fuzz 1 all --timeout 0.05 --games 20
json '.[-1].findings == 2'
same "$(jq '[.findings[].similar | strings] | length' all/summary.json)" 1

# Before the state, in the padding after it, and at a guard page.
plugin=strays_twice
export FAULTY_DISTANCE
for pair in -8:-200 -200:-8 -300:-200 1:2 1000:2000; do
    FAULTY_DISTANCE=${pair%:*}
    fuzz 1 first
    json '[.[:-1][].signature] == ["crash/past-state"]'
    unlist
    for known in first unlisted; do
        fuzz 0 again --known $known --seed 2
        SECOND_FAULT=${pair#*:} fuzz 1 second --known $known
        has out 'crash/past-state#'
        same "$(tail -qn 1 second/*.trace | grep -c 'play Dagger')" 1
    done
    SECOND_FAULT=${pair#*:} fuzz 1 second --known first
    only_new Dagger
done

# Where no guard page was known to lie, the same write was a segmentation fault.
sed -i 's|^# signature: .*|# signature: crash/segmentation-fault/reduce_straying_twice|' unlisted/*.trace
fuzz 0 again --known unlisted --seed 2

# A wild index is a few findings, which then excuse it, but not a write on the other side.
# The copy that `deterministic` plays lies at a guard page, where the same write is another crash.
FAULTY_DISTANCE=-1
export FAULTY_SPREAD=1000
fuzz 1 first --games 30000 --skip deterministic
json '.[-1].findings == 8'
fuzz 0 again --known first --seed 2 --skip deterministic
SECOND_FAULT=1 fuzz 1 second --known first --skip deterministic
json '.[-1].findings == 1'
