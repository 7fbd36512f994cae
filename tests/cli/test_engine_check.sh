#!/usr/bin/env bash
# `check` on an engine: the protocol first, then the checks that apply to it.
source "$(dirname "$0")/common.sh"

cp "$MISDEAL_SOURCE"/tests/bridge/{eights,coins}.{engine,mjs} .

# An engine that knows only the three requests passes, and is told how to add cases.
run 0 misdeal check eights.engine --games 4
has out "eights passes"
has out "misdeal record ./eights.engine -o corpus/eights/first.trace"
lacks out "imports"
lacks out "grows with"
lacks out "A refusal lacks"

mkdir corpus
run 0 misdeal record coins.engine --seed 1 -o corpus/first.trace
run 0 misdeal check coins.engine --games 4 --json --junit check.xml
json '[.[] | select(.check) | .check + " " + .status] ==
    ["protocol ok", "seeds ok", "cases ok", "paths ok", "fuzz ok", "reached skipped"]'
has check.xml 'name="protocol"'
rm -r corpus

# told ENGINE FAULT TEXT...: the check `protocol` fails, and says each text.
told() {
    FAULT=$2 run 1 misdeal check "$1.engine" --games 1 --json --out "found-$2"
    jq -r 'select(.check == "protocol" and .status == "failed") | .detail' out >detail
    for text in "${@:3}"; do has detail "$text"; done
}
told eights unseeded "the engine ignores its seed" "The usual cures"
json '[.[] | select(.check)] | length == 1'
told eights carry "carries something from one game into the next: turn is"
told eights any-seat "A move from the wrong seat" "the engine accepts it"
told eights after-end "\`to_move\` is null, but there are \`moves\`"
told coins small-seeds "A deal from seed 18446744073709551615: " "the seed is too large"
told coins after-end "A move after the end"
told coins nonsense "A text that is no move" "no such verb"
told coins strict "Requests with one more key" "\`new\` throws"
told coins batch "All the moves in one \`apply_all\` (seed 1, after 4 moves)"
told coins set "\`set\` with the engine's own state"
told coins view "A move after \`view\`"
HELLO='{"name":"other","options":{"coins":{"values":["4","5"]}}}' \
    told coins "" "call the file other.engine" "A deal with coins=5"

FAULT=print run 2 misdeal check coins.engine
same "$(cat out err | grep -c 'a coin drops')" 1

FAULT=one-deal run 1 misdeal check coins.engine --games 1
has out "32 seeds all give the same game"
FAULT=one-deal HELLO='{"without_chance":true}' run 0 misdeal check coins.engine --games 1

# Hints are no failures. A path that is ignored, or appears late, is there all the same.
FAULT=log run 0 misdeal check coins.engine --games 1
has out "\`log\` grows with nearly every move"
FAULT=log HELLO='{"ignore":["log","bonus"]}' run 0 misdeal check coins.engine --games 1
lacks out "grows with"

BARE_REFUSALS=1 HELLO='{"secret":["stok"],"private":["hand"],"piles":["pile","turn"],
    "cards":["Ace of Clubs","Joker"]}' run 1 misdeal check eights.engine --games 4
has out "A refusal lacks the position"
has out "'stok' in \`secret\` matches no path, and so hides nothing. Did you mean 'stock'?"
has out "'hand' in \`private\` matches no path, and so hides nothing. Did you mean 'pN.hand'?"
has out "'turn' in \`piles\` matches no list"
lacks out "'pile'"
has out "1 of 2 cards never played"
