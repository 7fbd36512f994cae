#!/usr/bin/env bash
# A caller that plays against a bot is not told the bot's cards, and a tester loses nothing.
# shellcheck source=tests/cli/mcp.sh
source "$(dirname "$0")/mcp.sh"

{
    greet 2025-11-25
    new '"bots":"human,greedy","options":{"rounds":1}'
    tool trace '{}'
    tool execute '{"move":"p2 play Crown"}'
    tool observe '{"detail_level":"full"}'
    tool session '{"command":"list"}'
    tool session '{"command":"end"}'
} >in
serve
answers '.[1] | .trace == null and (.error.message | contains("withheld"))'
answers '[.[].view["p2.hand"] | values[]] | unique == ["?"]'
lacks out 'misdeal 1'
json '[.. | objects | .seed | values] == []'
serve --allow-trace
answers '.[1].trace | contains("\nseed ")'

# trace_after MEMBERS MOVE...: the trace of such a game must be given after these moves.
trace_after() {
    {
        greet 2025-11-25
        new "$1"
        for move in "${@:2}"; do tool execute "{\"move\":\"$move\"}"; done
        tool trace '{}'
    } >in
    serve
    answers 'last.trace | contains("\nseed ")'
}
trace_after '"options":{}'
trace_after '"bots":"human,human"'
trace_after '"bots":"human,greedy","seed":"7"'
trace_after '"bots":"greedy","trace":"misdeal 1\ngame toy\nseed 7"'
trace_after '"bots":"greedy","options":{"rounds":1}' pass
jq -r '.result.structuredContent.trace | values' out >over.trace
run 0 misdeal replay over.trace

# The plugin dies once a hand is full.
mkdir installed
cp "$faulty/aborts_in_label.so" installed/toy.so
MISDEAL_PLUGIN_PATH=installed trace_after '"bots":"greedy"' draw draw
answers '.[-2].law == "crash"'

# A failed check of the bot's hand is told without the hand.
trace='"trace":"misdeal 1\ngame toy\nset p2.hand = 3 Dagger\nexpect p2.hand = Acorn\nexpect p1.score = 9"'
{
    greet 2025-11-25
    new "$trace"
    new "$trace,\"bots\":\"human,greedy\""
} >in
serve
answers '.[0].warnings[0] | contains("Dagger")'
answers '.[1].warnings | length == 2 and (.[0] | contains("Dagger") | not) and (.[1] | contains("p1.score"))'
