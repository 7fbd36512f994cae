#!/usr/bin/env bash
# Runs ClusterFuzzLite's build.sh without its container, and then each target briefly.
source scripts/lib/common.sh

seconds=5
sanitizer=${1:-address}
instrumentation=-fsanitize=fuzzer-no-link
case $sanitizer in
address) checks='-fsanitize=address -fsanitize-address-use-after-scope' ;;
undefined) checks='-fsanitize=undefined -fno-sanitize-recover=undefined' ;;
memory) checks='-fsanitize=memory -fsanitize-memory-track-origins' ;;
coverage) checks='' instrumentation='-fprofile-instr-generate -fcoverage-mapping' ;;
-h | --help)
    echo "Usage: ./dev clusterfuzzlite [address|undefined|memory|coverage]"
    exit 0
    ;;
*) give_up "there is no sanitizer '$sanitizer'; see ./dev clusterfuzzlite --help" ;;
esac
need_build_tools clang libclang-rt-dev llvm zip unzip

tree=$PWD/build-clusterfuzzlite/$sanitizer
flags="-O1 -fno-omit-frame-pointer -gline-tables-only -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION"
flags+=" $checks $instrumentation"
rm -rf "$tree/out" "$tree/run"
mkdir -p "$tree"/{out,work,run}

heading "Building under $sanitizer"
quietly env SRC="$(dirname "$PWD")" OUT="$tree/out" WORK="$tree/work" SANITIZER="$sanitizer" \
    CC=clang CXX=clang++ CFLAGS="$flags" CXXFLAGS="$flags" LIB_FUZZING_ENGINE=-fsanitize=fuzzer \
    CMAKE_C_COMPILER_LAUNCHER="$(command -v ccache || true)" .clusterfuzzlite/build.sh

# As on the runner, a target has nothing but its own files, and they have been moved.
cp "$tree"/out/* "$tree/run"
cd "$tree/run"
for target in *_fuzzer; do
    heading "$target, for $seconds s"
    unzip -q "${target}_seed_corpus.zip" -d "$target.inputs"
    mapfile -t options < <(sed -n 's/^\(.*\) = /-\1=/p' "$target.options")
    # A build for coverage gives no feedback, and is only ever run over inputs.
    [[ $sanitizer != coverage ]] || options+=(-runs=0 -merge=1 "$(mktemp -d -p .)")
    if ! "./$target" -max_total_time=$seconds -timeout=25 -rss_limit_mb=2560 "${options[@]}" \
        "$target.inputs" >"$target.log" 2>&1; then
        tail -n 60 "$target.log"
        echo "dev: $target failed; its files are in $PWD" >&2
        exit 1
    fi
    grep -E 'INITED|DONE|^MERGE-OUTER: succes' "$target.log"
done
