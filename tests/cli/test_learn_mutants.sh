#!/usr/bin/env bash
# `learn` breaks rules in mutants: positions that play seldom or never reaches. It makes none without
# invariants, so `--skip invariant` shows what play alone would have let stand.
# shellcheck source=tests/cli/spec.sh
source "$(dirname "$0")/spec.sh"
# shellcheck source=tests/cli/variant.sh
source "$(dirname "$0")/variant.sh"

learn() {
    run 0 misdeal learn ./toy.so --option rounds=4 --games 3000 --seed 1 --skip promise -o - "$@"
}

# early_crown STATEMENT: builds a toy.so that does this when a Crown is played in the first two moves
# against a score of 5 to 8. One move scores at most 4, and a generated position has only extremes.
early_crown() {
    variant '.reduce = reduce' <<END
static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    toy_state *game = state;
    const int against = game->seats[2 - seat].score;
    if (((const toy_move *)move)->card == TOY_CROWN && game->turns_left >= 7 && against >= 5 &&
        against <= 8) { $1; }
    toy_reduce(state, seat, move, events);
}
END
}

early_crown 'game->seats[seat - 1].score++'
learn --skip invariant
has out 'me.score += 3'
learn
lacks out 'me.score += 3'
has out '  me.score += 4'

# A line that few mutants break is a surprise, and its trace sets one of them.
early_crown 'game->seats[seat - 1].score += against == 5'
learn
has err 'surprise: after play Crown, me.score += 3, except in'
has err '1 surprise,'
run 1 misdeal replay findings/surprises/*/*.small.trace --plugin ./toy.so --skip promise \
    --spec findings/surprises/*/rule.spec
has out 'move 1, p1 play Crown: spec/score/Crown'

# A mutant may be impossible, so a death in one is no finding, and the run goes on.
early_crown 'abort()'
learn
has err 'The game crashed or hung in'
has err '0 findings'
has out '  me.score += 4'
early_crown 'for (volatile int spin = 1; spin;) {}'
learn --timeout 0.3
has err 'hung in 1 mutated position, and the rest of the run had none'
has err '0 findings'

# A write outside a mutant is not blamed on the game in play, though no move follows it.
variant '.after_set = after_set' <<'END'
static bool after_set(void *state, bool exact, misdeal_text *reason) {
    if (((toy_state *)state)->turns_left > 150) { ((char *)state)[-100] = 1; }
    return toy_after_set(state, exact, reason);
}
END
learn
has err 'wrote before the start of its state'
has err '0 findings'

# Nor does what is lost in one count against a total.
early_crown 'game->deck_count -= game->deck_count > 0; toy_after_set(state, true, NULL)'
learn
has out 'conserve deck, discard, pN.hand'
has err '0 surprises'

# A move may be withheld at a limit that only a very long game comes to.
variant '.list = list, .validate = validate' <<'END'
static void list(const void *state, misdeal_page *page) {
    toy_list(state, page);
    page->total -= ((const toy_state *)state)->turns_left > 150;
}
static bool validate(const void *state, misdeal_seat seat, const void *move, misdeal_text *reason) {
    return toy_validate(state, seat, move, reason) &&
           (((const toy_state *)state)->turns_left <= 150 || ((const toy_move *)move)->verb != TOY_PASS);
}
END
learn --skip invariant
has out 'offer pass'
learn
lacks out 'offer pass'
