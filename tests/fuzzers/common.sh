# shellcheck shell=bash
# What the tests of libFuzzer and AFL++ start with. Most take the engine as their argument.
# shellcheck source=../cli/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/common.sh"

engine=${1:-}
deep=$MISDEAL_TEST_PLUGINS/deep.so
combination=(3 1 4 1 5 8 2 6 5 3 7 2)

# A run must leave nothing here.
mkdir temporary
export TMPDIR=$scratch/temporary

# fuzz STATUS PLUGIN ARGUMENT...
fuzz() {
    run "$1" misdeal fuzz "$2" --engine "$engine" --seed 1 --json "${@:3}"
    same "$(ls -A temporary)" ''
}

# dial COUNT: prints a trace of the deep plugin with the first COUNT numbers of its combination.
dial() {
    printf 'misdeal 1\ngame deep\n'
    printf 'p1 dial %s\n' "${combination[@]:0:$1}"
}

# opens_vault TRACE: the trace must be the whole combination, and fail at the planted fault.
opens_vault() {
    same "$(sed -n 's/^\(try \)\?p1 dial //p' "$1" | xargs)" "${combination[*]}"
    run 1 misdeal replay "$1" --plugin "$deep"
    has out 'there is 11 gold'
}
