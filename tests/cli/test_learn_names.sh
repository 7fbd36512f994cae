#!/usr/bin/env bash
# `learn` tells a card that is named like a seat from that seat.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/cli/variant.sh
source "$(dirname "$0")/variant.sh"

# The toy game with two such cards, and a field for the last one played. Only the deal needs `copies`.
sed -e 's/"Acorn"/"P1"/; s/"Crown"/"P2"/' \
    -e '/^    {"over",/a {"last", MISDEAL_CARD, MISDEAL_ONE, MISDEAL_SCALAR(toy_state, copies)},' \
    "$MISDEAL_SOURCE/tests/plugins/toy/toy.c" >rules.c
"${compile[@]}" -I "$MISDEAL_SOURCE/tests/plugins/toy" -c rules.c -o rules.o
variant '.reduce = reduce' <<'END'
static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    const toy_move *made = move;
    toy_reduce(state, seat, move, events);
    if (made->verb == TOY_PLAY) { ((toy_state *)state)->copies = made->card; }
}
END
run 0 misdeal learn ./toy.so --option copies=4 --games 2000 --seed 1 --json -o toy.spec
json 'any(.block == "after play" and (.lines | index("last = it")))'
