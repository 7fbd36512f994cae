#!/usr/bin/env bash
# `misdeal check`: each of its checks passes on the toy game, and fails on a variant of it.
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/cli/variant.sh
source "$MISDEAL_SOURCE/tests/cli/variant.sh"

check() {
    misdeal check ./toy.so --games 40 "$@"
}

# fails CHECKS [FLAG...]: just these checks must fail.
fails() {
    run 1 check --json "${@:2}"
    same "$(jq -r -s 'last.failed | join(" ")' out)" "$1"
}

mkdir -p corpus/toy
for card in Acorn Bell Crown Dagger; do
    printf 'misdeal 1\ngame toy\nset p1.hand = %s\nset p2.hand = none\np1 play %s\nexpect p1.score > 0\n' \
        $card $card >corpus/toy/$card.trace
done

# ---- All is well ----

variant '' </dev/null
run 0 check --junit reports/check.xml
has out '4 passed, in corpus/toy'
has out 'toy passes'
same "$(grep -c '<testcase' reports/check.xml)" 12
lacks reports/check.xml '<failure'
[[ ! -e findings ]] || fail 'a clean check left a folder'
cp out first
run 0 check --jobs 2
cmp out first || fail 'the outcome depends on --jobs'

# ---- cases and tested ----

mkdir elsewhere
(cd elsewhere && run 0 misdeal check ../toy.so --games 40)
has out "passed, in $(pwd -P)/corpus/toy"
fails 'cases tested' --cases elsewhere
run 2 check --cases nowhere
has out nowhere

echo 'expect p1.score = 9' >>corpus/toy/Crown.trace
fails cases --junit check.xml
has out 'corpus/toy/Crown.trace:7'
same "$(grep -c '<failure' check.xml)" 2

# Neither a recording nor a comment is a case.
misdeal record ./toy.so --seed 1 --bot greedy -o corpus/toy/Crown.trace
has corpus/toy/Crown.trace 'play Crown'
echo '# Crown' >>corpus/toy/Acorn.trace
fails tested
json 'map(select(.check == "tested").cards) == [["Crown"]]'
fails tested --card crown
run 0 check --card Bell
run 2 check --card Crwon --junit check.xml
has err "did you mean 'Crown'"
has check.xml '<error'
printf 'misdeal 1\ngame toy\nset p1.hand = Crown\nexpect p1.hand.count = 1\n' >corpus/toy/Crown.trace
run 0 check
has out 'played in none: Crown'

# A check speaks for no card that comes after it, and for none if it is never reached.
case_of_crown() {
    printf '%s\n' 'misdeal 1' 'game toy' "$@" >corpus/toy/Crown.trace
}
case_of_crown 'expect over = no' 'try p1 play Crown'
fails tested
has out 'without a case'
for line in 'try p2 play Crown' 'p2 play Crown'; do
    case_of_crown "$line" 'expect p2.score = 3'
    fails 'cases tested' --card Crown
    has out '1 of 1 card whose case does not pass'
    lacks out 'without a case'
done
# Nor does another case that only names the card stand in for that one.
printf '%s\n' 'misdeal 1' 'game toy' 'set p1.hand = Crown' 'expect over = no' >corpus/toy/named.trace
fails 'cases tested' --card Crown
has out '1 of 1 card whose case does not pass'
lacks out 'played in none'
rm corpus/toy/named.trace
case_of_crown 'reject p2 play Crown'
run 0 check

mv corpus away
fails 'cases tested'
has out 'no folder corpus/toy'
mv away corpus

# ---- table ----

run 2 misdeal check "$MISDEAL_TEST_PLUGINS/broken/malformed.so" --junit check.xml
has err 'malformed table'
has check.xml 'malformed table'

variant '.bots = bots, .event_kinds = kinds' <<'EOF'
static void choose(const void *state, misdeal_stream *random, void *move) {
    *(toy_move *)move = (toy_move){TOY_SWAP};
}
static const misdeal_bot bots[] = {{"rash", "", choose}, {0}};
static const misdeal_event_kind kinds[] = {
    {"play", "{player} plays", true}, {"discard", "-"}, {"draw", "-"}, {"shuffle", "-"}, {0}};
