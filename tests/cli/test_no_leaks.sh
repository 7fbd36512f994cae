#!/usr/bin/env bash
# What `show --as` and `play` tell a seat of a failing trace does not depend on cards it cannot see.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# trace SEED CARD LINE...: p1 holds CARD, which stands in place of SECRET in the lines too.
trace() {
    printf '%s\n' 'misdeal 1' 'game dominion' "seed $1" 'option kingdom = Cellar, Smithy, Witch' \
        "set p1.hand = Cellar, $2" "set p1.deck = 6 $2" 'set p2.hand = 5 Copper' \
        'set p2.deck = 5 Estate' "${@:3}" | sed "s/SECRET/$2/g" >t.trace
}

told_p2() {
    misdeal show t.trace --as p2 || true
    misdeal show t.trace --as p2 --json || true
    misdeal show t.trace --as p2 --at end || true
    misdeal show t.trace --as p2 --at end --json || true
}

# hides LINE...: p2 hears of the failure, and the same whichever card p1 holds.
hides() {
    trace 1 Smithy "$@"
    told_p2 >one 2>&1
    misdeal play t.trace --bot big_money,human -o played.trace </dev/null >/dev/null 2>>one || true
    trace 2 Witch "$@"
    told_p2 >other 2>&1
    misdeal play t.trace --bot big_money,human -o played.trace </dev/null >/dev/null 2>>other || true
    has one "t.trace:$((8 + $#)): "
    diff one other >out || fail "p2 can tell what p1 holds from: $*"
}

hides 'expect p1.hand = Gold'
hides 'expect p1.deck = Gold'
hides 'expect p1.hand lacks SECRET'
hides 'expect as p1 p1.hand = Gold'
hides 'expect moves.2 = end_phase'
hides 'saw p1.hand = Gold'
hides 'reject p1 play_action SECRET'
hides 'p1 buy SECRET'
hides 'p1 play_action Cellar' 'p1 discard_for_cellar SECRET @0123456789abcdef'
hides 'p1 play_action Cellar' 'p1 discard_for_cellar 2 SECRET'
hides 'try p1 buy SECRET' 'expect coins = 0'
hides 'p1 play_action SECRETT'

# A hash from a game with another card in the hand, which the explanation would name.
trace 1 Smithy 'start @0123456789abcdef' 'end'
misdeal replay t.trace --update >/dev/null 2>&1
sed -i 's/^set p1.hand = .*/set p1.hand = Cellar, Witch/' t.trace
run 0 misdeal show t.trace --at 0
run 0 misdeal show t.trace
has err Smithy
run 0 misdeal show t.trace --as p2
has err 'the state differs'
lacks err Smithy
run 0 misdeal play t.trace --bot big_money,human </dev/null
has err 'the state differs'
lacks err Smithy

# What the seat does see, it is told in full, and so is whoever plays every seat.
trace 1 Smithy 'expect p2.hand = Gold' 'expect p1.hand.count = 9' 'expect p1.hand = Gold'
run 0 misdeal show t.trace --as p2
has err 'p2.hand: expected Gold, but it is 5 Copper'
has err 'p1.hand.count: expected 9, but it is 2'
run 0 misdeal show t.trace --as p1
has err 'but it is Cellar, Smithy'
lacks err '5 Copper'
run 0 misdeal play t.trace </dev/null
has err 'but it is Cellar, Smithy'
has err '5 Copper'
