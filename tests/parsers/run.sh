#!/usr/bin/env bash
# run.sh BUILD SECONDS TARGET: runs one fuzz target, and prints how it went.
set -euo pipefail
build=$1 seconds=$2 target=$3
here=$(cd "$(dirname "$0")" && pwd)
folder=$build/parsers/$target

rm -rf "$folder/seeds" "$folder/scratch"
mkdir -p "$folder"/{seeds,learnt,scratch}
bash "$here/prepare.sh" "$build/bin/misdeal" "$target" "$folder"

# Short inputs run quickly. The limits on length have tests of their own.
length=4096
[[ $target != moves ]] || length=256

program=$build/tests/bin/fuzz_$target
if TMPDIR=$folder/scratch "$program" -max_total_time="$seconds" -max_len=$length -len_control=0 \
    -timeout=20 -malloc_limit_mb=256 -dict="$folder/dictionary" -artifact_prefix="$folder/" \
    "$folder/learnt" "$folder/seeds" >"$folder/log" 2>&1; then
    awk -v target="$target" '$2 == "DONE" {
        printf "%-9s no fault in %d inputs, which reached %d edges\n", target, substr($1, 2), $4
    }' "$folder/log"
else
    grep -v '^#[0-9]' "$folder/log" | tail -n 60
    echo "$target: FAILED. To see it again: $program FILE. The whole log is $folder/log."
    exit 1
fi
