#!/usr/bin/env bash
# The laws `in-range` and `conserved` need no check from a game, and say what is wrong where.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

faulty=$MISDEAL_TEST_PLUGINS/faulty
tour=$MISDEAL_SOURCE/tests/plugins/faulty/tour.trace

# Cards and chips may pass through every kind of field. Tokens come and go, and a plugin that waives
# `snapshot` may store what `set` would refuse.
for variant in keeps_its_declarations makes_tokens has_words_of_its_own; do
    run 0 misdeal replay "$tour" --plugin "$faulty/$variant.so"
    lacks out conserved
    run 0 misdeal fuzz "$faulty/$variant.so" --seed 1 --games 50
done

while read -r variant message; do
    run 1 misdeal replay "$tour" --plugin "$faulty/$variant.so"
    has out "$message"
done <<'END'
no_card_in_deck deck holds 5, which is no card: they are 1 to 4
negative_count box holds -1 copies of Bell
negative_length row has a length of -1, and room for 3
length_past_array deck has a length of 33, and room for 32
member_out_of_range shelf.bell.gems is 21, which is above its maximum of 20
negative_score p1.score is -3, which is below its minimum of 0
takes_from_empty_pile supply.bell is -1: a card was taken that was not there
no_such_seat marked holds 3, which is no seat: they are 1 to 2
no_such_word mood is 3, which is no word: they are 1 to 2
drops_card a Dagger is lost: p1.hand has one fewer, and no other zone gained it
copies_card an Acorn is made from nothing: box has one more, and no other zone lost it
copies_card_under_record a Bell is made from nothing: shelf.dagger.under has one more
copies_card_to_getter a Bell is made from nothing: hidden has one more
copies_card_to_set an Acorn is made from nothing: framed has one more
changes_bottom_card a Bell is lost: deck has one fewer, and no other zone gained it; a Crown is made
loses_chip an amount of 1 is lost: p1.chips has 1 less, and no other field gained it
END

# A game goes on past a lost card or a wrong number, and later moves are not blamed for it.
for case in drops_card:conserved/cards negative_score:in-range/number no_card_in_deck:in-range/card; do
    run 1 misdeal fuzz "$faulty/${case%:*}.so" --seed 1 --games 200 --no-shrink --json --out "${case%:*}"
    json "[.[:-1][].signature] == [\"${case#*:}/Dagger\"]"
done
run 1 misdeal fuzz "$faulty/swaps_kinds_of_chip.so" --seed 1 --games 50 --no-shrink --json --out chips
has out conserved/pot/Dagger
has out conserved/mine/Dagger

# A game that flags nothing is told what to add.
run 0 misdeal replay "$tour" --plugin "$MISDEAL_TEST_PLUGINS/toy.so"
has out "conserved (no \`MISDEAL_CONSERVED\`)"

# ---- An engine names its paths in `hello` ----

cp "$MISDEAL_SOURCE"/tests/bridge/eights.{engine,mjs} .
export HELLO='{"conserved": {"cards": ["stock", "pile", "pN.hand"]}, "ranges": {"pN.draws": [0, 20]}}'
run 0 misdeal fuzz eights.engine --seed 1 --games 5
lacks out conserved
found() {
    FAULT=$1 run 1 misdeal fuzz eights.engine --seed 1 --games 200 --first --no-shrink --out "$1$2"
}
HELLO=${HELLO/\{/\{\"invariants\": [\"cards\"], } found lose 1
grep -qE 'conserved/cards/play: an? .* is lost: pile has one fewer' out || fail "no card is lost"
HELLO='{"ranges": {"pN.draws": [null, 2]}}' found none 2
has out ".draws is 3, which is above its maximum of 2"
HELLO='{"conserved": {"marks": ["pN.draws", "passes"]}}' found none 3
has out "conserved/pN.draws/draw: an amount of 1 is made from nothing"
HELLO='{"conserved": ["stock"]}' run 2 misdeal record eights.engine
has err "needs \`conserved\` to be as in"
HELLO='{"ranges": {"turn": [1]}}' run 2 misdeal record eights.engine
has err "needs the range of 'turn' to be [LEAST, MOST]"
