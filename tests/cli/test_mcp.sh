#!/usr/bin/env bash
# `misdeal mcp` on the wire: both eras, bad input, and plugins that misbehave.
# tests/mcp plays the games through the official client.
# shellcheck source=tests/cli/mcp.sh
source "$(dirname "$0")/mcp.sh"

# ---- The two eras ----

version='"io.modelcontextprotocol/protocolVersion"'
capabilities='"io.modelcontextprotocol/clientCapabilities":{}'
meta="\"_meta\":{$version:\"2026-07-28\",$capabilities}"
{
    request '"a"' ping '{}'
    request 1 tools/list '{}'
    request 2 server/discover "{$meta}"
    request 3 tools/list "{$meta}"
    request 4 tools/list "{\"_meta\":{$version:\"2026-07-28\"}}"
    request 5 tools/list "{\"_meta\":{$version:\"2099-01-01\",$capabilities}}"
    request 6 ping "{$meta}"
    greet 2025-01-01
    echo '{"jsonrpc":"2.0","method":"notifications/initialized"}'
    echo '{"jsonrpc":"2.0","method":"notifications/unheard-of"}'
    request 8 tools/list '{}'
    request 9 tools/call "{$meta,\"name\":\"game_session\",\"arguments\":{\"command\":\"new\"}}"
    greet 2024-11-05
    tool observe '{}'
} >in
serve
json 'length == 12 and .[0] == {jsonrpc: "2.0", id: "a", result: {}}'
json '[.[1, 4, 5, 6].error.code] == [-32602, -32602, -32022, -32601]'
json '.[5].error.data == {supported: ["2026-07-28"], requested: "2099-01-01"}'
json '.[2].result | .supportedVersions == ["2026-07-28"] and .capabilities == {tools: {}}'
json '[.[2, 3].result | .ttlMs >= 0 and .cacheScope == "private"] == [true, true]'
json '[.[2, 3, 9].result | .resultType, ._meta[].name] | unique == ["complete", "misdeal"]'
json '[.[7, 10].result.protocolVersion] == ["2025-11-25", "2024-11-05"]'
json '.[8].result | keys == ["tools"]'
json '.[11].result | .structuredContent == null and (.content[0].text | fromjson).seat == "p1"'

# ---- Bad messages: each gets an error, and the server goes on ----

repeat() {
    head -c "$1" /dev/zero | tr '\0' "$2"
}

