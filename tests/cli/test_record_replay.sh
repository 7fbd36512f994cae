#!/usr/bin/env bash
# Recording games, and every way in which a replay passes, fails or refuses its input.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_TEST_PLUGINS

# typed LINE...: writes a toy trace with those lines from line 4 on.
typed() {
    printf '%s\n' 'misdeal 1' 'game toy' 'seed 42' "$@" >typed.trace
}

# A seed gives the same bytes, to a file and to standard output, and another seed does not.
run 0 misdeal record toy --seed 42 -o game.trace
run 0 misdeal record toy --seed 0x2a
cmp out game.trace
run 0 misdeal record toy --seed 43
if cmp -s out game.trace; then fail "two seeds gave one game"; fi
has game.trace 'option rounds = 12'
run 0 misdeal replay game.trace
has out '1 passed, 0 failed (24 moves)'
run 0 misdeal replay - <game.trace

# A seed that was drawn is printed, and gives that game again.
run 0 misdeal record toy -o drawn.trace
seed=$(sed -n 's/^seed //p' drawn.trace)
has err "$seed"
run 0 misdeal record toy --seed "$seed"
cmp out drawn.trace

# One changed digit of any hash fails at its line.
for line in 7 8 31; do
    sed -E "${line}{s/0\$/1/;t;s/.\$/0/}" game.trace >changed.trace
    run 1 misdeal replay changed.trace
    has out "changed.trace:$line: "
    run 1 misdeal replay changed.trace --hashes-only --json
    json ".[0] | .status == \"failed\" and .law == \"hash\" and .line == $line"
    run 0 misdeal replay changed.trace --ignore-hashes
done

# A recording that lost its end.
head -n 12 game.trace >short.trace
run 1 misdeal replay short.trace --json
json '.[0] | .law == "cut-short" and .moves == 5'
run 0 misdeal replay short.trace --partial

# A folder: every failure is reported, and an unusable file outranks one that fails.
run 0 misdeal record toy --seed 7 --games 3 -o games
same "$(echo games/*)" 'games/toy-7.trace games/toy-8.trace games/toy-9.trace'
cp changed.trace short.trace games/
run 1 misdeal replay games
has out '3 passed, 2 failed'
echo 'misdeal 2' >games/newer.trace
run 2 misdeal replay games --json
json 'map(.status) == ["failed", "error", "failed", "ok", "ok", "ok"]'
mv out with-laws.json
run 2 misdeal replay games --json --hashes-only
cmp <(jq -c 'del(.unchecked, .uncheckable)' out) <(jq -c 'del(.unchecked, .uncheckable)' with-laws.json)
run 1 misdeal replay game.trace - game.trace <(cat changed.trace) game.trace --hashes-only --json \
    < <(cat game.trace changed.trace)
json 'map(.status) == ["ok", "ok", "failed", "ok", "failed", "ok"]'
mkdir empty
run 2 misdeal replay empty
has err 'no .trace file'
run 2 misdeal replay missing.trace
has err 'missing.trace'

# Several traces in one file are all replayed.
cat game.trace changed.trace game.trace >several.trace
run 1 misdeal replay several.trace --json
json 'map(.status) == ["ok", "failed", "ok"] and .[1].line == 63'

# Passes are handed over many at a time, and still each is reported once and in its place.
awk '{ text = text $0 "\n" } END { for (copy = 0; copy < 600; copy++) printf "%s", text }' \
    game.trace >many.trace
run 1 misdeal replay - --hashes-only --json < <(cat many.trace changed.trace many.trace)
json 'length == 1201 and (map(.status != "ok") | indices(true)) == [600]'

# A crash ends one trace, and those before and after it keep their own verdicts.
head -n 7 game.trace | grep -v '^start' >calm.trace
cat calm.trace "$MISDEAL_SOURCE/tests/plugins/faulty/tour.trace" calm.trace >crash.trace
run 1 misdeal replay calm.trace crash.trace calm.trace --hashes-only --json \
    --plugin "$MISDEAL_TEST_PLUGINS/faulty/aborts.so"
json 'map(.law) == [null, null, "crash", null, null] and .[3].file == "crash.trace"'

# Moves with no header need both the game and the seed.
grep '^p[12] ' game.trace >moves.txt
run 0 misdeal replay moves.txt --game toy --seed 42
has out '24 moves'
run 2 misdeal replay moves.txt
run 2 misdeal replay moves.txt --game toy
has err '--seed'

# `saw` lines.
run 0 misdeal record toy --seed 42 --changes -o changes.trace
has changes.trace 'saw p2.score = 3'
run 0 misdeal replay changes.trace
sed -i 's/saw p2.score = 3$/saw p2.score = 4/' changes.trace
run 1 misdeal replay changes.trace
has out 'p2.score'

# Typed lines that hold.
typed 'set p1.hand = 2 Acorn, Dagger' 'expect moves.1 = play Acorn' 'p1 play Dagger' \
    'expect p1.score >= 4' 'expect p1.hand has 2 Acorn' 'expect p1.hand lacks Dagger' \
    'expect as p2 p1.hand = 2 ?' 'reject p1 pass because turn' 'p2 wait 2' \
    'expect turns_left = 21' 'try p1 play Crown'
run 0 misdeal replay typed.trace

# Each kind of typed line can fail.
fails_at_line_4() {
    typed "$2"
    run 1 misdeal replay typed.trace --json
    json ".[0] | .law == \"$1\" and .line == 4"
}
fails_at_line_4 expect 'expect p1.score = 1'
fails_at_line_4 expect 'expect p1.hand has 4 Acorn'
fails_at_line_4 expect 'expect moves.1 = pass'
fails_at_line_4 reject 'reject p1 pass'
fails_at_line_4 reject 'reject p2 pass because weather'
fails_at_line_4 illegal-move 'p2 pass'

# A typo is an input error, so that it cannot pass as a refusal.
refused_at_line_4() {
    typed "$1"
    run 2 misdeal replay typed.trace
    has err 'typed.trace:4: '
    has err "$2"
}
refused_at_line_4 'reject p1 play Acron' 'Acorn'
refused_at_line_4 'try p1 plya Acorn' 'play'
refused_at_line_4 'expect p1.scroe = 0' 'p1.score'
refused_at_line_4 'expect as p2 p1.hand lacks Acorn' 'cannot see'
refused_at_line_4 'option round = 3' 'rounds'
refused_at_line_4 'set over = yes' 'over'
refused_at_line_4 'set p1.hand = 6 Acorn' 'hand'

# Output that cannot be written is an error, and leaves the old file.
run 2 misdeal record toy --seed 1 -o missing/game.trace
has err 'missing/game.trace'
run 2 misdeal record toy --seed 1 -o /dev/full
has err 'No space left'
cp game.trace kept.trace
run 2 misdeal record toy --option rounds=0 -o kept.trace
cmp game.trace kept.trace
