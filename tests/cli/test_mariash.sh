#!/usr/bin/env bash
# Mariash through the command line: its recordings, its options, and what a fuzz run reaches.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# A short fuzz run finds nothing, and reaches every card, decision, verb and event.
run 0 misdeal fuzz mariash --seed 1 --games 8000 --jobs 1 --out fuzzed --json
json 'last | .findings == 0 and .unreached == []'

# Each way in which a contract can end has a recording of its name, which shows it.
declare -A titles=([game]=Game [seven]=Seven [hundred]=Hundred [hundred_seven]="Hundred and Seven"
    [misere]=Misere [slam]=Slam [open_hand]="Open Hand")
declare -A verbs=([won]=wins [lost]=loses)
mapfile -t outcomes < <(jq -r '.coverage.events | keys[] | select(test("_(won|lost)$"))' fuzzed/summary.json)
same "${#outcomes[@]}" 22
for outcome in "${outcomes[@]}"; do
    contract=${outcome%_*}
    verb=${verbs[${outcome##*_}]}
    sentence="p[123] $verb the"
    [[ $contract != defense_* ]] || sentence="the defence $verb p[123]'s"
    run 0 misdeal show "$MISDEAL_SOURCE/corpus/mariash/games/${outcome//_/-}.trace"
    grep -q "$sentence ${titles[${contract#defense_}]}," out || fail "no $outcome in its recording"
done
run 0 misdeal show "$MISDEAL_SOURCE/corpus/mariash/games/open-hand-conceded.trace"
has out "wins the Open Hand without play"

# A deck may come from a file, on several lines, and the recording has all that it needs.
deck="AS, TS, KS, QS, 7S, AH, 8D, JS, KH, QH, 7H, AD, 8S, JH, 9H, 8H, TD, 9S, TH, 7C, 8C, KD, 9D, 7D"
deck+=", AC, JC, 9C, QD, JD, TC, KC, QC"
deck_lines=${deck//H, /H$'\n'}
echo "${deck_lines/TS/Ten of Leaves}" >deck.txt
run 0 misdeal record mariash --seed 5 --option deals=2 --option deck=@deck.txt -o fixed.trace
run 0 misdeal replay fixed.trace
run 0 misdeal show fixed.trace --at 0 --json
json 'first | .packet == ["9S", "TH", "7C", "8C", "KD"] and (.["p1.hand"] | index("TS") != null)'

# Fixing the first deal leaves the second as the seed has it.
second_deal() {
    misdeal show "$1" --at "$(grep '^p[123] ' "$1" | grep -n next_deal | cut -d: -f1)" --json |
        jq -ce 'select(.deal == 2) | [.["p1.hand"], .["p2.hand"], .packet]'
}
run 0 misdeal record mariash --seed 5 --option deals=2 -o shuffled.trace
wanted=$(second_deal shuffled.trace)
same "$(second_deal fixed.trace)" "$wanted"
run 0 misdeal show shuffled.trace --at 0 --json
json "first | .packet != ($wanted | last)"

# refused OPTION TEXT: the option is an input error, with this text.
refused() {
    run 2 misdeal record mariash --seed 1 --option "$1"
    has err "$2"
}
refused deals=0 "1 to 100 deals"
refused deals=101 "1 to 100 deals"
refused dealer=p4 "p1, p2 or p3"
refused "deck=${deck%, QC}" "deal 1 has 31 of"
refused "deck=$deck, AS" "deal 2 has 1 of"
refused "deck=${deck/QC/AS}" "deal 1 has AS twice"
refused "deck=${deck/QC/QX}" "unknown card 'QX'"
for _ in {1..100}; do echo "$deck"; done >long.txt
run 0 misdeal record mariash --seed 1 --option deals=100 --option deck=@long.txt -o long.trace
run 0 misdeal replay long.trace --hashes-only
echo "$deck" >>long.txt
refused deck=@long.txt "the limit is 100 deals"

# impossible LINE TEXT: a trace with this `set` line is an input error, with this text.
impossible() {
    printf 'misdeal 1\ngame mariash\noption deck = %s\n%s\nexpect over = no\n' "$deck" "$1" >set.trace
    run 2 misdeal replay set.trace
    has err "$2"
}
impossible "set p1.score = 3" "the scores sum to 3"
impossible "set p1.hand = AS, TS, KS, QS, 7S, AH" "8D is nowhere"
impossible "set packet = 9S, TH, 7C, 8C, AS" "AS is in two places"
impossible $'set p1.hand = AS, TS, KS, QS, 7S, AH, 8D, KD\nset packet = 9S, TH, 7C, 8C' \
    "the packet has 4 cards, not 5"
