#!/usr/bin/env bash
# Fuzzes one game on a Slurm cluster: an array of shards, and then a job that merges them.
set -euo pipefail

usage() {
    cat <<'END'
Usage: submit.sh GAME TASKS FOLDER [FLAG...]

Submits TASKS shards of `misdeal fuzz GAME FLAG...` and a job that merges them,
and prints the folder of this run, which is FOLDER/run-ID. The corpus that one
run leaves in FOLDER/corpus starts the next, so give each game its own FOLDER.
Every node must see the program, the game, FOLDER and the working directory.

  MISDEAL    the program; by default the one on the PATH
  SEED       by default, a new one
  SBATCH_*   as for sbatch, such as SBATCH_PARTITION and SBATCH_TIMELIMIT;
             with SBATCH_WAIT=1 this waits, and exits as the merge job did
END
}

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    usage
    exit 0
fi
if (($# < 3)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
    usage >&2
    exit 2
fi
game=$1 tasks=$2 folder=$(realpath -m -- "$3")
here=$(dirname "${BASH_SOURCE[0]}")
if ! program=$(command -v "${MISDEAL:-misdeal}"); then
    echo "submit.sh: there is no program '${MISDEAL:-misdeal}'; set MISDEAL to its path" >&2
    exit 2
fi
program=$(realpath "$program")
# A misspelt game should fail here and now, not in the queue.
"$program" games "$game" >/dev/null

mkdir -p "$folder/corpus"
run=$(mktemp -d "$folder/run-$(date +%Y%m%d-%H%M%S)-XXX")
chmod "$(umask -S)" "$run"
mkdir "$run/logs" "$run/shards"
logs=${run//%/%%}/logs

array=$(env -u SBATCH_WAIT sbatch --parsable --array="1-$tasks" --output="$logs/shard-%a.log" \
    "$here/shard.sbatch" "$program" "$game" "$run" "$tasks" --seed "${SEED:-${run##*/}}" "${@:4}")
echo "$run"
# A shard with a finding exits 1, so the merge must follow any end, not just a good one.
sbatch --dependency="afterany:${array%%;*}" --output="$logs/merge.log" \
    "$here/merge.sbatch" "$program" "$game" "$run" "$tasks" >&2
