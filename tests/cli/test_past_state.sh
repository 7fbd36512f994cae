#!/usr/bin/env bash
# A write outside a state is `past-state`: at any distance, by any callback, in every command.
# shellcheck source=tests/cli/crashing.sh
source "$(dirname "$0")/crashing.sh"
strays=$faulty/strays.so
export FAULTY_DISTANCE FAULTY_CALLBACK=reduce

for FAULTY_DISTANCE in 1 9 17 300 4000 6000 65536 -1 -33 -300 -4000 -6000 -65536; do
    side='past the end'
    ((FAULTY_DISTANCE > 0)) || side='before the start'
    run 1 misdeal replay "$tour" --plugin "$strays" --hashes-only
    has out "move 7, p1 play Dagger: crash/past-state: "
    has out "$side of its state"
done

# In a long file such a write is noticed late, and its move is still named, once for each trace.
{ cat "$tour" "$tour" && printf '# %01000d\n' {1..1100}; } >long.trace
for FAULTY_DISTANCE in -1 -300; do
    run 1 misdeal replay long.trace --plugin "$strays" --hashes-only
    same "$(grep -c 'move 7, p1 play Dagger: crash/past-state: ' out)" 2
    has out '0 passed, 2 failed'
done

for FAULTY_DISTANCE in 1000 -1000; do
    fails_everywhere "$strays" crash/past-state
done

# `sim` names the move in a late game too. With one round, few games have a Dagger.
for FAULTY_DISTANCE in 1 1000 -1 -1000; do
    rm -rf findings
    run 0 misdeal sim "$strays" --seed 1 --games 2 --option rounds=1
    run 1 misdeal sim "$strays" --seed 1 --games 50 --option rounds=1
    same "$(tail -qn 1 findings/*.trace | cut -d' ' -f1,3- | sort -u)" 'try play Dagger'
done

# Some of these are only ever handed a copy.
for case in deal:'tour.trace:4:' list:'move 4' label:'move 4' redeal:'move 4' promise:'move 7'; do
    FAULTY_CALLBACK=${case%%:*}
    for FAULTY_DISTANCE in 1 1000 -1000; do
        run 1 misdeal replay "$tour" --plugin "$strays"
        has out "${case#*:}"
        has out "crash/past-state"
    done
    run 1 misdeal fuzz "$strays" --seed 1 --games 300 --first --json
    json '.[0] | .signature == "crash/past-state" and .confirmed'
done

# No move follows this write, and no law is checked.
FAULTY_CALLBACK=label
head -n 15 "$tour" >full.trace
run 1 misdeal play full.trace --plugin "$strays" </dev/null
says 'before the start of its state'
