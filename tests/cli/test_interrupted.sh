#!/usr/bin/env bash
# After SIGINT or SIGTERM, nothing looks complete.
# shellcheck source=tests/cli/crashing.sh
source "$(dirname "$0")/crashing.sh"

# has_worked PROCESS: whether its children have used a fifth of a CPU second.
has_worked() {
    local own child=()
    read -ra own <"/proc/$1/stat"
    read -ra child 2>/dev/null <"/proc/$(pgrep -nP "$1" || echo none)/stat" || true
    ((own[15] + ${child[13]:-0} >= 20))
}

has_recorded() {
    compgen -G 'games/*.trace' >/dev/null
}

# interrupt SIGNAL ARGUMENT...: signals misdeal once it is at work. It must exit with 2.
interrupt() {
    local status=0
    "$MISDEAL" "${@:2}" >out 2>err &
    local process=$!
    until "${is_at_work:-has_worked}" $process || ! kill -0 $process; do sleep 0.05; done
    kill -"$1" $process
    # As `timeout` does, which signals its command and then the group.
    for _ in {1..200}; do kill -"$1" $process 2>/dev/null || break; done
    wait $process || status=$?
    same $status 2
}

interrupt TERM sim "$toy" --games 1000000000 --json
json '.[0] | .interrupted and .games < 1000000000'
interrupt INT sim "$toy" --games 1000000000
says interrupted
run 0 misdeal sim "$toy" --games 10 --json
json '.[0].interrupted == false'

is_at_work=has_recorded interrupt TERM record "$toy" --games 100000 -o games
has err interrupted

interrupt TERM find "$toy" --where 'p1.score = 999' --time 100 --json
json '.[0] | .interrupted and (.found | not)'
interrupt INT find "$toy" --where 'p1.score = 999' --time 100
has err interrupted

printf 'misdeal 1\ngame toy\n' >quick.trace
interrupt TERM replay quick.trace "$tour" --plugin "$faulty/spins.so" --timeout 200 --junit replay.xml
has out '; interrupted'
has replay.xml '<error message="interrupted"'

# The status of `fuzz` is that of what it found.
"$MISDEAL" fuzz "$faulty/scores_too_much.so" --time 100 --junit fuzz.xml >out 2>err &
until grep -q '\.trace' out || ! kill -0 $!; do sleep 0.05; done
kill -TERM $!
wait $! || true
has out '; interrupted'
has fuzz.xml '<skipped message="interrupted"'

# A later signal does end a command that cannot stop in good order: this one waits for a writer.
mkfifo silent
"$MISDEAL" replay quick.trace silent --plugin "$toy" >out 2>err &
for _ in {1..100}; do
    sleep 0.2
    kill -TERM $! 2>/dev/null || break
done
if kill -KILL $! 2>/dev/null; then fail 'repeated signals did not end it'; fi
