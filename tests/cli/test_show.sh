#!/usr/bin/env bash
# Narrating a trace and printing its positions.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_TEST_PLUGINS

cat >game.trace <<'END'
misdeal 1
game toy
set p1.hand = Bell, Crown
set p2.hand = 2 Acorn
set deck = Dagger, Acorn
p1 play Bell
p2 swap Acorn
END

run 0 misdeal show game.trace
has out '1. p1 play Bell'
has out 'p1 draws Dagger'
has out 'The trace ends with p1 to move.'
run 0 misdeal show game.trace --json
json 'map(.text) == ["play Bell", "swap Acorn"]'

# A seat learns nothing that is hidden from it, in the narration or in a position.
run 0 misdeal show game.trace --as p2
has out 'p1 draws ?'
lacks out 'Dagger'
run 0 misdeal show game.trace --at 1 --as p2 --json
json '.[0] | .["p1.hand"] == ["?", "?"] and .["p2.hand"] == ["Acorn", "Acorn"]'
run 0 misdeal show game.trace --at 2 --as p2
lacks out 'Crown'

run 0 misdeal show game.trace --at 0 --json
json '.[0] | .deck == ["Dagger", "Acorn"] and .["p1.score"] == 0 and .to_move == "p1"'
run 0 misdeal show game.trace --at end
has out '[1] play Crown'

# A scenario from the middle of a recording plays on to the same hashes.
run 0 misdeal record toy --seed 5 -o recorded.trace
run 0 misdeal show recorded.trace --at 10 --scenario
{ cat out && grep '^p[12] ' recorded.trace | tail -n +11; } >rest.trace
run 0 misdeal replay rest.trace
has out '14 moves'

# A failed check is a warning; an illegal move ends the story.
sed -i '6a expect p1.score = 9' game.trace
run 0 misdeal show game.trace
has err 'warning: game.trace:7: '
has out '2. p2 swap Acorn'
echo 'p2 pass' >>game.trace
run 1 misdeal show game.trace
has err 'game.trace:9: '

run 2 misdeal show recorded.trace --at 25
has err 'the trace has 24'
run 2 misdeal show recorded.trace --as p3
has err 'no seat p3'
run 2 misdeal show recorded.trace --scenario --as p1

# Control codes in a trace do not reach the terminal.
printf 'misdeal 1\ngame toy\np1 play \033[31mAcorn\n' >escape.trace
run 2 misdeal show escape.trace
lacks err $'\033'
