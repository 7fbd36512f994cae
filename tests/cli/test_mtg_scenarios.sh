#!/usr/bin/env bash
# A Magic position that `show --scenario` writes in the middle of things reads back the same, and
# the rest of its case passes from there.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# resumes CASE MOVE DECISION: the scenario after that move has that decision open. The case must
# have no `pass_until` up to there, or MOVES says how many moves its first MOVE lines stand for.
resumes() {
    local case_file=("$MISDEAL_SOURCE/corpus/mtg/rules/"*"-$1.trace") moves=${4:-$2}
    run 0 misdeal show "${case_file[0]}" --at "$moves" --json
    json ".[0].decision == \"$3\""
    mv out original.json
    run 0 misdeal show "${case_file[0]}" --at "$moves" --scenario
    mv out scenario.trace
    run 0 misdeal show scenario.trace --at 0 --json
    cmp -s out original.json || fail "$1 reads back as another position after move $moves"

    awk -v skipped="$2" 'seen >= skipped { print } /^p[12] / { seen++ }' "${case_file[0]}" >rest
    grep -q '^expect' rest || fail "nothing is left of $1"
    cat rest >>scenario.trace
    run 0 misdeal replay scenario.trace
}

resumes show-and-tell-both 4 put
resumes show-and-tell-triggers 5 target
resumes ponder 4 arrange
resumes intuition 6 give
resumes surgical-with-life 5 extract
resumes tap-while-paying 6 pay
resumes flusterstorm-new-targets 7 target
resumes flusterstorm-new-targets 8 priority
resumes annihilator-six 6 sacrifice 9
resumes two-blockers 6 block 9
resumes two-blockers 10 assign 13
