# shellcheck shell=bash
# What the tests of `misdeal mcp` start with.
# shellcheck source=tests/cli/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

faulty=$MISDEAL_TEST_PLUGINS/faulty
export MISDEAL_PLUGIN_PATH=$MISDEAL_TEST_PLUGINS:$faulty

# request ID METHOD PARAMS
request() {
    echo "{\"jsonrpc\":\"2.0\",\"id\":$1,\"method\":\"$2\",\"params\":$3}"
}

greet() {
    request 0 initialize "{\"protocolVersion\":\"${1:-2025-11-25}\"}"
}

# tool NAME ARGUMENTS
tool() {
    request 1 tools/call "{\"name\":\"game_$1\",\"arguments\":$2}"
}

# new MEMBERS: opens a game with these further arguments.
new() {
    tool session "{\"command\":\"new\",$1}"
}

# serve [FLAG...]: runs the server on the file `in`. Every line of its output must be a reply.
serve() {
    run 0 misdeal mcp --game toy "$@" <in
    same "$(grep -vc '^{"jsonrpc":"2.0",.*}$' out)" 0
}

# answers FILTER: as `json`, on the tools' answers alone.
answers() {
    json "map(.result.structuredContent | values) | $1"
}
