# shellcheck shell=bash
# What the tests of a plugin's deaths start with.
# shellcheck source=tests/cli/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
# shellcheck disable=SC2034 # It is for the tests.
faulty=$MISDEAL_TEST_PLUGINS/faulty
tour=$MISDEAL_SOURCE/tests/plugins/faulty/tour.trace

# says TEXT: the last `run` must have printed it, to either stream.
says() {
    cat out err >both
    has both "$1"
}

# fails_everywhere PLUGIN SIGNATURE: every command must meet the fault that the plugin has when a
# Dagger is played, and name it so.
fails_everywhere() {
    local plugin=$1 signature=$2 command
    run 1 misdeal replay "$tour" "$tour" --plugin "$plugin"
    same "$(grep -cF "move 7, p1 play Dagger: $signature" out)" 2
    run 1 misdeal replay "$tour" --plugin "$plugin" --hashes-only
    has out "move 7, p1 play Dagger: $signature"
    for command in record 'sim --games 3' 'fuzz --games 20 --first'; do
        rm -rf findings
        # shellcheck disable=SC2086 # It has several words.
        run 1 misdeal $command "$plugin" --seed 1
        says "$signature"
        same "$(tail -qn 1 findings/*.trace | cut -d' ' -f1,3- | sort -u)" 'try play Dagger'
    done
    run 0 misdeal shrink "$tour" --plugin "$plugin"
    has out "$signature"
    run 1 misdeal diff --old "$toy" --new "$plugin" "$tour"
    says "the new build dies"

    mkdir -p installed cases
    cp "$plugin" installed/toy.so
    head -n 17 "$tour" >before.trace
    cp "$tour" cases/
    run 1 misdeal check "$plugin" --cases cases --games 20
    has out "$signature"
    run 1 misdeal play before.trace --plugin "$plugin" <<<'play Dagger'
    says crash
    jq -cn --rawfile trace before.trace '
        def call(name; arguments): {method: "tools/call", params: {name: name, arguments: arguments}};
        {method: "initialize", params: {protocolVersion: "2025-11-25"}},
        call("game_session"; {command: "new", trace: $trace}),
        call("game_execute"; {move: "play Dagger"}) | . + {jsonrpc: "2.0", id: 1}' >requests
    MISDEAL_PLUGIN_PATH=$PWD/installed run 0 misdeal mcp <requests
    json 'last.result.structuredContent.law == "crash"'
}