EOF
fails table
has out 'the bot rash chose'
has out "'{player}' is none of"

variant '.options = options' <<'EOF'
static bool read_both(void *state, const char *value, const misdeal_setup *setup, misdeal_text *why) {
    return toy_options[0].read(state, NULL, setup, why) && toy_options[1].read(state, value, setup, why);
}
static void write_wrongly(const void *dealt, misdeal_text *value) { misdeal_text_add(value, "3"); }
static const misdeal_option options[] = {{"rounds", "", read_both, write_wrongly}, {0}};
EOF
fails table
has out 'gives another game the second time'

# ---- imports ----

cat >impure.h <<'EOF'
long never_called(char *bytes) {
    static const char *const path = "deck";
    return rand() + time(NULL) + (long)malloc(1) + fscanf(fopen(path, "r"), "%c", bytes);
}
static const char *const allowed[] = {"rand", "time", "malloc", "fopen", "fscanf", NULL};
EOF
variant '' -D_FILE_OFFSET_BITS=64 <impure.h
fails imports
for words in 'rand is a generator' 'time reads a clock' 'malloc allocates' 'fopen reads' \
    'fscanf reads input'; do
    has out "$words"
done
variant '.allowed_imports = allowed + 1' <impure.h
fails imports
variant '.allowed_imports = allowed' <impure.h
run 0 check
has out 'Waived: rand'

# So is what a library of the game calls.
"$CC" -shared -fPIC -w -include stdio.h -include stdlib.h -include time.h -x c impure.h -o libdeck.so
variant '' -L. -ldeck "-Wl,-rpath,$PWD" <<<'long never_called(char *); long call(void) { return never_called(0); }'
fails imports
has out 'rand is a generator that the seed does not fix, in '

# A coverage runtime excuses its own kinds of import, and no others.
variant '' --coverage <<<'int counted(void) { return 1; }'
run 0 check
has out 'coverage runtime'
variant '' --coverage <impure.h
fails imports
has out 'time reads a clock'

# ---- seeds ----

cat >one_deal.h <<'EOF'
static bool deal(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    return toy_deal(state, &(misdeal_setup){0}, reason);
}
EOF
variant '.deal = deal' <one_deal.h
fails seeds
variant '.deal = deal, .without_chance = true' <one_deal.h
run 0 check
has out 'skipped seeds'

# Once they are pinned, a revision's seeds must deal the same games with the options left out.
cat >defaults.h <<'EOF'
static bool read_copies(void *state, const char *value, const misdeal_setup *setup, misdeal_text *why) {
    return toy_options[0].read(state, value != NULL ? value : COPIES, setup, why);
}
static misdeal_option options[3];
__attribute__((constructor)) static void declare(void) {
    memcpy(options, toy_options, sizeof options);
    options[0].read = read_copies;
}
EOF
variant '' </dev/null
run 0 check
has out 'revision 1 deal is not pinned'
run 0 check --pin
run 0 check
lacks out pinned
cp corpus/toy/seeds.txt pinned
variant '.options = options, .revision = 2' '-DCOPIES="5"' <defaults.h
fails seeds --pin
has out 'seed 1 of revision 1 now deals another game'
has out 'copies is now 5'
cmp pinned corpus/toy/seeds.txt || fail 'a broken pin was replaced'
variant '.deal = deal, .without_chance = true' <one_deal.h
fails seeds
variant '.options = options, .revision = 2' '-DCOPIES=(setup->rules < 2 ? "4" : "5")' <defaults.h
run 0 check --pin
has out 'Pinned revision 2'
variant '.revision = 2' </dev/null
fails seeds
has out 'of revision 2'
echo 'misdeal 1' >corpus/toy/seeds.txt
run 2 check
has out seeds.txt:
rm corpus/toy/seeds.txt

# ---- fuzz ----

