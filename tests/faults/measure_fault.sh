#!/usr/bin/env bash
# Measures how some engines fare against one planted fault, for `./dev faults`.
#
# Usage: measure_fault.sh BUILD FOLDER SECONDS SEED ENGINE[,ENGINE...] ID
#
# Leaves the findings in FOLDER/ID/ENGINE, and one JSON object for each engine in FOLDER/ID.json.
set -euo pipefail

here=$(dirname "${BASH_SOURCE[0]}")
build=$1 folder=$2 seconds=$3 seed=$4 engines=$5 id=$6
misdeal=$build/bin/misdeal
patch_file=$here/patches/$id.patch
read -ra fitting_laws < <(sed -n 's/^Laws://p' "$patch_file" | tr , ' ')

# The baseline is what other engines' tests do: random play that checks invariants.
baseline_skips=()
for law in listed-is-valid valid-is-listed pure move-text no-deadlock ends deterministic snapshot \
    no-leak promise; do
    baseline_skips+=(--skip "$law")
done

# search OUT ARGUMENT...: fuzzes up to the first finding that counts. Sets `finding` to that, or to
# null, and `other_laws` to those of the findings before it.
search() {
    local out=$1 line law run_id status=0
    finding=null other_laws=()
    exec 3< <(exec "$misdeal" fuzz "$faulty" --time "$seconds" --seed "$seed" --no-shrink --json \
        --out "$out" "${@:2}" 2>"$out.log")
    run_id=$!
    while IFS= read -r line <&3; do
        [[ $finding == null ]] || continue
        law=$(jq -r --argjson budget "$seconds" \
            'select(.confirmed and .cpu_seconds <= $budget).law' <<<"$line")
        if [[ -n $law && " ${fitting_laws[*]} " == *" $law "* ]]; then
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

# tells_apart TRACE: whether the trace fails on the patched plugin and passes on the real one.
tells_apart() {
    local status=0
    "$misdeal" replay "$1" --plugin "$faulty" --timeout 1 >/dev/null 2>&1 || status=$?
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
        tells_apart "$trace" || verified=false
    done
    jq --argjson verified $verified --argjson times "[$(tr ', ' '.,' <"$out/time")]" \
        '{moves: ([.moves, .small_moves // empty] | min), deal_moves: .moves,
          shrink_seconds: ($times | add), $verified}' "$out/shrunk.json"
}

measure() {
    local name=$1 engine=$1 out=$folder/$id/$1 skips=() shrunk=null
    if [[ $name == baseline ]]; then
        engine=uniform skips=("${baseline_skips[@]}")
    fi
    search "$out" --engine "$engine" "${skips[@]}"
    [[ $finding == null ]] || shrunk=$(shrink "$out" "${skips[@]}") || exit 2
    jq -n -c --arg id "$id" --arg engine "$name" --argjson finding "$finding" \
        --argjson shrunk "$shrunk" \
        '{$id, $engine, found: ($finding != null), other_laws: ($ARGS.positional | unique)}
         + ($finding // {} | {law, signature, cpu_seconds}) + $shrunk' --args "${other_laws[@]}"
}

flags=()
[[ $engines != *libfuzzer* && $engines != *afl* ]] || flags=(--instrumented)
rm -rf "${folder:?}/$id"
# The faulty build has no corpus beside it, so every engine starts from fresh deals.
faulty=$("$here/build_fault.sh" "${flags[@]}" "$id" "$folder/$id")
real=$build/lib/misdeal/${faulty##*/}

for name in ${engines//,/ }; do
    measure "$name"
done >"$folder/$id.json"
jq -r -s '"\(first.id): " + (map("\(.engine) \(.law // "missed")") | join(", "))' \
    "$folder/$id.json" >&2