# padded LENGTH: a ping that is that many bytes long.
padded() {
    local ping='{"jsonrpc":"2.0","id":7,"method":"ping"}'
    repeat $(($1 - ${#ping})) ' '
    echo "$ping"
}

{
    printf '\xef\xbb\xbf%s\r\n\r\n' "$(greet)"
    echo '{"jsonrpc":'
    printf '"\xff\0"\n'
    echo "[$(request 1 ping '{}')]"
    request null ping '{}'
    echo '{"id":2,"method":"ping"}'
    request 3 no/such '{}'
    request 4 tools/call '{"name":"game_observe","arguments":[]}'
    request 5 ping "{\"a\":$(repeat 100 '[')$(repeat 100 ']')}"
    request 6 ping '{"seed":18446744073709551615}'
    repeat 100000 '[' && echo
    padded $((4 * 1024 * 1024 + 1))
    padded $((4 * 1024 * 1024))
    printf '%s' "$(request 8 ping '{}')"
} >in
serve
json 'map(.error.code) == [null, -32700, -32700, -32600, -32600, -32600, -32601, -32602, -32600,
                           -32602, -32700, -32600, null, null]'
json 'map(.id) == [0, null, null, null, null, 2, 3, 4, 5, 6, null, null, 7, 8]'
has out 'limit of 64 levels'
has out 'limit of 4 MiB'

# Half a surrogate pair is sound JSON, and its request is served.
{
    greet
    new '"model":"a\ud83d b\ude00 c\ud83d\ude00 d\\ud83d"'
    tool trace '{}'
} >in
serve
answers '.[1].trace | contains("a\ufffd b\ufffd c\ud83d\ude00 d\\ud83d")'

# ---- Bad arguments, and paths, which no tool follows ----

misdeal record toy --seed 1 -o game.trace
echo 3 >rounds.txt
{
    greet
    tool execute '{"move":"1"}'
    new "\"game\":\"$MISDEAL_TEST_PLUGINS/toy.so\""
    new '"game":"../plugins/toy"'
    new '"options":{"rounds":"@rounds.txt"}'
    new '"trace":"game.trace"'
    tool replay '{"trace":"game.trace"}'
    tool replay "{\"trace\":\"misdeal 1\\ngame $MISDEAL_TEST_PLUGINS/toy.so\"}"
    new '"game":"tyo"'
    new '"kingdomCards":["Cellar"]'
    new '"options":{"rounds":{}}'
    new '"numPlayers":3'
    new '"game":"dominion","edition":"3E"'
    new '"bots":"human,nobody"'
    new '"trace":"misdeal 1\ngame toy\np1 pass","at":2'
    new '"trace":"misdeal 1\ngame toy","seed":"1"'
    tool session '{"command":"open"}'
    tool execute '{"move":"1","gameID":"game-1"}'
    tool execute '{"move":"pass\u0000"}'
    tool execute '{}'
    tool observe '{"page":0}'
    tool session '{"command":"list","gameId":null}'
} >in
serve
answers '.[:-1] | length == 20 and all(.success == false and (.suggestion // .error.suggestion))'
answers '.[-1].games == []'
for cause in 'no game is open' 'never by a path' "did you mean 'toy'" "did you mean 'gameId'" \
    "unknown argument 'kingdomCards'" 'cannot have 3 players' '1E, 2E or mixed' 'without a NUL' \
    'there is no move 2: the trace has 1' 'must be one of new, end, list' 'trace:2: '; do
    has out "$cause"
done

# ---- The limit of open games ----

{
    greet
    for _ in {1..257}; do new '"seed":1'; done
    tool session '{"command":"end","gameId":"game-9"}'
    new '"seed":1'
    tool execute '{"move":1,"gameId":"game-1"}'
} >in
serve
answers 'map(.success) | indices(false) == [256] and length == 260'
answers '.[256].error == "256 games are open, which is the limit"'

# ---- A plugin's fault ends its game with a trace, and no other game ----

# faults PLUGIN LAW MOVE...: the last of these moves kills the plugin. Seed 3 deals p1 a Dagger.
faults() {
    local plugin=$1 law=$2 move
    shift 2
    {
        greet
        new '"gameId":"other"'
        new "\"game\":\"$plugin\",\"seed\":3,\"gameId\":\"doomed\""
        for move in "$@"; do tool execute "{\"move\":\"$move\"}"; done
        tool observe '{}'
        tool session '{"command":"list"}'
        tool trace '{}'
        tool session '{"command":"end"}'
        tool execute '{"move":"pass"}'
    } >in
    serve --timeout 0.2
    answers ".[-6:] | map(.success) == [false, false, true, true, true, true]
             and .[0].law == \"$law\" and .[0].trace == .[3].trace
             and .[2].games[1].status == \"faulted\""
    jq -s -j '.[-3].result.structuredContent.trace' out >fault.trace
    run 1 misdeal replay fault.trace --timeout 0.2 --plugin "$faulty/$plugin.so"
    has out "$law"
    run 0 misdeal replay fault.trace
}

faults aborts crash pass pass 'play Dagger'
has fault.trace 'the dagger is blunt'
faults writes_past_state crash 'play Dagger'
faults spins hang 'play Dagger'
faults aborts_in_label crash draw pass draw pass
faults has_no_move no-deadlock draw pass draw pass

{ greet && new '"game":"aborts_in_deal","options":{"copies":7}' && new '"seed":1'; } >in
serve
answers 'map(.success) == [false, true] and (.[0].trace | contains("option copies = 7"))'

# ---- Text stays text ----

{
    greet
    new '"game":"markup","seed":1,"model":"a\nset p1.score = 9","gameId":"\"\\"'
    tool execute '{"move":"draw","reasoning":"\ud83c\udca1 \u001b[2J\r\np1 pass\nend"}'
    tool execute '{"move":"\"}\\\u001b"}'
    tool trace '{}'
} >in
serve
json '.[1:] | all(.result | (.content[0].text | fromjson) == .structuredContent)'
answers '.[0].gameId == "\"\\" and (.[1].options[0].description | contains("</script><!--"))'
lacks out '\u001B'
jq -s -j '.[-1].result.structuredContent.trace' out >text.trace
has text.trace '# 🂡'
run 0 misdeal replay text.trace --json
json '.[0].moves == 1'
lacks text.trace 'p2'
same "$(grep -c '^set' text.trace)" 0

run 2 misdeal mcp --game ./toy.so
has err MISDEAL_PLUGIN_PATH
