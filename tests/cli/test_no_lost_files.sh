#!/usr/bin/env bash
# No command replaces an input, a file of another kind, or a file that it named and did not write.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# keeps FILE COMMAND...: the command must exit 2, name the file, and leave it as it is.
keeps() {
    cp "$1" "$scratch/before"
    run 2 "${@:2}"
    cmp -s "$1" "$scratch/before" || fail "'${*:2}' changed $1"
    has err "$(basename "$1")"
}

# typing LINES COMMAND...
typing() {
    printf '%b' "$1" | "${@:2}"
}

cat >failing.trace <<'END'
misdeal 1
game dominion
seed 7
option kingdom = Cellar, Festival, Smithy, Village
set p1.hand = Village, Festival, Smithy, 2 Copper
p1 play_action Village
p1 play_action Festival
expect coins = 3
END
misdeal record dominion --seed 1 --max-moves 30 -o game.trace
echo 'Buy milk' >notes.txt
printf '<?xml version="1.0"?>\n<project/>\n' >pom.xml
printf '<!DOCTYPE html>\n<title>Our game</title>\n' >index.html
printf '# A ticket\n\nIt fails.\n\n%s\n' "$(cat failing.trace)" >ticket.md
dominion=$MISDEAL_GAMES/dominion.so
mkdir runs

# A flag that takes the first of *.trace, and reports over files of other kinds.
keeps failing.trace misdeal replay --junit ./*.trace
: >a-blank.trace
keeps a-blank.trace misdeal replay --junit ./*.trace
rm a-blank.trace
for file in notes.txt pom.xml index.html game.trace; do
    keeps $file misdeal replay game.trace --junit $file
    keeps $file misdeal fuzz mariash --games 1 --junit $file
    keeps $file misdeal check mariash --junit $file
    keeps $file misdeal merge runs -o merged --junit $file
    keeps $file misdeal report failing.trace -o $file
done

# Traces over files of other kinds.
for file in notes.txt index.html ticket.md; do
    keeps $file misdeal record dominion --seed 1 -o $file
    keeps $file misdeal shrink failing.trace -o $file
    keeps $file misdeal find dominion --where 'coins = 0' -o $file
    keeps $file misdeal diff --old "$dominion" --new "$dominion" --games 1 -o $file
    keeps $file typing '1\n' misdeal play dominion -o $file
    keeps $file typing "save $file\n" misdeal play dominion -o played.trace
done

# Inputs, under any of their names.
ln -s failing.trace link.trace
ln failing.trace hard.trace
for name in failing.trace "$PWD/failing.trace" link.trace hard.trace; do
    keeps "$name" misdeal shrink failing.trace -o "$name"
done
# shellcheck disable=SC2094
keeps failing.trace misdeal shrink - -o failing.trace <failing.trace
cp failing.trace case.small.trace
keeps case.small.trace misdeal shrink case.small.trace -o case.trace
keeps game.trace typing 'save game.trace\n' misdeal play game.trace --at 2
keeps game.trace typing '1\n' misdeal play game.trace -o game.trace
mkdir folder
cp game.trace folder/game.trace
keeps folder/game.trace misdeal diff --old "$dominion" --new "$dominion" folder -o folder/game.trace
for deck in deck.txt deck.trace; do
    cp "$MISDEAL_SOURCE/tests/mtg/decks/mtgo.txt" $deck
    keeps $deck misdeal record mtg --seed 1 --option deck1=@$deck -o $deck
done

# Names that misdeal chooses.
cp failing.trace typed.small.trace
keeps typed.small.trace misdeal shrink failing.trace -o typed.trace
run 0 misdeal shrink failing.trace -o short.trace
run 0 misdeal shrink failing.trace -o short.trace
echo '# Seen on the second of May.' >>short.small.trace
keeps short.small.trace misdeal shrink failing.trace -o short.trace

# Without a checksum nothing tells whether a scenario was edited, so it stays even if it is the same.
sed -i '/^# checksum/d; $d' short.small.trace
sed -i '2i # Seen on the second of May.' short.small.trace
cp short.small.trace unsummed
run 0 misdeal shrink failing.trace -o short.trace
cmp short.small.trace unsummed
echo 'expect buys = 2' >>short.small.trace
echo '# The game that belongs to it.' >>short.trace
keeps short.small.trace misdeal shrink failing.trace -o short.trace
has short.trace 'belongs to it'

run 0 misdeal record dominion --seed 1 --games 2 --max-moves 9 --changes -o games
run 0 misdeal record dominion --seed 1 --games 2 --max-moves 20 -o games
same "$(grep -c '^p' games/dominion-2.trace)" 20
cp games/dominion-2.trace recorded
for edit in '8i # Look here.' '8s/$/ # and here/' '8i expect over = no' '8s/ @.*//'; do
    sed "$edit" recorded >games/dominion-2.trace
    keeps games/dominion-2.trace misdeal record dominion --seed 1 --games 2 -o games
done

typing 'end\nend\nsave\n' misdeal play dominion --seed 5 >/dev/null
keeps dominion-5.trace misdeal record dominion --seed 5 --games 2 -o .

mkdir results
echo '{"summary": "of something else"}' >results/summary.json
keeps results/summary.json misdeal fuzz mariash --games 1 --out results

# `play -o` replaces a trace only once there is a move to keep.
cp game.trace before.trace
run 0 typing 'view\nnonsense\nquit\n' misdeal play dominion --seed 9 -o game.trace
cmp game.trace before.trace
run 0 typing '1\n' misdeal play dominion --seed 9 -o game.trace
has game.trace 'seed 9'

# What a command wrote, it writes again, and an empty file such as mktemp's is nobody's loss.
for _ in 1 2; do
    run 0 misdeal record dominion --seed 1 --max-moves 5 -o game.txt
    run 0 misdeal replay folder --junit folder/junit
    run 0 misdeal report game.txt -o page
done
: >empty
run 0 misdeal replay game.txt --junit empty
has empty '<testsuite'
