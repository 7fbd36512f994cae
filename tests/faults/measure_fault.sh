#!/usr/bin/env bash
# Measures how some engines fare against one planted fault, for `./dev faults`.
#
# Usage: measure_fault.sh BUILD FOLDER SECONDS SHORT_SECONDS SEED[,SEED...] ENGINE[,ENGINE...] ID
#
# Leaves the findings in FOLDER/ID/runs, and one JSON object for each engine in FOLDER/ID.json.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$(realpath "$1") long_seconds=$3 short_seconds=$4 engines=$6 id=$7
folder=$(realpath -m "$2/$id")
IFS=, read -ra seeds <<<"$5"
misdeal=$build/bin/misdeal
patch_laws=$(sed -n 's/^Laws://p' "$here/patches/$id.patch" | tr , ' ')

# The baseline is what other engines' tests do: random play that checks invariants.
baseline_skips=()
for law in listed-is-valid valid-is-listed pure move-text no-deadlock ends deterministic snapshot \
    no-leak in-range conserved promise spec; do
    baseline_skips+=(--skip "$law")
done

# search OUT SEED ARGUMENT...: fuzzes for `seconds`, up to the first finding under one of
# `fitting_laws`, or under any law if that is empty. Sets `finding` to that, or to null, and
# `other_laws` to those of the findings before it.
search() {
    local out=$1 seed=$2 line law run_id status=0
    finding=null other_laws=()
    exec 3< <(exec "$misdeal" fuzz "$faulty" --time "$seconds" --seed "$seed" --no-shrink --json \
        --no-cases --out "$out" "${@:3}" 2>"$out.log")
    run_id=$!
    while IFS= read -r line <&3; do
        [[ $finding == null ]] || continue
        law=$(jq -r --argjson budget "$seconds" \
            'select(.confirmed and .cpu_seconds <= $budget).law' <<<"$line")
        if [[ -n $law && (-z $fitting_laws || " $fitting_laws " == *" $law "*) ]]; then
            finding=$line
            kill -TERM $run_id 2>/dev/null || true
        elif [[ -n $law ]]; then
            other_laws+=("$law")
        fi
    done
    wait $run_id || status=$?
    # A run that could not work is no miss.
    if [[ $finding == null && ${#other_laws[@]} == 0 && $status != [01] ]]; then
        cat "$out.log" >&2
        exit 2
    fi
}

# tells_apart TRACE ARGUMENT...: whether the trace fails on the patched plugin and passes on the
# real one.
tells_apart() {
    local status=0
    "$misdeal" replay "$1" --plugin "$faulty" --timeout 1 "${@:2}" >/dev/null 2>&1 || status=$?
    ((status == 1)) && "$misdeal" replay "$1" --plugin "$real" >/dev/null 2>&1
}

# shrink OUT ARGUMENT...: shrinks `finding`, and prints what came of that.
shrink() {
    local out=$1 TIMEFORMAT='%3U %3S' verified=true trace
    { time "$misdeal" shrink "$(jq -r .file <<<"$finding")" --plugin "$faulty" --json \
        -o "$out/shrunk.trace" "${@:2}" >"$out/shrunk.json" 2>>"$out.log"; } 2>"$out/time" || {
        cat "$out.log" >&2
        exit 2
    }
    for trace in "$out"/shrunk*.trace; do
        tells_apart "$trace" "${@:2}" || verified=false
    done
    jq --argjson verified $verified --argjson times "[$(tr ', ' '.,' <"$out/time")]" \
        '{moves: ([.moves, .small_moves // empty] | min), deal_moves: .moves,
          shrink_seconds: ($times | add), $verified}' "$out/shrunk.json"
}

measure() {
    local name=$1 engine=$1 seconds=$long_seconds fitting_laws=$patch_laws skips=() shrunk=null
    case $name in
    baseline) engine=uniform seconds=$short_seconds skips=("${baseline_skips[@]}") ;;
    laws-only)
        engine=swarm seconds=$short_seconds fitting_laws=''
        skips=(--skip invariant --skip promise --skip spec)
        ;;
    no-promises)
        engine=swarm seconds=$short_seconds fitting_laws='' skips=(--skip promise --skip spec)
        ;;
    spec)
        engine=swarm seconds=$short_seconds fitting_laws='' skips=(--skip promise)
        # The games' own specs have been edited, so this takes those of `./dev faults --specs`.
        if [[ -d $here/../../plugins/$game && -f ${faulty%.so}.spec ]]; then
            skips+=(--spec "${folder%/*}/specs/$game/learned.spec")
        fi
        ;;
    esac
    local seed later_findings=()
    if [[ $name == swarm ]]; then
        for seed in "${seeds[@]:1}"; do
            search "runs/$name-$seed" "$seed"
            later_findings+=("$finding")
        done
    fi
    search "runs/$name" "${seeds[0]}" --engine "$engine" "${skips[@]}"
    [[ $finding == null ]] || shrunk=$(shrink "runs/$name" "${skips[@]}") || exit 2
    printf '%s\n' "$finding" "${later_findings[@]}" |
        jq -s -c --arg id "$id" --arg game "$game" --arg engine "$name" --argjson shrunk "$shrunk" \
            '{$id, $game, $engine, found: (first != null), other_laws: ($ARGS.positional | unique)}
             + (first // {} | {law, signature, cpu_seconds}) + $shrunk
             + if $engine == "swarm" then {seed_seconds: map(.cpu_seconds)} else {} end' \
            --args "${other_laws[@]}"
}

# learn: learns from the faulty game alone, and prints how the fault shows in that. A surprise that
# the real game has too does not count.
learn() {
    local status=0 contradiction games
    # A law that is broken mostly shows early. The full count is that of measure_spec.sh.
    for games in 4000 20000; do
        ((status != 0)) ||
            "$misdeal" learn "$faulty" --games $games --seed "${seeds[0]}" --skip promise --json \
                --out runs/learned >runs/learned.json 2>runs/learned.log || status=$?
    done
    if ((status > 1)); then
        cat runs/learned.log >&2
        exit 2
    fi
    contradiction=$(sed -n 's/^Contradicts: //p' "$here/patches/$id.patch")
    jq -s -c --arg id "$id" --arg game "$game" --arg contradiction "$contradiction" \
        --rawfile usual "$here/surprises.txt" -f "$here/shown.jq" runs/learned.json
}

flags=()
[[ $engines != *libfuzzer* && $engines != *afl* ]] || flags=(--instrumented)
faulty=$("$here/build_fault.sh" "${flags[@]}" "$id" "$folder")
game=$(basename "$faulty" .so)
real=$build/lib/misdeal/$game.so
[[ -f $real ]] || real=$("$here/build_fault.sh" --without="$id" "$id" "$folder/real")

cd "$folder"
rm -rf runs && mkdir runs
for name in ${engines//,/ }; do
    if [[ $name == learned ]]; then learn; else measure "$name"; fi
done >"$folder.json"
jq -r -s '"\(first.id): " + (map("\(.engine) \(.law // .shown // "missed")") | join(", "))' "$folder.json" >&2
