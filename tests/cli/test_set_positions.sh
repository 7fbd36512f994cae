#!/usr/bin/env bash
# `fuzz` also starts from generated positions and from the game's cases, says so, and looks for a way
# there from the deal.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/cli/variant.sh
source "$(dirname "$0")/variant.sh"

# fuzz STATUS FLAG...
fuzz() {
    rm -rf found
    run "$1" misdeal fuzz ./toy.so --seed 1 --out found --skip deterministic --skip no-leak "${@:2}"
}

# promised CONDITION ENTRIES: builds a toy whose promise fails when a Dagger is played in a position
# `game` that meets the condition. In a game with typed `set` lines, `rounds` is 0.
promised() {
    variant ".promises = promises, .after_set = after_set, ${2:-}" <<END
static bool after_set(void *state, bool exact, misdeal_text *reason) {
    ((toy_state *)state)->rounds *= exact;
    return toy_after_set(state, exact, reason);
}
static bool holds(const misdeal_step *step, misdeal_breach *breach) {
    const toy_state *game = step->before;
    return ((const toy_move *)step->move)->card != TOY_DAGGER || !($1) ||
           misdeal_refuse(breach->reason, "it is blunt");
}
static const misdeal_promise promises[] = {{"sharp", holds}, {0}};
END
}

# ---- A fault that no game from the deal has ----

only_set='game->rounds == 0 && game->seats[step->seat - 1].hand[TOY_DAGGER] > 1'
promised "$only_set"
fuzz 0 --games 1500 --from-deal
fuzz 1 --games 1500 --no-shrink
has out "; from a set position"
has found/toy-promise-sharp-dagger.trace "# start: a set position"
jq -e '.findings | length == 1 and .[0].set_position' found/summary.json >/dev/null ||
    fail "the summary does not tell of the set position"
run 1 misdeal replay found/toy-promise-sharp-dagger.trace --plugin ./toy.so
cp -r found earlier

# It gives way to a game from the deal, though that is longer.
promised 'game->seats[step->seat - 1].hand[TOY_DAGGER] > 1 && (game->rounds == 0 || game->seats[0].score > 9)'
run 1 misdeal fuzz ./toy.so --seed 1 --games 300 --out earlier --from-deal --no-shrink
lacks earlier/toy-promise-sharp-dagger.trace "# start:"
lacks earlier/toy-promise-sharp-dagger.trace "set p"

# With no invariant to vouch for the position, it is a doubt, which fails nothing.
promised "$only_set" '.invariants = NULL'
fuzz 0 --games 1500 --no-shrink
has out "doubt: promise/sharp/Dagger: it is blunt"
has out "No findings, 1 doubt"
has found/doubts/toy-promise-sharp-dagger.trace "# start: a set position"
run 0 misdeal merge found -o merged --json
json '.[-1].findings == 0'

# ---- No impossible positions ----
# Here a hand always has three cards and no card is ever made, but no invariant says so.

variant '.invariants = NULL, .promises = promises, .list = list, .validate = validate, .bots = NULL' <<'END'
static bool validate(const void *state, misdeal_seat seat, const void *move, misdeal_text *reason) {
    const uint8_t verb = ((const toy_move *)move)->verb;
    return toy_validate(state, seat, move, reason) &&
           (verb == TOY_SWAP || verb == TOY_PASS || misdeal_refuse(reason, "only swaps"));
}
static void list(const void *state, misdeal_page *page) {
    const toy_state *game = state;
    for (int card = 1; card < TOY_CARD_END && game->to_move != 0; card++) {
        toy_move swap = {.verb = TOY_SWAP};
        swap.cards[card] = 1;
        if (game->seats[game->to_move - 1].hand[card] > 0) {
            misdeal_offer(page, &swap, sizeof swap);
        }
    }
}
static bool is_possible(const misdeal_step *step, misdeal_breach *breach) {
    const toy_state *game = step->before;
    bool is = toy_count(game->seats[0].hand) == 3 && toy_count(game->seats[1].hand) == 3;
    for (int card = 1; card < TOY_CARD_END; card++) {
        is = is && game->census[card] == game->copies;
    }
    return is || misdeal_refuse(breach->reason, "play cannot lead here");
}
static const misdeal_promise promises[] = {{"possible", is_possible}, {0}};
END
fuzz 0 --games 3000 --skip valid-is-listed --skip snapshot
lacks out doubt

# ---- Cases ----

promised 'game->seats[0].hand[TOY_DAGGER] == 5 && toy_count(game->seats[1].hand) == 0 &&
    game->seats[0].score == 7'
mkdir -p corpus/toy
printf '%s\n' 'misdeal 1' 'game toy' 'seed 1' 'option copies = 5' 'set p1.hand = 5 Dagger' \
    'set p2.hand = none' 'set p1.score = 7' 'p1 pass' 'p2 pass' 'expect p1.score = 7' >corpus/toy/rare.trace
# What cannot be used is passed over without a word.
echo 'no trace' >corpus/toy/broken.trace
printf '%s\n' 'misdeal 1' 'game dominion' 'seed 1' >corpus/toy/other.trace
fuzz 0 --games 600 --no-cases
fuzz 0 --games 600 --option copies=6
fuzz 1 --games 600 --no-shrink --json
json '.[0].set_position'
same "$(cat err)" ""

# A way from the deal becomes the finding's trace, with the scenario beside it.
for jobs in 1 3; do
    fuzz 1 --games 600 --jobs $jobs --json
    json '.[0].set_position == null and .[-1].findings == 1'
    lacks found/toy-promise-sharp-dagger.trace "set p"
    has found/toy-promise-sharp-dagger.small.trace "5 Dagger"
    jq -s '.[-1].moves' out | cat - found/*.trace >"run-$jobs"
done
cmp run-1 run-3 || fail "the results depend on --jobs"

# Coverage counts what was reached from the deal.
jq -e '([.coverage.verbs[].played] | add) < .moves' found/summary.json >/dev/null ||
    fail "the coverage counts the extra games"
