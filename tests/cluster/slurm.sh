# shellcheck shell=bash
# A Slurm of one node in the current folder. Source it after common.sh, in new namespaces.

write_slurm_configuration() {
    cat <<END
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/slurmd.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
# Four tasks run side by side, however many cores there are.
SlurmdParameters=config_overrides
NodeName=localhost CPUs=4
PartitionName=fuzzing Nodes=localhost Default=YES State=UP
END
}

# await COMMAND...: the command must succeed within a minute.
await() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        if ((SECONDS > deadline)); then
            tail -n 20 ./*.log >&2
            fail "'$*' did not come true"
        fi
        sleep 0.2
    done
}

node_is_idle() {
    [[ $(sinfo --noheader --format=%t) == idle ]]
}

start_slurm() {
    # This renames the host and changes its network, which must not happen to a real one.
    [[ $$ == 1 ]] || fail "run this through ./dev cluster-test"
    hostname localhost
    ip link set lo up
    # With no address but 127.0.0.1, getaddrinfo takes IPv4 for absent and resolves nothing.
    ip address add 127.0.0.2/8 dev lo

    unset "${!SLURM_@}" "${!SBATCH_@}"
    export SLURM_CONF=$PWD/slurm.conf
    write_slurm_configuration >"$SLURM_CONF"
    mkdir state spool
    (umask 077 && head -c 128 /dev/urandom >munge.key)
    # munged wants a socket that every user can reach. Here only root should.
    munged --force --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" \
        --pid-file="$PWD/munge.pid" --log-file="$PWD/munge.log" --seed-file="$PWD/munge.seed" \
        2>munge-start.log
    slurmctld
    slurmd
    await node_is_idle
}
