#!/usr/bin/env bash
# Fuzzes a faulty plugin as a four-task array on a private, one-node Slurm, and checks the merge.
source scripts/lib/common.sh

usage() {
    echo "Usage: ./dev cluster-test [--build DIR]"
    echo
    echo "Needs root, through sudo if need be. DIR is a tree with the tests built, to use as it is."
}

# need_slurm: as `need`, but the services that the packages bring along are switched off again.
need_slurm() {
    local service new_services=()
    for service in munge slurmctld slurmd; do
        is_present $service || new_services+=("$service")
    done
    need munge slurmctld slurmd slurm-client iproute2
    if ((${#new_services[@]} > 0)) && command -v systemctl >/dev/null; then
        quietly "${as_root[@]}" systemctl disable "${new_services[@]}"
        [[ ! -d /run/systemd/system ]] || "${as_root[@]}" systemctl stop "${new_services[@]}"
    fi
}

tree=
case $#:${1:-} in
0:) ;;
2:--build) tree=$2 ;;
1:-h | 1:--help) usage && exit 0 ;;
*) usage >&2 && exit 2 ;;
esac

as_root=()
((EUID == 0)) || as_root=(sudo)
need_build_tools ninja-build g++ libcmocka-dev jq libxml2-utils
need_slurm
if [[ -z $tree ]]; then
    tree=build-gcc
    build gcc --target misdeal misdeal_plugin_toy misdeal_plugin_has_three_faults
fi
tree=$(realpath "$tree")

# Nothing inside can reach a network or be reached. When the first process of a PID namespace ends,
# the kernel ends the rest, so no daemon outlives the test, however it stops.
"${as_root[@]}" env MISDEAL="$tree/bin/misdeal" MISDEAL_SOURCE="$PWD" \
    MISDEAL_TEST_PLUGINS="$tree/tests/plugins" \
    unshare --net --uts --pid --fork --kill-child --mount-proc bash "$PWD/tests/cluster/array.sh"
