#!/usr/bin/env bash
# An engine's fields come from its JSON, and their hash from the paths and values alone.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_SOURCE/tests/bridge STATE AFTER

# holds STATUS LINE...: a trace of these lines ends with STATUS.
holds() {
    printf '%s\n' 'misdeal 1' 'game scripted' "${@:2}" >case.trace
    run "$1" misdeal replay --hashes-only case.trace
}

hash_of() {
    STATE=$1 AFTER=$1 misdeal record scripted --seed 1 2>/dev/null | sed -n 's/^start @//p'
}

STATE='{"pot":{"bigBlind":2,"side pot":0.5},"open":true,"winner":null,"log":[],"deck":{"count":7},
"players":[{"hand":["Ace","Ace","7 of Clubs"],"score":3},{"hand":[4,4,null]}],"answer":"no",
"board":[{"name":"Elf","tapped":false},{"name":"Elf","tapped":true}],"tricks":[["Ace"],["Two"]],
"flop":[{"suit":"spades","rank":"A"}],"over":false,"moves":["a"],"A":1,"a":2}'
STATE=${STATE//$'\n'/}
AFTER='{"late":{"key":"Joker"}}'
holds 0 'expect pot.bigblind = 2' 'expect POT.side_pot > 0.25' 'expect open = yes' \
    'expect winner = none' 'expect log.count = 0' 'expect deck.count = 7' 'expect answer = "no"' \
    'expect p1.hand = 2 Ace, "7 of Clubs"' 'expect p1.hand has 7 of clubs' 'expect p1.hand.count = 3' \
    'expect p1.score = 3' 'expect p2.hand = 4, 4, null' 'expect board = 2 Elf' \
    'expect board.elf#2.tapped = yes' 'expect tricks.2 = Two' 'expect flop = rank:A suit:spades' \
    'expect state.moves = a' 'expect moves.1 = go' 'expect a = 1' 'expect a#2 = 2' \
    'expect late.key = none' 'p1 GO' 'expect late.key = joker' 'expect over = yes'
holds 1 'expect answer = no'
holds 1 'expect winner = 0'
holds 1 'expect p1.hand lacks ace'
holds 2 'expect p1.hnad = none'
has err "did you mean 'pN.hand'"
holds 2 'set open = no'
has err "the request \`set\`"

# Who sees what: by default a seat sees its own paths, and of the rest only flags and lengths.
holds 0 'expect as p1 p1.hand has Ace' 'expect as p2 p1.hand = 3 ?' 'expect as p1 tricks.1 = ?' \
    'expect as p1 pot.bigblind = ?'
STATE='{"aside":"Ace","seed":7,"rng":{"a":1},"x":12,"open":true}' holds 0 'expect as p1 aside = ?' \
    'expect as p1 seed = ?' 'expect as p1 rng.a = ?' 'expect as p1 x = ?' 'expect as p1 open = yes'
HELLO='{"protocol":1,"name":"scripted","seats":2,"secret":["pot.big*"],"private":["pN.hand"],
"unordered":["pN.hand"],"piles":["tricks"],"ignore":["open"]}'
HELLO=${HELLO//$'\n'/} holds 0 'expect as p2 p1.hand = 3 ?' 'expect as p2 board = 2 Elf' \
    'expect as p1 pot.bigblind = ?' 'expect p1.hand = "7 of Clubs", 2 Ace' 'expect tricks = 2, 1' \
    'expect open = none'

# Whatever a state holds comes back from a trace's `saw` lines.
STATE='{}'
AFTER=$(jq -cn '{"":["", " a", "a ", "a  b", "a, b", "x #y", "@", "?", "none", "3", "3 x", "2 Ace", "\"",
    "it\u2019s", "a\u00a0b", "\u0000", "\n", "♠", "\\", "=", ("long " * 100), 1e300, -0.1], "a.b":{"c d=":1},
    ("key" * 100):[range(2500)], "it\u2019s":[{"name":"a, b","c":[{}]}]}')
run 0 misdeal record scripted --seed 1 --changes -o odd.trace
has odd.trace 'saw a_b.c_d_ = 1'
has odd.trace '.from_2049 = 2048, 2049'
run 0 misdeal replay odd.trace

same "$(hash_of '{"a":1,"b":{"c":"x","d":[1,2]}}')" "$(hash_of '{"b":{"d":[1,2.0],"c":"x"},"a":1}')"
same "$(hash_of '{"a":1}')" "$(hash_of '{"a":1,"b":null,"c":[],"d":{},"over":false,"to_move":1}')"
same "$(hash_of '{"l":[{"a":1,"b":2,"c":3,"d":4,"e":5,"f":6,"g":null}]}')" \
    "$(hash_of '{"l":[{"g":null,"a":1,"b":2,"c":3,"d":4,"e":5,"f":6}]}')"
