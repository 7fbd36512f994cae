#!/usr/bin/env bash
# `diff` sees changes that leave the fields of a played game alone: in events, in what a seed deals,
# in what is hashed, and in who sees a part of a field.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/cli/variant.sh
source "$MISDEAL_SOURCE/tests/cli/variant.sh"

compare() {
    misdeal diff --old ./old.so --new ./toy.so --seed 1 --games 20 "$@"
}

# old_variant ENTRIES [FLAG...]: as `variant`, for old.so.
old_variant() {
    variant "$@"
    mv toy.so old.so
}

# ---- Events ----

old_variant '' </dev/null
cat >retold.h <<'EOF'
static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    if (events != NULL && events->count > 0) {
        misdeal_event *last = &events->items[events->count - 1];
        if (last->kind == TOY_DREW) { CHANGE; }
    }
}
static const misdeal_event_kind kinds[] = {{"play", "-", true}, {"discard", "-"}, {"draw", "-"},
                                           {"shuffle", "-"}, {"cheer", "-"}, {0}};
EOF
for change in 'events->count--' 'last->card = last->card % 4 + 1' 'last->seat = 3 - last->seat' \
    'last->amount++' 'last->kind = TOY_DISCARDED' 'last->hidden_from = 0'; do
    variant '.reduce = reduce' "-DCHANGE=$change" <retold.h
    run 1 compare --json -o told.trace
    json '.[0].difference | .kind == "events" and .confirmed and .move <= 2'
done
json '.[0].difference.values[0] | (.old | test("^draw p. .* hidden from p.$")) and
    (.new | test("hidden") | not)'
run 1 misdeal diff --old ./old.so --new ./toy.so told.trace
has out 'the events differ'

# A new kind is listed, and the rest are still compared.
variant '.reduce = reduce, .event_kinds = kinds' \
    '-DCHANGE=misdeal_emit(events, (misdeal_event){5})' <retold.h
run 0 compare --json
json '.[0] | .only_new_events == ["cheer"] and .only_old_events == []'
has err 'only the new build has the event cheer'

# ---- What a seed deals ----

cat >defaults.h <<'EOF'
static bool read_both(void *state, const char *value, const misdeal_setup *setup, misdeal_text *why) {
    return toy_options[0].read(state, value ? value : COPIES, setup, why) &&
           toy_options[1].read(state, NULL, setup, why);
}
static void write_copies(const void *dealt, misdeal_text *value) {
    misdeal_text_format(value, FORM, ((const toy_state *)dealt)->copies);
}
static bool read_style(void *state, const char *value, const misdeal_setup *setup, misdeal_text *why) {
    ((toy_state *)state)->rounds = atoi(value ? value : STYLE);
    return true;
}
static void write_style(const void *dealt, misdeal_text *value) { toy_options[1].write(dealt, value); }
static bool deal(void *state, const misdeal_setup *setup, misdeal_text *why) {
    const bool is_dealt = toy_deal(state, setup, why);
    ((toy_state *)state)->turns_left = 8;
    return is_dealt;
}
static const misdeal_option options[] = {
    {"copies", "", read_both, write_copies}, {"style", "", read_style, write_style}, {0}};
EOF
# defaults COPIES STYLE FORM: a game of revision 3, whose option `style` shows in no field.
defaults() {
    variant '.options = options, .deal = deal, .revision = 3' \
        "-DCOPIES=$1" "-DSTYLE=$2" "-DFORM=$3" <defaults.h
}
defaults '"4"' '"1"' '"%d"'
mv toy.so old.so
printf 'misdeal 1\ngame toy\np1 pass\n' >pass.trace

defaults '(setup->rules == 2 ? "5" : "4")' '"1"' '"%d"'
run 1 compare -o seed.trace --json
json '.[0].difference | .kind == "seed" and .confirmed and
    any(.values[]; . == {path: "option copies", old: "4", new: "5"})'
has seed.trace 'rules 2'
run 0 misdeal replay seed.trace --plugin ./old.so
run 1 misdeal replay seed.trace --plugin ./toy.so
run 1 misdeal diff --old ./old.so --new ./toy.so pass.trace
has out 'the seed now deals another game'
run 0 compare --rules 3
run 0 compare --option copies=4

defaults '"4"' '"2"' '"%d"'
run 1 compare
has out 'option style: old 1, new 2'
# Another spelling of the same default is no difference.
defaults '"4"' '"1"' '"%02d"'
run 0 compare

# A rule that changed under an old revision alone.
cat >old_rule.h <<'EOF'
static bool deal(void *state, const misdeal_setup *setup, misdeal_text *why) {
    const bool is_dealt = toy_deal(state, setup, why);
    ((toy_state *)state)->copies = setup->rules + 1;
    return is_dealt;
}
static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    ((toy_state *)state)->seats[0].score += ((toy_state *)state)->copies == RULES + 1;
}
EOF
old_variant '.deal = deal, .reduce = reduce, .revision = 2' -DRULES=0 <old_rule.h
variant '.deal = deal, .reduce = reduce, .revision = 2' -DRULES=1 <old_rule.h
run 1 misdeal diff --old ./old.so --new ./toy.so --seed 1 --games 40
has out 'rules 1'

# ---- Declarations ----

cat >fields.h <<'EOF'
static bool sees(const void *state, misdeal_seat owner, misdeal_seat viewer, uint32_t index) {
    return viewer == owner || index == SHOWN;
}
static misdeal_field fields[11];
__attribute__((constructor)) static void declare(void) {
    memcpy(fields, toy_fields, 9 * sizeof *fields);
    fields[9] = (misdeal_field){"pN.held", MISDEAL_NUMBER, MISDEAL_PER_CARD,
                                MISDEAL_TALLY(toy_state, seats[0].hand),
                                .seat_stride = sizeof(toy_seat), .visible = sees, LAST};
}
EOF
old_variant '.fields = fields, .revision = 2' -DSHOWN=0 -DLAST= <fields.h
variant '.fields = fields, .revision = 2' -DSHOWN=TOY_BELL -DLAST= <fields.h
run 1 compare -o view.trace --json
json '.[0].difference | .kind == "view" and .confirmed'
has view.trace 'expect as p2 p1.held.bell = ?'

for change in '.flags = MISDEAL_UNHASHED' '.since = 2'; do
    variant '.fields = fields, .revision = 2' -DSHOWN=0 "-DLAST=$change" <fields.h
    run 1 compare --json
    json '.[0] | .lost == ["pN.held"] and .gained == [] and .difference == null'
    run 1 misdeal diff --old ./toy.so --new ./old.so --seed 1 --games 2
    has out 'gained the hashed field pN.held'
done
# A field of a later revision is in no old hash.
old_variant '' </dev/null
variant '.fields = fields, .revision = 2' -DSHOWN=0 '-DLAST=.since = 2' <fields.h
run 0 compare
