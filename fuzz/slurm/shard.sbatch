#!/usr/bin/env bash
#SBATCH --job-name=misdeal-shard
#SBATCH --ntasks=1
#SBATCH --time=02:00:00
# One shard of a run. submit.sh passes PROGRAM GAME RUN TASKS FLAG...
set -euo pipefail
program=$1 game=$2 run=$3 tasks=$4
shard=$run/shards/$SLURM_ARRAY_TASK_ID

# The merge job reads these. They stand if the shard dies, whatever an earlier attempt left there.
mkdir -p "$shard"
echo started >"$shard/status"
echo 0 >"$shard/seconds"

# A run rewrites its corpus, so each shard has its own copy.
cp -R "$run/../corpus" "$shard"

# On scancel and at the time limit Slurm sends SIGTERM to every process. misdeal then writes its
# results, and this script must live to see it.
stopped=false
trap 'stopped=true' TERM
status=0
"$program" fuzz "$game" --shard "$SLURM_ARRAY_TASK_ID/$tasks" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --out "$shard" --corpus "$shard/corpus" "${@:5}" || status=$?
echo $SECONDS >"$shard/seconds"
# A signal may reach this script, misdeal, or both.
if $stopped || { ((status < 2)) && grep -q '^ *"interrupted": true' "$shard/summary.json"; }; then
    echo interrupted >"$shard/status"
    exit 2
fi
echo $status >"$shard/status"
exit $status