same "$(hash_of '{"players":[{"score":2}]}')" "$(hash_of '{"players":[{"score":2.0}],"to_move":1.0}')"
for state in '{}' '{"a":0}' '{"a":false}' '{"a":""}' '{"a":"0"}' '{"a":"no"}' '{"b":0}' '{"a":0.1}' \
    '{"a":0.10000000000000002}' '{"a":[1,2]}' '{"a":[2,1]}' '{"a":[[1],[2]]}' '{"a":[[1,2]]}' \
    '{"a":[null]}' '{"a":[{"b":1}]}' '{"a":[{"c":1}]}' '{"a":9007199254740993}' '{"a":9007199254740992}' \
    '{"a":18446744073709551615}' '{"over":true}' '{"players":[{"a":1},{}]}' '{"players":[{},{"a":1}]}'; do
    hash_of "$state"
done >hashes
same "$(sort -u hashes | grep -c .)" 22
# The value that docs/hash.md gives, which stored traces depend on.
same "$(hash_of '{"turn":0,"players":[{"hand":["Ace","Two"]},{}]}')" 6300e8539d4559a5

export HELLO='{"protocol":1,"name":"scripted","seats":2,"unordered":["a"]}'
same "$(hash_of '{"a":[{"name":"E","t":1},{"name":"E","t":2},"B"]}')" \
    "$(hash_of '{"a":["B",{"name":"E","t":2},{"name":"E","t":1}]}')"

# A card's id can be ignored, even where the card is one item or its list is unordered.
HELLO='{"protocol":1,"name":"scripted","seats":2,"unordered":["a"],"ignore":["*.id"]}'
same "$(hash_of '{"a":[{"id":1,"name":"E","t":1},{"id":2,"name":"E","t":2}],"b":[{"id":3,"rank":4}]}')" \
    "$(hash_of '{"a":[{"id":5,"name":"E","t":1},{"id":4,"name":"E","t":2}],"b":[{"rank":4}]}')"
STATE='{"a":[],"b":[{"id":3,"rank":4}]}' AFTER='{}' run 1 misdeal check scripted --games 1
has out "2 declared, and all are there"
unset HELLO

# A reply of `changes` gives the fields that the whole state would, also in what it leaves alone.
# same_by_changes STATE CHANGES AFTER [MORE KEYS OF THE REPLY]
same_by_changes() {
    local end=',"to_move":null,"moves":[]'${4-}'}'
    STATE=$1 APPLY='{"state":'$3$end run 0 misdeal record scripted --seed 1 -o whole.trace
    HELLO='{"protocol":1,"name":"scripted","seats":2,"changes":true}' STATE=$1 \
        APPLY='{"changes":'$2$end run 0 misdeal replay --hashes-only whole.trace
}
same_by_changes '{"a":["x"],"b":{"c":["y",1]},"d":["z"]}' '[[["a"],["long","er"],1,0],[["b","c",1],2]]' \
    '{"a":["x","long","er"],"b":{"c":["y",2]},"d":["z"]}'
same_by_changes '{"players":[{"h":["x"]},{"h":["y"]}]}' '[[["players"],[],0,1]]' '{"players":[{"h":["y"]}]}'
same_by_changes '{"players":[{"score":1},{}]}' '[]' '{"players":[{"score":1},{}]}' ',"scores":[2,0]'
same_by_changes '{"a":{"b":1}}' '[[["A"],{"b":2}]]' '{"A":{"b":2},"a":{"b":1}}'
same_by_changes '{"A":{"b":2},"a":{"b":1}}' '[[["A"],3]]' '{"A":3,"a":{"b":1}}'

# A changed field is worked out from the hash alone, even one that appeared late.
run 0 misdeal record eights --seed 1 -o game.trace
run 0 misdeal replay game.trace
has out "engine gives no means: ends, snapshot, no-leak, conserved (no \`conserved\` in \`hello\`), invariant, promise"
FAULT=reversed run 0 misdeal replay --hashes-only game.trace
FAULT=count run 1 misdeal replay --hashes-only game.trace
has out 'p1.draws: recorded 2, now 4'
FAULT=draw-two run 1 misdeal replay --hashes-only game.trace
has out '(now with Three of Hearts)'
FAULT=late run 1 misdeal replay --hashes-only game.trace
has out 'lasteight: recorded Eight of Hearts, now Ace of Clubs'
