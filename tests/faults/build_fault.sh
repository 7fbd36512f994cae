#!/usr/bin/env bash
# Builds a real game with one planted fault, leaving the checkout untouched.
set -euo pipefail

usage() {
    cat <<'END'
Usage: tests/faults/build_fault.sh [--instrumented] [--sanitize] ID OUTPUT_FOLDER

Builds the game that tests/faults/patches/ID.patch changes as OUTPUT_FOLDER/GAME.so, and prints
that path. ID may also be the path of a patch. CC chooses the compiler.

  --instrumented  also build the copy that libFuzzer and AFL++ need (with clang)
  --sanitize      build with ASan and UBSan (with clang), for build-fuzz/bin/misdeal
END
}

root=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
instrumented=OFF
sanitize=OFF
operands=()
for argument in "$@"; do
    case $argument in
    --instrumented) instrumented=ON ;;
    --sanitize) sanitize=ON ;;
    -h | --help) usage && exit 0 ;;
    -*) usage >&2 && exit 2 ;;
    *) operands+=("$argument") ;;
    esac
done
if ((${#operands[@]} != 2)); then
    usage >&2
    exit 2
fi
if [[ $instrumented == ON || $sanitize == ON ]]; then
    export CC=${CC:-clang}
fi

patch_file=$root/tests/faults/patches/${operands[0]}.patch
[[ ${operands[0]} != *.patch ]] || patch_file=${operands[0]}
output=${operands[1]}
if [[ ! -f $patch_file ]]; then
    echo "build_fault.sh: there is no $patch_file" >&2
    exit 2
fi
game=$(sed -n '/^+++ /{s|^+++ [^/]*/plugins/\([^/]*\)/.*|\1|p;q;}' "$patch_file")
if [[ -z $game ]]; then
    echo "build_fault.sh: $patch_file changes no game in plugins/" >&2
    exit 2
fi

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
mkdir "$copy/core" "$copy/plugins"
cp -Rp "$root/cmake" "$root/tests/faults/one_game/CMakeLists.txt" "$copy"
cp -Rp "$root/core/include" "$copy/core"
cp -Rp "$root/plugins/$game" "$copy/plugins"
patch --directory "$copy" --strip 1 --forward --batch --silent <"$patch_file" >&2 || exit 2

settings=(-DGAME="$game" -DCMAKE_BUILD_TYPE=Release -DMISDEAL_FUZZERS="$instrumented"
    -DMISDEAL_SANITIZE="$sanitize" -DMISDEAL_FUZZERS_SANITIZE="$sanitize")
if command -v ninja >/dev/null; then
    settings+=(-G Ninja)
fi
# With paths relative to the copy, only the files that a patch touches are compiled again.
if command -v ccache >/dev/null; then
    settings+=(-DCMAKE_C_COMPILER_LAUNCHER=ccache)
    export CCACHE_BASEDIR=$copy CCACHE_NOHASHDIR=1
fi
if ! { cmake -S "$copy" -B "$copy/build" "${settings[@]}" &&
    cmake --build "$copy/build" --parallel "$(nproc)"; } >"$copy/log" 2>&1; then
    cat "$copy/log" >&2
    exit 2
fi

mkdir -p "$output"
# An instrumented copy left from another fault would be fuzzed in place of this one.
rm -f "$output/$game.so" "$output/instrumented/$game.so"
cp -Rp "$copy/build/lib/misdeal/." "$output"
echo "$output/$game.so"
