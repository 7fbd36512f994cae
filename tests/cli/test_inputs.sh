#!/usr/bin/env bash
# Traces as people send them, and input past the limits.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
inputs=$MISDEAL_SOURCE/tests/inputs

for file in "$inputs"/good/*.trace; do
    run 0 misdeal replay "$file"
    run 0 misdeal replay - <"$file"
done

# However it was saved, a failing trace fails at its last check, as the clean file does.
for file in "$inputs"/failing/*.trace; do
    run 1 misdeal replay "$file" --json
    json 'length == 1 and .[0].law == "expect"'
    [[ $file == */printed-names.trace ]] || has out 'p1.deck.count: expected 2, but it is 1'
done

declare -A errors=(
    [empty]='1: found no trace'
    [five-players]='4: players must be'
    [game-is-a-path]="2: './dominion.so' is a path"
    [half-a-hash]="9: '@9f3a' is no hash"
    [hand-past-capacity]='6: cannot set p1.hand: too many items'
    [misspelt-card]="8: unknown card 'Celar'; did you mean 'Cellar'?"
    [misspelt-keyword]="11: unknown keyword 'expct'; did you mean 'expect'?"
    [misspelt-reject]="12: unknown move 'by'; did you mean 'buy'?"
    [newer-format]='1: this trace is in format 99, and this misdeal reads 1; upgrade'
    [no-trace]='1: found no trace'
    [unknown-path]="12: unknown path 'p1.hnad'; did you mean 'p1.hand'?"
)
for file in "$inputs"/bad/*.trace; do
    run 2 misdeal replay "$file"
    has err "$file:${errors[$(basename "$file" .trace)]}"
done

# Moves with no header need the game and the seed.
run 0 misdeal record dominion --seed 42 --max-moves 20
grep '^p[12] ' out >moves.txt
run 2 misdeal replay moves.txt
has err 'moves.txt:1: '
run 0 misdeal replay moves.txt --game dominion --seed 42
has out '(20 moves)'
run 1 misdeal replay moves.txt --game dominion --seed 43

# A check in a second code fence belongs to no trace, and must not pass unread.
{ cat "$inputs/good/markdown.trace" && printf '%s\n' '```' 'expect coins = 9' '```'; } >fences.md
run 2 misdeal replay fences.md
has err "'expect coins = 9' stands outside any trace"
