#!/usr/bin/env bash
# Magic's and Mariash's promises name every wrong path, so a known fault hides no other of its move.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# The real game $REAL, whose moves that start with $MOVE go on to commit the $FAULTS.
cat >faulty.c <<'END'
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#define misdeal_game_table constant_table
#include <misdeal/plugin.h>
#undef misdeal_game_table

misdeal_game misdeal_game_table;
static const misdeal_game *real;

static const misdeal_field *field_at(const char *path) {
    const misdeal_field *field = real->fields;
    while (strcmp(field->path, path) != 0) field++;
    return field;
}

static void *at(char *state, const char *path, int seat) {
    return state + field_at(path)->place.offset + (seat - 1) * field_at(path)->seat_stride;
}

static uint8_t *length_of(char *state, const char *path) {
    return (uint8_t *)state + field_at(path)->place.length_offset;
}

static bool commits(const char *fault) {
    return strstr(getenv("FAULTS"), fault) != NULL;
}

static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    real->reduce(state, seat, move, events);
    char spelling[256];
    misdeal_text text = MISDEAL_TEXT(spelling);
    real->format(move, &text);
    if (strncmp(spelling, getenv("MOVE"), strlen(getenv("MOVE"))) != 0) return;
    if (commits("life")) ++*(int32_t *)at(state, "pN.life", seat);
    if (commits("spells")) ++*(uint8_t *)at(state, "spells_cast", 1);
    if (commits("trigger")) {
        *length_of(state, "stack") = *length_of(state, "waiting") = 0;
        *(uint8_t *)at(state, "decision", 1) = 1;
        *(uint8_t *)at(state, "next_priority", 1) = 0;
    }
    if (commits("hands")) {
        uint32_t *left = at(state, "pN.hand", seat % 3 + 1);
        uint32_t *right = at(state, "pN.hand", (seat + 1) % 3 + 1);
        const uint32_t swapped = (*left & -*left) | (*right & -*right);
        *left ^= swapped, *right ^= swapped;
    }
    if (commits("score")) {
        ++*(int32_t *)at(state, "pN.score", 1);
        --*(int32_t *)at(state, "pN.score", 2);
    }
}

__attribute__((constructor)) static void wrap(void) {
    real = dlsym(dlopen(getenv("REAL"), RTLD_NOW), "misdeal_game_table");
    misdeal_game_table = *real;
    misdeal_game_table.reduce = reduce;
}
END
run 0 "$CC" -shared -fPIC -I "$MISDEAL_SOURCE/core/include" faulty.c -ldl -o faulty.so

# fuzz STATUS FAULTS OUT [FLAG...]
fuzz() {
    FAULTS=$2 run "$1" misdeal fuzz ./faulty.so --games 40 --no-shrink --json --out "$3" "${@:4}"
}

# is_one_finding FAULT [FLAG...]: which then excuses the fault on other seeds.
is_one_finding() {
    fuzz 1 "$1" "$1" --seed 1 "${@:2}"
    json '.[-1].findings == 1'
    for seed in 2 3; do
        fuzz 0 "$1" "$1-again" --known "$1" --seed $seed "${@:2}"
        json '.[-1].known == 1'
    done
}

# hides_nothing KNOWN SECOND PATTERN [FLAG...]: PATTERN matches the message of both faults.
hides_nothing() {
    is_one_finding "$1" "${@:4}"
    fuzz 1 "$1 $2" "$1-$2" --known "$1" --seed 2 "${@:4}"
    json "any(.[]; .known == false and (.message | test(\"$3\")))"
}

values='is -?[0-9]+, but (by the rules|should be) -?[0-9]+'

export REAL=$MISDEAL_GAMES/mtg.so MOVE='play_land City of Traitors'
cities=(--option 'deck1=20 City of Traitors' --option 'deck2=20 City of Traitors'
    --option max_turns=9)
hides_nothing life spells "^p..life $values; spells_cast $values [(][^)]*[)]\$" "${cities[@]}"
# It is one fault, whether the lost trigger would have been stacked or have waited with another.
is_one_finding trigger "${cities[@]}"

export REAL=$MISDEAL_GAMES/mariash.so MOVE=select_game_type
hides_nothing hands score "^(p..hand is [^;]+, but should be [^;]+; ){2}p1.score $values; p2.score"