variant '.reduce = reduce' <<'EOF'
static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    ((toy_state *)state)->seats[1].score += ((const toy_move *)move)->verb == TOY_DRAW && seat == 2;
}
EOF
fails fuzz --out found
finding=$(jq -r -s 'first(.[] | select(.law == "promise")).file' out)
run 1 misdeal replay "$finding" --plugin toy.so
run 0 check --skip promise
has out 'Waived or skipped: promise'

# A known finding is named, and is no failure.
run 0 check --known found --out again
has out 'known: promise/'
grep -Eq '^ok +fuzz +0 findings in .*; [0-9]+ known$' out || fail 'the known findings are not counted'
[[ ! -e again ]] || fail 'a known finding was written again'
run 2 check --known nowhere
has out nowhere

# ---- reached ----

variant '.reduce = reduce' <<'EOF'
static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    toy_reduce(state, seat, move, ((const toy_move *)move)->card == TOY_DAGGER ? NULL : events);
}
EOF
fails reached
json 'map(select(.check == "reached").cards) == [["Dagger"]]'
has out 'in 100 games' # It tried three more rounds.
run 0 check --card Acorn

# A known finding that passes is reported as fixed: once, however many rounds there are.
run 1 check --known "$finding"
same "$(grep -c "fixed: $finding now passes" out)" 1
fails reached --known "$finding"
json "last.fixed == [\"$finding\"]"

# ---- promised ----

variant '.has_promise = has_promise' <<'EOF'
static bool has_promise(misdeal_card_id card) { return card != TOY_BELL; }
EOF
fails promised
json 'map(select(.check == "promised").cards) == [["Bell"]]'
variant '.promises = NULL' </dev/null
fails promised

# A hashed field needs a promise too. That it stays within a range is not enough.
cat >field.h <<'EOF'
typedef struct { toy_state toy; int32_t bells; } wider;
#define BELLS(state) (((const wider *)(state))->bells)
static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    toy_reduce(state, seat, move, events);
    ((wider *)state)->bells += RINGS((const toy_move *)move);
}
static bool in_range(const void *state, misdeal_text *why) { return BELLS(state) >= 0 && BELLS(state) < 999; }
static bool counts(const misdeal_step *step, misdeal_breach *breach) {
    return BELLS(step->after) == BELLS(step->before) + RINGS((const toy_move *)step->move);
}
static int64_t get_bells(const void *state, misdeal_seat owner) { return BELLS(state); }
#define STORED MISDEAL_SCALAR(wider, bells)
static misdeal_field fields[11];
static misdeal_invariant invariants[5];
static misdeal_promise promises[3];
__attribute__((constructor)) static void declare(void) {
    memcpy(fields, toy_fields, 9 * sizeof *fields);
    fields[9] = (misdeal_field){"bells", MISDEAL_NUMBER, MISDEAL_ONE, PLACE};
    memcpy(invariants, toy_invariants, 3 * sizeof *invariants);
    invariants[3] = (misdeal_invariant){"bells", in_range};
    promises[0] = toy_promises[0];
    promises[1] = PROMISED ? (misdeal_promise){"bells", counts} : (misdeal_promise){0};
}
EOF
# with_field PLACE RINGS PROMISED
with_field() {
    variant '.state_size = sizeof(wider), .reduce = reduce, .fields = fields, .invariants = invariants,
        .promises = promises, .waived_laws = (const char *const[]){"snapshot", NULL}' \
        "-DPLACE=$1" "-DRINGS(move)=($2)" "-DPROMISED=$3" <field.h
}
for kind in 'STORED|(move)->card == TOY_BELL' '.get = get_bells|(move)->card == TOY_BELL' 'STORED|0'; do
    with_field "${kind%|*}" "${kind#*|}" 0
    fails promised --card Acorn
    has out '1 field without a promise'
    has out 'a wrong bells'
    with_field "${kind%|*}" "${kind#*|}" 1
    run 0 check
done
with_field 'STORED, .flags = MISDEAL_UNPROMISED' 1 0
run 0 check
has out 'Waived: the field bells'
