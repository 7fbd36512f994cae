#!/usr/bin/env bash
#SBATCH --job-name=misdeal-merge
#SBATCH --ntasks=1
#SBATCH --time=00:30:00
# Joins the shards of a run. submit.sh passes PROGRAM GAME RUN TASKS.
# Exits 1 if a shard had a finding that is not known, and 2 if one did not run to its end.
set -euo pipefail
program=$1 game=$2 run=$3 tasks=$4

# why_unfinished STATUS: prints nothing for a shard that ran to its end.
why_unfinished() {
    case $1 in
    0 | 1) ;;
    none) echo 'it never started' ;;
    interrupted) echo 'it was cancelled, or reached the time limit' ;;
    2) echo 'it met an error' ;;
    *) echo 'it was killed' ;;
    esac
}

worst=0 errors=0 total_seconds=0 cases=
for ((task = 1; task <= tasks; task++)); do
    status=$(cat "$run/shards/$task/status" 2>/dev/null || echo none)
    why=$(why_unfinished "$status")
    seconds=$(cat "$run/shards/$task/seconds" 2>/dev/null || echo 0)
    total_seconds=$((total_seconds + seconds))
    cases+="    <testcase classname=\"misdeal.slurm\" name=\"shard $task\" time=\"$seconds\">"
    if [[ -n $why ]]; then
        echo "Shard $task did not run to its end: $why. See $run/logs/shard-$task.log" >&2
        cases+="<error message=\"$why\">$why</error>"
        status=2 errors=$((errors + 1))
    fi
    cases+=$'</testcase>\n'
    worst=$((status > worst ? status : worst))
done

# fuzz.xml tells only of what the shards left, so a JUnit reader needs this beside it.
cat >"$run/shards.xml" <<END
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="shards" tests="$tasks" failures="0" errors="$errors" skipped="0" time="$total_seconds">
$cases  </testsuite>
</testsuites>
END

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
