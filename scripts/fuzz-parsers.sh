#!/usr/bin/env bash
# Fuzzes misdeal's own parsers under ASan and UBSan.
source scripts/lib/common.sh

all=()
for source in tests/parsers/fuzz_*.c; do
    name=${source#tests/parsers/fuzz_}
    all+=("${name%.c}")
done

if [[ ${1-} == -h || ${1-} == --help ]]; then
    cat <<EOF
Usage: ./dev fuzz-parsers [SECONDS] [TARGET...]

Runs each target for SECONDS (default 600), as many at once as there are cores.
Targets: ${all[*]}
What they learn, their logs and any input that fails stay in build-sanitize/parsers/TARGET.
EOF
    exit 0
fi

seconds=600
if [[ ${1-} =~ ^[1-9][0-9]*$ ]]; then
    seconds=$1
    shift
fi
targets=("${@:-${all[@]}}")
for target in "${targets[@]}"; do
    [[ " ${all[*]} " == *" $target "* ]] ||
        give_up "there is no target '$target'; see ./dev fuzz-parsers --help"
done

need_build_tools ninja-build g++ libcmocka-dev clang libclang-rt-dev llvm jq
build sanitize --target parser_fuzzers

printf '%s\n' "${targets[@]}" |
    xargs -n 1 -P "$cores" bash tests/parsers/run.sh "$PWD/build-sanitize" "$seconds" || exit 1
