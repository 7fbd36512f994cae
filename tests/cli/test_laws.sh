#!/usr/bin/env bash
# Every law, and every check within it, fires on a plugin that has its fault, and on no other.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

toy=$MISDEAL_TEST_PLUGINS/toy.so
faulty=$MISDEAL_TEST_PLUGINS/faulty
tour=$MISDEAL_SOURCE/tests/plugins/faulty/tour.trace

run 0 misdeal replay "$tour" --plugin "$toy"
run 0 misdeal replay "$tour" --plugin "$faulty/copies_its_reasons.so"

laws=()
while read -r variant signature; do
    run 1 misdeal replay "$tour" --plugin "$faulty/$variant.so" --timeout 0.1 --json
    found=$(grep -o '"signature": *"[^"]*' out | cut -d'"' -f4)
    # shellcheck disable=SC2053 # The signature is a pattern.
    [[ $found == $signature ]] || fail "$variant gives '$found', not '$signature'"
    laws+=("${found%%/*}")
done < <(grep -v '^#' "$MISDEAL_SOURCE/tests/plugins/faulty/signatures.txt")
same "$(printf '%s\n' "${laws[@]}" | uniq | xargs)" "listed-is-valid valid-is-listed pure \
move-text no-deadlock ends deterministic snapshot no-leak in-range conserved invariant promise crash hang"

# A failure names the line, the move and what is wrong.
run 1 misdeal replay "$tour" --plugin "$faulty/scores_too_much.so"
has out "tour.trace:16: move 5, p1 play Crown: promise/scores-its-worth/Crown: the move scored 4, not 3"
run 1 misdeal replay "$tour" --plugin "$faulty/depends_on_process.so"
has out "tour.trace:18: move 7: deterministic/fresh-process: shuffles_used is"

# A spelling that is sound by itself may still be misread in a `set` line.
run 1 misdeal replay "$tour" --plugin "$faulty/spelled_as_none.so"
has out "snapshot/fields/draws"

# A refused `try` ends a trace well, but not if refusing it changed the state.
printf 'misdeal 1\ngame toy\ntry p1 swap 32 Crown\n' >refused.trace
run 0 misdeal replay refused.trace --plugin "$toy"
run 1 misdeal replay refused.trace --plugin "$faulty/impure_rare_refusal.so"
has out "refused.trace:3: move 1, p1 swap 32 Crown: pure/validate"
run 0 misdeal replay refused.trace --plugin "$faulty/impure_rare_refusal.so" --skip pure
echo 'expct over = no' >>refused.trace
run 2 misdeal replay refused.trace --plugin "$toy"
has err "refused.trace:4: unknown keyword 'expct'"

# Each law up to `promise` can be skipped, and the report says so.
for case in lists_refused_move:listed-is-valid omits_pairs:valid-is-listed impure_label:pure \
    lists_move_twice:move-text accepts_after_end:no-deadlock never_ends:ends \
    static_in_deal:deterministic undeclared_in_move:snapshot leaks_in_label:no-leak \
    takes_from_empty_pile:in-range copies_card:conserved loses_card:invariant scores_too_much:promise; do
    head -n -1 "$tour" >tour.trace
    [[ $case != never_ends:* ]] || cp "$tour" tour.trace
    run 0 misdeal replay tour.trace --plugin "$faulty/${case%:*}.so" --skip "${case#*:}"
    has out "Waived or skipped: ${case#*:}"
done

# Skipping one law leaves the others.
run 1 misdeal replay "$tour" --plugin "$faulty/has_two_faults.so" --skip promise
has out "invariant/census/Dagger"
run 2 misdeal replay "$tour" --plugin "$toy" --skip crash
has err "'crash' cannot be skipped or waived"
run 2 misdeal replay "$tour" --plugin "$toy" --skip no-leek
has err "did you mean 'no-leak'?"

# A plugin's own waiver is reported too.
run 0 misdeal replay "$tour" --plugin "$faulty/waives_leak.so" --json
json '.[0].unchecked == ["no-leak", "conserved"]'
