#!/usr/bin/env bash
# A finding stays itself: `replay` and `shrink` aim at the signature above its trace.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

plugin=$MISDEAL_TEST_PLUGINS/faulty/has_many_faults.so

# finding SIGNATURE SYMPTOMS: prints a game with a pass, and then a Crown.
finding() {
    printf '%s\n' "# signature: $1" "# symptoms: $2" "misdeal 1" "game toy" "seed 1" \
        "set p2.hand = Crown" "p1 pass" "try p2 play Crown"
}

# replay STATUS FAULTS FILE [FLAG...]
replay() {
    FAULTS=$2 run "$1" misdeal replay "$3" --plugin "$plugin" "${@:4}"
}

finding invariant/census/Crown "there? are? of? not?" >crown.trace
replay 1 pass-scores,crown-lost crown.trace
has out "crown.trace:7: went past another fault, promise/worth/pass: "
has out "crown.trace:8: move 2, p2 play Crown: invariant/census/Crown: "
replay 0 pass-scores crown.trace --json
json '.[0] | .status == "ok" and .other_faults == [{signature: "promise/worth/pass", line: 7,
    message: "the move scored 1, not 0"}]'

# Each trace of a ticket has its own aim, and one without a signature has none.
{
    echo "It fails twice:"
    finding invariant/census/Crown "" | sed 's/^/> /'
    printf '\n~~~\n%s\n~~~\n' "$(finding 'promise/worth/pass#2' "")"
    finding "" "" | grep -v '^#'
} >ticket.md
replay 1 pass-scores,crown-lost ticket.md --json
json 'map(.signature) == ["invariant/census/Crown", "promise/worth/pass", "promise/worth/pass"]'
replay 1 crown-lost ticket.md --json
json 'map(.status) == ["failed", "ok", "failed"]'

# At its own move the check is enough, whatever another release blamed.
finding invariant/census/play "there? are? of? not?" >verb.trace
replay 1 pass-scores,crown-lost verb.trace --json
json '.[0].signature == "invariant/census/Crown"'
mkdir known
sed '1i # law: invariant' verb.trace >known/verb.trace
FAULTS=crown-lost run 0 misdeal fuzz "$plugin" --games 100 --seed 1 --known known

# A crash in a law's own question hides nothing, and is no reason to fail.
replay 1 label-aborts,crown-lost crown.trace --json
json '.[0] | .signature == "invariant/census/Crown" and (.other_faults[0].signature | test("^crash/abort/"))'
replay 0 label-aborts crown.trace

# A regression test is strict, unless a fault is skipped.
mkdir -p corpus/toy
cp crown.trace corpus/toy
replay 1 pass-scores corpus
replay 0 pass-scores corpus --skip promise/worth/pass
has out "Waived or skipped: promise/worth/pass"

FAULTS=pass-scores,crown-lost run 0 misdeal shrink crown.trace --plugin "$plugin" --json
json '.[0] | .signature == "invariant/census/Crown" and .moves == 1'
FAULTS=pass-scores run 2 misdeal shrink crown.trace --plugin "$plugin"
has err "the fault that its comment names is gone"
