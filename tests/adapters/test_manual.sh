#!/usr/bin/env bash
# docs/your-engine.md as printed, and the project of `misdeal new --language js`, from an installed
# tree that has been moved.
source "$(dirname "$0")/../cli/common.sh"
source "$MISDEAL_SOURCE/tests/cli/manual.sh"

run 0 cmake --install "$MISDEAL_BUILD" --prefix "$scratch/first"
mv first 'moved tree'
MISDEAL="$scratch/moved tree/bin/misdeal"

run 0 misdeal new 7-up --language js
run 0 bash -e -c "PATH='${MISDEAL%/*}':\$PATH; $(sed -n 's/^  //p' out)"
has out '4 passed'
has out '7-up passes'

# Its invariant catches a fault.
sed -i 's|Math.ceil(rival.coins / 2)|Math.floor(rival.coins / 2) + 1|' 7-up/game.mjs
run 1 misdeal fuzz 7-up/7-up.engine --first --games 200 --seed 1
has out 'invariant/no-debts'

# `command -v` must find the program, and Debian's modules are for its own Python.
unset -f misdeal
mkdir python project
ln -s /usr/bin/python3 python/
PATH=$scratch/python:$PATH
cd project || exit
export npm_config_offline=true npm_config_audit=false npm_config_update_notifier=false
follow docs/your-engine.md

[[ -f node_modules/misdeal/misdeal-boardgame.d.mts && ! -L node_modules/misdeal ]] ||
    fail 'the package was not installed from its packed file'
same "misdeal $(node -p 'require("./node_modules/misdeal/package.json").version')" \
    "$("$MISDEAL" --version | grep -oE '^misdeal [0-9.]+')"
