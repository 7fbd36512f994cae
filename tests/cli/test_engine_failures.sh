#!/usr/bin/env bash
# A broken adapter is an error, and an engine that dies, hangs or floods is a finding. Either way no
# process is left behind.
# shellcheck source=tests/cli/common.sh
# shellcheck disable=SC2016 # commands for the scripted engine to expand
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_SOURCE/tests/bridge SCRATCH=$scratch

# is_broken TEXT: recording and fuzzing end with status 2 and TEXT, and write no finding.
is_broken() {
    run 2 misdeal record scripted --seed 1
    has err "$1"
    run 2 misdeal fuzz scripted --seed 1 --games 3
    has err "$1"
    ! compgen -G 'findings/*.trace' >/dev/null || fail "a broken adapter gave a finding"
}

HELLO='!echo "no module named game" >&2; exit 7' is_broken 'it exited with status 7'
has err 'Its log ends:'
has err 'no module named game'
HELLO='Starting up...' is_broken 'The line is: Starting up...'
HELLO='{"protocol":2,"name":"scripted","seats":2}' is_broken 'upgrade misdeal'
HELLO='{"protocol":1,"seats":2}' is_broken 'needs `name`'
HELLO='{"protocol":1,"name":"scripted","seats":"2"}' is_broken 'needs `seats`'
HELLO='{"protocol":1,"name":"scripted","seats":2,"secret":"stock"}' is_broken '`secret` to be a list'
HELLO='{"protocol":1,"name":"scripted","seats":2,"waived_laws":["puer"]}' is_broken "'pure'?"
NEW='{"to_move":1,"moves":[]}' is_broken 'has no `state`'
NEW='{"state":[],"to_move":1,"moves":[]}' is_broken '`state` to be an object'
NEW='{"state":{},"moves":["go"]}' is_broken 'has no `to_move`'
NEW='{"state":{},"to_move":0,"moves":["go"]}' is_broken 'seats counted from 1'
NEW='{"state":{},"to_move":1,"moves":[["go"]]}' is_broken 'each of `moves` to be a text'
NEW='{"state":{"x":NaN},"to_move":1,"moves":["go"]}' is_broken 'is not JSON, at column'
APPLY='{"state":{},"to_move":null,"moves":[],"winners":[0]}' is_broken '`winners` to be a list'
APPLY='{"refused":true}' is_broken '`refused` to be a text'
APPLY='{"adapter_error":"apply is no function"}' is_broken 'apply is no function'
APPLY='!echo "about to move" >&2; echo moving' is_broken 'The line is: moving'
has err 'about to move'
printf '%s\n' 'misdeal 1' 'game scripted' 'p1 go' >go.trace
APPLY=oops run 2 misdeal replay go.trace

printf '#!/bin/sh\n' >plain.engine
run 2 misdeal games ./plain.engine
has err 'chmod +x'
printf '#!/no/such/shell\n' >lost.engine
chmod +x lost.engine
run 2 misdeal games ./lost.engine
has err 'line must name a program'

# As .NET writes lines, with a byte-order mark and CRLF; and a trace cannot name a file to run.
HELLO='!printf "\xef\xbb\xbf%s\r\n" "{\"protocol\":1,\"name\":\"scripted\",\"seats\":2}"' \
    run 0 misdeal replay go.trace
sed -i 's|game scripted|game ./lost.engine|' go.trace
run 2 misdeal replay go.trace
lacks err 'line must name a program'

