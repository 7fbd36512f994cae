#!/usr/bin/env bash
#SBATCH --job-name=misdeal-merge
#SBATCH --ntasks=1
#SBATCH --time=00:30:00
# Joins the shards of a run. submit.sh passes PROGRAM GAME RUN TASKS.
# Exits 1 if a shard had a finding that is not known, and 2 if one did not run to its end.
set -euo pipefail
program=$1 game=$2 run=$3 tasks=$4

worst=0
for ((task = 1; task <= tasks; task++)); do
    case $(cat "$run/shards/$task/status" 2>/dev/null) in
    0) ;;
    1) worst=$((worst > 1 ? worst : 1)) ;;
    *)
        echo "Shard $task did not run to its end: see $run/logs/shard-$task.log" >&2
        worst=2
        ;;
    esac
done

"$program" merge "$run/shards" -o "$run/merged" --junit "$run/fuzz.xml"

# What the shards kept replaces what earlier runs left. Traces that people added stay.
if [[ -d $run/merged/corpus ]]; then
    corpus=$(dirname "$run")/corpus
    find "$corpus" -maxdepth 1 -regextype egrep -regex '.*-[0-9a-f]{16}\.trace' -delete
    find "$run/merged/corpus" -type f -exec mv --target-directory="$corpus" {} +
    rm -rf "$run/merged/corpus" "$run"/shards/*/corpus
fi

plugin=()
[[ $game != */* && $game != *.so ]] || plugin=(--plugin "$game")
"$program" report "$run/merged" "${plugin[@]}" -o "$run/report.html"
exit $worst
