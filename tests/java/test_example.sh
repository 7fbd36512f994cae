#!/usr/bin/env bash
# The example in Java, which speaks the protocol with no adapter.
source "$(dirname "$0")/../cli/common.sh"

cp "$MISDEAL_SOURCE"/examples/java/{Briscola.java,briscola.engine} .
run 0 javac -Xlint:all -Werror --release 11 -d build Briscola.java

# It is not compiled again at each start.
compiled=$(stat -c %y build/Briscola.class)
run 0 misdeal fuzz briscola.engine --games 40 --seed 1
run 0 misdeal record briscola.engine --seed 18446744073709551615 -o game.trace
same "$(grep -c '^p[12] play ' game.trace)" 40
run 0 misdeal replay game.trace --plugin briscola.engine
same "$(stat -c %y build/Briscola.class)" "$compiled"

# But it is after an edit, and an exception is blamed on the game's own method.
sed -i 's/if (!stock.isEmpty()) {/if (stock != null) {/' Briscola.java
run 1 misdeal fuzz briscola.engine --games 1 --seed 1 --no-shrink
has out 'crash/IndexOutOfBoundsException/draw'
