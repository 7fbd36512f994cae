#!/usr/bin/env bash
# The page of `report --as` holds nothing that the seat may not see.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
export MISDEAL_PLUGIN_PATH=$MISDEAL_TEST_PLUGINS

# alike_for_p2 FILE FILE [FLAG...]: p2's pages of two traces are the same, and p1's are not.
alike_for_p2() {
    cmp <(misdeal report "$1" --as p2 -o - "${@:3}") <(misdeal report "$2" --as p2 -o - "${@:3}") ||
        fail "p2 can tell $1 from $2"
    run 0 misdeal report "$1" --as p1 -o one.html "${@:3}"
    run 0 misdeal report "$2" --as p1 -o other.html "${@:3}"
    if cmp -s one.html other.html; then fail "p1 cannot tell $1 from $2"; fi
}

# toy SEED CARD: a game in which p1 holds and draws CARD, and every kind of check fails.
toy() {
    cat <<END
# p1 holds a $2.
misdeal 1
game toy
seed $1
set p1.hand = Bell, $2
set p2.hand = 2 Acorn
set deck = $2, Acorn
expect p1.hand has $2
reject p1 play $2
p1 play Bell @000000000000000$1 # and draws another $2
expect p1.hand = $2
expect p2.score = 7
p2 pass
p1 swap $2, Acorn
END
}
toy 1 Crown >toy-1.trace
toy 2 Dagger | sed '1i # One more line.' >toy-2.trace
alike_for_p2 toy-1.trace toy-2.trace
run 0 misdeal report toy-1.trace --as p2 -o page.html
lacks err Crown
has page.html 'p2.score: expected 7'
has page.html 'the move is illegal'

# A stacked deck and a private move.
mariash() {
    cat <<END
misdeal 1
game mariash
seed 1
option deck = AS, TS, KS, QS, 7S, AH, 8D, JS, KH, QH, 7H, AD, 8S, JH, 9H, 8H, TD, 9S, TH, 7C, 8C, KD, 9D, 7D, AC, JC, 9C, QD, JD, TC, KC, QC
p1 choose_trump KS
p1 select_game_type TRUMP_GAME
p1 discard_talon $1
expect talon = $1
END
}
mariash '7C, 9S' >first.trace
mariash '7C, 8C' >second.trace
alike_for_p2 first.trace second.trace

# The paths of a list of records name its cards.
printf '%s\n' 'misdeal 1' 'game face_down' 'seed 1' >records.trace
run 0 misdeal show records.trace --at 0
has out deck.crown.number
run 0 misdeal report records.trace --as p2 -o page.html
lacks page.html deck.crown
for flag in --at=0 '--at=0 --json'; do
    # shellcheck disable=SC2086 # one or two words
    run 0 misdeal show records.trace --as p2 $flag
    lacks out deck.crown
done
run 0 misdeal play records.trace </dev/null
lacks out crown.number

# A run's page has neither its summary nor the names of its files.
plugin=$MISDEAL_TEST_PLUGINS/faulty/scores_too_much.so
run 1 misdeal fuzz "$plugin" --seed 424242 --games 100 --out run
run 0 misdeal report run --plugin "$plugin" --as p1 -o page.html
lacks page.html 424242
lacks page.html scores-its-worth
has page.html '"status":"failed"'

cp page.html kept.html
run 2 misdeal report toy-1.trace --as p3 -o page.html
has err 'no seat p3'
for seat in p0 junk ''; do
    run 2 misdeal report toy-1.trace --as "$seat" -o page.html
done
cmp page.html kept.html
