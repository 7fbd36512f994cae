#!/usr/bin/env bash
# Runs the fault benchmark: plants each fault in its game, and times the engines at finding it.
source scripts/lib/common.sh

usage() {
    cat <<'END'
Usage: ./dev faults [FLAG...] [ID...]

Builds each patch of tests/faults/patches, or each ID, fuzzes it, and prints Markdown tables.
docs/fault-benchmark.md has the method.

  --engines LIST  some of swarm,libfuzzer,afl,baseline (default: all)
  --time SECONDS  for each fault and engine (default 30)
  --jobs N        faults to measure at once (default: one for each core)
  --seed S        of every run (default 1)
  --build DIR     use this build of misdeal, and build none
  --out DIR       for the plugins, findings and figures (default build-faults)
  --no-misses     exit 1 if a fault is missed

The status is also 1 if a finding passes on the patched game or fails on the real one.
END
}

declare -A flags=([engines]='swarm,libfuzzer,afl,baseline' [time]=30 [jobs]=$cores [seed]=1
    [build]='' [out]=build-faults)
no_misses=false
ids=()
while (($# > 0)); do
    case $1 in
    --engines | --time | --jobs | --seed | --build | --out)
        [[ -n ${2:-} ]] || give_up "$1 needs a value"
        flags[${1#--}]=$2
        shift
        ;;
    --no-misses) no_misses=true ;;
    -h | --help) usage && exit 0 ;;
    *)
        [[ -f tests/faults/patches/$1.patch ]] || give_up "there is no fault or flag '$1'"
        [[ " ${ids[*]} " == *" $1 "* ]] || ids+=("$1")
        ;;
    esac
    shift
done
if ((${#ids[@]} == 0)); then
    mapfile -t ids < <(basename -s .patch tests/faults/patches/*.patch | sort -V)
fi
[[ ${flags[time]} =~ ^[0-9]+(\.[0-9]+)?$ ]] || give_up "--time takes a number of seconds"
[[ ${flags[jobs]} =~ ^[1-9][0-9]*$ ]] || give_up "--jobs takes a number from 1"

preset=release
packages=(jq patch)
for engine in ${flags[engines]//,/ }; do
    case $engine in
    swarm | baseline) ;;
    libfuzzer | afl) preset=fuzz-fast packages+=(clang libclang-rt-dev afl++) ;;
    *) give_up "there is no engine '$engine'; see ./dev faults --help" ;;
    esac
done
need_build_tools "${packages[@]}" >&2
if [[ -z ${flags[build]} ]]; then
    build $preset
    flags[build]=build
    [[ $preset == release ]] || flags[build]=build-$preset
fi

mkdir -p "${flags[out]}"
printf '%s\n' "${ids[@]}" |
    xargs -n 1 -P "${flags[jobs]}" tests/faults/measure_fault.sh "${flags[build]}" "${flags[out]}" \
        "${flags[time]}" "${flags[seed]}" "${flags[engines]}" ||
    give_up "a fault could not be measured"

results=()
for id in "${ids[@]}"; do
    results+=("${flags[out]}/$id.json")
done
jq -r -s -f tests/faults/table.jq "${results[@]}"
jq -e -s --argjson no_misses $no_misses 'all(if .found then .verified else $no_misses | not end)' \
    "${results[@]}" >/dev/null
