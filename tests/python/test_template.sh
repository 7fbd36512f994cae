#!/usr/bin/env bash
# The project of `misdeal new --language python`, and the adapter as a wheel.
source "$(dirname "$0")/../cli/common.sh"

# The commands that it prints work as printed, with an awkward name and folder.
run 0 misdeal new 7-up --language python -o "Ann's games/7 up"
run 0 bash -e -c "$(sed -n 's/^  //p' out)"
has out '4 passed'
has out '7-up passes'
if grep -r newgame "Ann's games"; then fail 'the template shows through'; fi

# A game may be named as a module that it imports.
run 0 misdeal new random --language python
run 0 misdeal check random/random.engine --games 20

# A seat is not shown its rival's cards, nor the deck.
run 0 misdeal record random/random.engine --seed 1 -o game.trace
printf 'misdeal 1\ngame random\nexpect as p2 p1.hand = 3 ?\nexpect as p1 deck = 10 ?\n' >hidden.trace
run 0 misdeal replay game.trace hidden.trace --plugin random/random.engine

# The invariant catches a fault, which is shrunk to one move.
cp -r random faulty
sed -i 's|(rival.coins + 1) // 2|rival.coins // 2 + 1|' faulty/game.py
run 1 misdeal fuzz faulty/random.engine --first --games 200 --seed 1
has out 'invariant/no-debts'
same "$(sed -nE 's/^(try )?p[12] //p' findings/*.small.trace)" 'play Thief'

# A set of texts has one order in every process.
cp -r random unsorted
sed -i 's/deck = list(CARDS)/deck = list(set(CARDS))/' unsorted/game.py
for seed in 1 2 3; do
    run 0 env -u PYTHONHASHSEED "$MISDEAL" record unsorted/random.engine --seed $seed -o $seed.trace
    run 0 env -u PYTHONHASHSEED "$MISDEAL" replay $seed.trace --plugin unsorted/random.engine
done

# The wheel builds with no network, has misdeal's version, and serves in place of the copy.
# Debian's modules are for its own Python, which need not be the first on the PATH.
run 0 /usr/bin/python3 -m build --wheel --no-isolation --outdir dist "$MISDEAL_SOURCE/adapters/python"
version=$(misdeal --version | grep -oE '[0-9]+\.[0-9]+\.[0-9]+')
run 0 python3 -m zipfile --extract "dist/misdeal-$version-py3-none-any.whl" site
[[ -f site/misdeal/py.typed ]] || fail 'the wheel is not marked as typed'
rm random/misdeal.py
run 2 misdeal replay game.trace --plugin random/random.engine
PYTHONPATH=$PWD/site run 0 misdeal replay game.trace --plugin random/random.engine
