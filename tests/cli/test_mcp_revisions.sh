#!/usr/bin/env bash
# What differs between the revisions of MCP: batches, and whether a game must be named.
# shellcheck source=tests/cli/mcp.sh
source "$(dirname "$0")/mcp.sh"

note='{"jsonrpc":"2.0","method":"notifications/initialized"}'
{
    greet 2025-03-26
    echo "[$note,$(request '"a"' ping '{}'),7,$(new '"seed":"1"'),$(tool execute '{"move":"draw"}')]"
    echo "[$note]"
    echo '[]'
    echo "[$(greet)]"
    echo "[$(request 2 ping '{}'),$note,$(request 3 ping '{"seed":18446744073709551615}')]"
    jq -cn "[range(1001) | $(request 1 ping '{}')]"
    jq -cn "[range(1000) | $(request 1 ping '{}')]"
} >in
run 0 misdeal mcp --game toy <in
json 'length == 7 and .[0].result.protocolVersion == "2025-03-26"'
json '.[1] | map(.id) == ["a", null, 1, 1] and .[0].result == {} and .[1].error.code == -32600'
json '.[1][3].result | .structuredContent == null and (.content[0].text | fromjson).seat == "p2"'
json '[.[2], .[3][0], .[5] | .error.code] == [-32600, -32600, -32600]'
json '.[4] | map([.id, .error.code]) == [[2, -32602], [3, -32602]]'
json '.[6] | length == 1000'

# The stateless revision has no newest game.
meta='"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",'
meta+='"io.modelcontextprotocol/clientCapabilities":{}}'
stateless() {
    request 1 tools/call "{$meta,\"name\":\"game_$1\",\"arguments\":$2}"
}
{
    request 1 tools/list "{$meta}"
    stateless session '{"command":"new"}'
    stateless observe '{}'
    stateless execute '{"move":"1"}'
    stateless trace '{}'
    stateless session '{"command":"end"}'
    stateless trace '{"gameId":"game-1"}'
} >in
serve --timeout 5
json '[.[0].result.tools[] | select(.inputSchema.required | index("gameId")).name] ==
      ["game_observe", "game_execute", "game_trace"]'
answers 'map(.success) == [true, false, false, false, false, true] and last.moves == 0'
# shellcheck disable=SC2016 # The backquotes are the message's.
has out 'game_execute needs `gameId`'

# An integer may be written with a fraction of zero, wherever it stands.
{
    greet
    request 7.0 ping '{}'
    new '"numPlayers":2.0,"rules":1.0,"seed":4.2e1,"options":{"rounds":3.0}'
    tool observe '{"page":1.0}'
    tool execute '{"move":1.0}'
    tool trace '{}'
    new '"trace":"misdeal 1\ngame toy\np1 pass\np2 pass","at":1.0'
    new '"numPlayers":2.5'
    new '"seed":1e19'
} >in
serve --timeout 5
has out '"id":7,"result"'
answers 'map(.success) == [true, true, true, true, true, false, false] and .[4].seat == "p2"'
answers '.[3].trace | contains("seed 42\n") and contains("option rounds = 3\n")'
