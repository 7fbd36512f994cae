#!/usr/bin/env bash
# Measures how well a planted fault is explained: by `replay` from hashes alone, and by `diff`.
set -euo pipefail

usage() {
    cat <<'END'
Usage: tests/faults/explain.sh [--build FOLDER] [--games N] [--time SECONDS] [ID...]

For each patch in tests/faults/patches, or each ID, builds the faulty plugin and
  - runs `diff` on fresh games for up to SECONDS (20). Its trace must pass on the real build and
    fail on the faulty one;
  - replays that game, and N random ones (400), as recorded on the real build. Of those whose hash
    differs, the first ten are judged: each value that `replay` names is checked on both builds.

FOLDER (build) holds misdeal and the real plugins. The status is 1 if a wrong value was named, an
explanation took over a CPU second, or a trace from `diff` does not tell the builds apart.
END
}

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$here/../../build
games=400
seconds=20
judged_max=10
ids=()
while (($# > 0)); do
    case $1 in
    --build) build=$2 && shift ;;
    --games) games=$2 && shift ;;
    --time) seconds=$2 && shift ;;
    -h | --help) usage && exit 0 ;;
    -*) usage >&2 && exit 2 ;;
    *) ids+=("$1") ;;
    esac
    shift
done
if ((${#ids[@]} == 0)); then
    mapfile -t ids < <(basename -s .patch "$here"/patches/*.patch | sort -V)
fi

misdeal=$build/bin/misdeal
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
status=0 changing_count=0 named_count=0 found_count=0

# timed COMMAND...: runs it with its output in $work/out, and sets cpu_milliseconds.
timed() {
    local TIMEFORMAT='%3U %3S' user system
    { time "$@" >"$work/out" 2>"$work/err" || true; } 2>"$work/time"
    read -r user system <"$work/time"
    cpu_milliseconds=$((10#${user/[.,]/} + 10#${system/[.,]/}))
}

# holds PLUGIN TRACE LINE PATH VALUE: whether the path has that value after that line.
holds() {
    if [[ $5 == '0 or none' ]]; then
        holds "${@:1:4}" 0 || holds "${@:1:4}" none
        return
    fi
    { head -n "$3" "$2" && echo "expect $4 = $5"; } >"$work/claim.trace"
    "$misdeal" replay "$work/claim.trace" --plugin "$1" --partial --hashes-only --ignore-hashes \
        >/dev/null 2>&1
}

# judge TRACE LINE: sets outcome to named, untold or wrong, for the explanation in $work/out.
judge() {
    local text pattern='^  ([^ ]+): recorded (.*), now (.*)$' path recorded now
    outcome=untold
    while IFS= read -r text; do
        [[ $text =~ $pattern ]] || continue
        path=${BASH_REMATCH[1]} recorded=${BASH_REMATCH[2]} now=${BASH_REMATCH[3]}
        if [[ $recorded == "$now" ]] || ! holds "$real" "$1" "$2" "$path" "$recorded" ||
            ! holds "$faulty" "$1" "$2" "$path" "$now"; then
            echo "wrong: $id, ${1##*/}:$2:$text" >&2
            outcome=wrong
            return
        fi
        outcome=named
    done <"$work/out"
}

# Random play seldom reaches some faults, so the game that `diff` found is recorded too.
record_found_game() {
    rm -rf "$work/found" && mkdir "$work/found"
    [[ -f $work/found.trace && $(grep -c '^misdeal' "$work/found.trace") == 1 ]] || return 0
    sed -e '/^expect/d' -e 's/^p[0-9].*/& @0000000000000000/' "$work/found.trace" >"$work/found/1.trace"
    "$misdeal" replay --update --hashes-only --plugin "$real" "$work/found" >/dev/null 2>&1
}

# Sets replay_result.
measure_replay() {
    local file line judged=0 named=0 wrong=0 slowest=0
    # One process for each game, so that a fault that hangs or keeps state affects only its own.
    record_found_game
    for file in "$work/found/"*.trace "$work/$game"/*.trace; do
        [[ -f $file ]] || continue
        ((judged < judged_max)) || break
        timed "$misdeal" replay "$file" --plugin "$faulty" --hashes-only --timeout 0.05
        line=$(sed -n '1s/^[^:]*:\([0-9]*\): .*the state.* differs$/\1/p' "$work/out")
        [[ -n $line ]] || continue
        judge "$file" "$line"
        judged=$((judged + 1))
        slowest=$((cpu_milliseconds > slowest ? cpu_milliseconds : slowest))
        [[ $outcome != named ]] || named=$((named + 1))
        [[ $outcome != wrong ]] || wrong=$((wrong + 1))
    done
    replay_result='no hash changes'
    ((judged > 0)) || return 0
    replay_result="$named of $judged named, $wrong wrong, $slowest ms"
    changing_count=$((changing_count + 1))
    named_count=$((named_count + (2 * named > judged)))
    ((wrong == 0 && slowest <= 1000)) || status=1
}

# Sets diff_result.
measure_diff() {
    rm -f "$work/found.trace"
    timed "$misdeal" diff --old "$real" --new "$faulty" --seed 1 --time "$seconds" --timeout 1 \
        --json -o "$work/found.trace"
    if [[ ! -f $work/found.trace ]]; then
        diff_result="nothing in $(jq .moves "$work/out") moves"
        return
    fi
    diff_result="$(jq -r .difference.kind "$work/out") after $(jq .moves "$work/out") moves,"
    diff_result+=" $(grep -c '^p[0-9]' "$work/found.trace" || true) in the trace, $cpu_milliseconds ms"
    if "$misdeal" replay "$work/found.trace" --plugin "$real" >/dev/null 2>&1 &&
        ! "$misdeal" replay "$work/found.trace" --plugin "$faulty" --timeout 1 >/dev/null 2>&1; then
        found_count=$((found_count + 1))
    else
        diff_result+=', but the trace does not tell the builds apart'
        status=1
    fi
}

printf '%-4s %-36s %s\n' ID 'replay (slowest, CPU time)' 'diff (with shrinking, CPU time)'
for id in "${ids[@]}"; do
    faulty=$("$here/build_fault.sh" "$id" "$work/faulty")
    game=$(basename "$faulty" .so)
    real=$build/lib/misdeal/$game.so
    if [[ ! -d $work/$game ]]; then
        "$misdeal" record "$real" --seed 1 --games "$games" --max-moves 2000 -o "$work/$game"
    fi
    measure_diff
    measure_replay
    printf '%-4s %-36s %s\n' "$id" "$replay_result" "$diff_result"
done
echo "replay names the fields in most games for $named_count of the $changing_count faults that change a hash."
echo "diff finds $found_count of ${#ids[@]} faults; it cannot find one that changes no field, view or legal move."
exit "$status"
