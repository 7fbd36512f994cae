#!/usr/bin/env bash
# Fuzzes a build with many faults at once, and finds out whose each finding is, for `./dev faults`.
#
# Usage: measure_many.sh BUILD FOLDER SECONDS SEED NAME
#
# NAME is a line of many.txt, or ID,ID... Leaves the plugins and findings in FOLDER/NAME, and one JSON
# object in FOLDER/NAME.json.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
misdeal=$(realpath "$1")/bin/misdeal
seconds=$3 seed=$4 name=$5
folder=$(realpath -m "$2/$name")
all=$(sed -n "s/^$name //p" "$here/many.txt" | tr ' ' ,)
IFS=, read -ra ids <<<"${all:=$name}"

faulty=$("$here/build_fault.sh" "$all" "$folder/all")
plugin=${faulty##*/}
for id in "${ids[@]}"; do
    "$here/build_fault.sh" --without="$id" "$all" "$folder/without-$id" >/dev/null
done

cd "$folder"
rm -rf findings
status=0
"$misdeal" fuzz "$faulty" --time "$seconds" --seed "$seed" --no-cases --out findings >fuzz.log 2>&1 ||
    status=$?
if ((status > 1)); then
    cat fuzz.log >&2
    exit 2
fi

# outcome TRACE BUILD: prints `passed`, or the signature with which the trace fails on that build.
outcome() {
    { "$misdeal" replay "$1" --plugin "$2/$plugin" --timeout 0.3 --json 2>/dev/null || true; } |
        jq -r -s 'first | if .status == "ok" then "passed" else .signature // "unusable" end'
}

# outcomes TRACE: prints the trace's signature and its outcome on every build, as JSON.
outcomes() {
    local id without=()
    for id in "${ids[@]}"; do
        without+=(--arg "$id" "$(outcome "$1" "without-$id")")
    done
    jq -n "${without[@]}" '$ARGS.named' |
        jq --arg signature "$(sed -n '/^# signature: /{s///p;q;}' "$1")" \
            --arg replayed "$(outcome "$1" all)" '{$signature, $replayed, without: .}'
}

# Prints each finding with the outcomes of its game from the deal and of its scenario.
try_findings() {
    local finding file
    jq -c '.findings[]' findings/summary.json | while IFS= read -r finding; do
        jq -r '.file, .small_file // empty' <<<"$finding" | while IFS= read -r file; do
            outcomes "findings/$file"
        done | jq -s --argjson finding "$finding" '($finding | {law, signature}) + {traces: .}'
    done
}

laws=()
for id in "${ids[@]}"; do
    laws+=(--arg "$id" "$(sed -n 's/^Laws: //p' "$here/patches/$id.patch")")
done
try_findings | jq -s -c --arg name "$name" -f "$here/own_faults.jq" \
    --argjson laws "$(jq -n "${laws[@]}" '$ARGS.named | map_values(split(", "))')" >"$folder.json"
jq -r '.findings[] | "\($name): \(.signature): \(.own // "no fault of its own")"
    + (if .is_itself then "" else ", replays as \(.replayed)" end)
    + (if .own == null or .passes_mended then "" else ", still fails when that is mended" end)' \
    --arg name "$name" "$folder.json" >&2