# is_finding SIGNATURE: the run reports that, and goes on to play all its games.
is_finding() {
    rm -rf findings
    run 1 misdeal fuzz scripted --seed 1 --games 3 --timeout 0.25 --no-shrink --json
    json "any(.signature == \"$1\") and last.games == 3"
    has findings/*.trace 'try p1 go'
}

APPLY='!echo "out of cards" >&2; exit 3' is_finding crash/exit/apply
has findings/*.trace 'out of cards'
APPLY='!kill -SEGV $$' is_finding crash/segmentation-fault/apply
APPLY='!exec head -c 20000000 /dev/zero' is_finding crash/flood/apply
AFTER=$(jq -cn 'reduce range(62) as $_ ({}; {a: .})') run 0 misdeal record scripted --seed 1
AFTER=$(jq -cn 'reduce range(63) as $_ ({}; {a: .})') is_finding crash/too-deep/apply
APPLY='{"error":"java.lang.IllegalStateException: empty","stack":"java.lang.IllegalStateException: empty\n\tat java.base/java.util.Objects.check(Objects.java:1)\n\tat org.cards.Deck.draw(Deck.java:7)"}' \
    is_finding crash/IllegalStateException/draw
APPLY='{"error":"KeyError: 3","stack":"Traceback:\n  File \"a.py\", line 1, in move\n    x\n  File \"/b/c.py\", line 9, in shuffle\n"}' \
    is_finding crash/KeyError/shuffle
APPLY='{"error":"System.NullReferenceException: null","stack":"   at Cards.Table.Deal(Int32 n) in C:\\t.cs:line 3"}' \
    is_finding crash/NullReferenceException/Deal

# is_running FILE: whether any process whose number is in FILE is alive.
is_running() {
    local process
    while read -r process; do
        [[ ! -e /proc/$process || $(<"/proc/$process/stat") == *') Z '* ]] || return 0
    done <"$1"
    return 1
}

# A hang in a program that the engine's script waits for, beside one that has left its group.
offspring='echo $$ >>"$SCRATCH/pids"; setsid sleep 100 </dev/null >/dev/null & echo $! >>"$SCRATCH/pids"'
printf '%s\n' 'misdeal 1' 'game scripted' 'p1 go' >go.trace
APPLY="!$offspring; bash -c 'echo \$\$ >>\"\$SCRATCH/pids\"; while :; do :; done'" \
    run 1 misdeal replay go.trace --hashes-only --timeout 0.25
has out 'hang/apply/go: the engine was still busy'
same "$(grep -c . pids)" 3
! is_running pids || fail "a process was left behind after a hang"

rm pids
APPLY="!$offspring; touch \"\$SCRATCH/asked\"; sleep 100" "$MISDEAL" replay go.trace --hashes-only &
until [[ -e asked ]]; do sleep 0.01; done
is_running pids || fail "the engine is not there"
kill -KILL $!
wait 2>/dev/null
for _ in {1..500}; do
    is_running pids || break
    sleep 0.02
done
! is_running pids || fail "a process was left behind after misdeal was killed"

# A run goes on past a hang with a new process, and pays for few starts otherwise.
FAULT='sleep' run 1 misdeal fuzz eights --seed 1 --games 4 --timeout 0.25 --no-shrink --json
json 'any(.signature == "hang/apply/play") and last.games == 4'
STARTS=$scratch/starts FAULT=throw run 1 misdeal fuzz eights --seed 1 --games 60
(($(grep -c . starts) <= 5)) || fail "$(grep -c . starts) processes for one job"
! is_running starts || fail "a process was left behind"

FAULT='exit' run 1 misdeal fuzz eights --seed 1 --games 4 --first --out exit
tail -n 1 exit/*.trace | grep -q '^try p. play Ace' || fail 'the trace lacks the fatal move'

# Warming up is no hang, however short the timeout.
NEW='![[ -n $warm ]] || sleep 1; warm=yes; echo "{\"state\":{},\"to_move\":1,\"moves\":[\"go\"]}"' \
    run 0 misdeal record scripted --seed 1 --timeout 0.1
printf '%s\n' 'misdeal 1' 'game scripted' 'reject p2 go' 'p1 go' >warm.trace
APPLY='![[ -n $warm ]] || timeout --foreground 1 bash -c "while :; do :; done"; warm=yes
echo "{\"state\":{},\"to_move\":null,\"moves\":[]}"' run 0 misdeal replay warm.trace --timeout 0.1 --hashes-only
