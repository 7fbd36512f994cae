#!/usr/bin/env bash
# A wrapped engine that copies a card at every turn: that hides no other fault, and adds none.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

cat >heap.c <<'END'
/* One seat takes cards from a stock to a heap. It may play once in each turn, and then passes. */
#include <misdeal/plugin.h>
#include <stdlib.h>

enum { PASS, ACORN, BELL, CROWN };
typedef struct {
    int to_move, turn, has_played, stock[4], stock_count, heap[ROOM], heap_count;
} game;
static const misdeal_card *const cards[] = {MISDEAL_NAMED_CARD("Acorn"), MISDEAL_NAMED_CARD("Bell"),
                                            MISDEAL_NAMED_CARD("Crown"), NULL};
static const char *const verbs[] = {"pass", "play", NULL};

static bool deal(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    *(game *)state = (game){1, .stock = {ACORN, BELL, CROWN, CROWN}, .stock_count = 4};
    return true;
}

static void add(game *now, int card) {
    now->heap[now->heap_count++ % ROOM] = card;
}

static bool attempt(void *state, misdeal_seat seat, const void *move, misdeal_events *events,
                    misdeal_text *reason) {
    game *now = state;
    const int card = *(const uint8_t *)move;
    if (card == PASS) {
        now->turn++;
        now->has_played = 0;
        add(now, ACORN);
        return true;
    }
    if (now->has_played || now->turn == 0) return false;
    if (FAULT == 1 && card == CROWN && now->turn == 9) abort();
    if (FAULT == 2 && card == BELL && now->turn % 8 == 7) add(now, BELL);
    if (FAULT == 3 && card == CROWN) return add(now, now->turn % 2 ? BELL : CROWN), false;
    if (FAULT == 4 && card == BELL && now->turn % 2 && now->stock_count > 2) {
        now->stock_count--;
        add(now, BELL);
    } else if (FAULT == 4 && card == BELL) {
        int *top = &now->stock[now->stock_count - 1];
        *top = *top == CROWN ? ACORN : CROWN;
    }
    now->has_played = 1;
    return true;
}

static void candidates(const void *state, misdeal_page *page) {
    for (uint8_t move = PASS; move <= CROWN; move++) misdeal_offer(page, &move, 1);
}

static bool parse(const char *text, void *move, misdeal_text *reason) {
    const uint32_t verb = misdeal_need_one_of(&text, verbs, "move", reason);
    *(uint8_t *)move = verb == 2 ? misdeal_need_card(&text, cards, reason) : PASS;
    return (verb == 1 || *(uint8_t *)move != PASS) && misdeal_need_end(text, reason);
}

static void format(const void *move, misdeal_text *text) {
    const int card = *(const uint8_t *)move;
    misdeal_text_format(text, card == PASS ? "pass" : "play %s", card ? cards[card - 1]->name : "");
}

static int64_t is_over(const void *state, misdeal_seat owner) {
    return ((const game *)state)->turn == TURNS;
}

static uint32_t winners(const void *state, misdeal_seat owner, int64_t *items) {
    items[0] = 1;
    return is_over(state, owner);
}

static int64_t crowns(const void *state, misdeal_seat owner) {
    const game *now = state;
    int count = 0;
    for (int place = 0; place < now->heap_count && place < ROOM; place++)
        count += now->heap[place] == CROWN;
    return count;
}

static const misdeal_field fields[] = {
    {"to_move", MISDEAL_SEAT, MISDEAL_ONE, MISDEAL_SCALAR(game, to_move)},
    {"over", MISDEAL_FLAG, MISDEAL_ONE, .get = is_over},
    {"winners", MISDEAL_SEAT, MISDEAL_UNORDERED, .get_list = winners},
    {"pN.score", MISDEAL_NUMBER, MISDEAL_ONE, .get = crowns},
    {"crowns", MISDEAL_NUMBER, MISDEAL_ONE, .get = crowns},
    {"turn", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(game, turn)},
    {"has_played", MISDEAL_FLAG, MISDEAL_ONE, MISDEAL_SCALAR(game, has_played)},
    {"stock", MISDEAL_CARD, MISDEAL_TOP_FIRST, MISDEAL_ARRAY(game, stock, stock_count),
     .flags = MISDEAL_CONSERVED},
    {"heap", MISDEAL_CARD, MISDEAL_TOP_FIRST, MISDEAL_ARRAY(game, heap, heap_count),
     .flags = MISDEAL_CONSERVED},
    {0}};

MISDEAL_EXPORT const misdeal_game misdeal_game_table = {
    MISDEAL_ABI, .name = "heap", .revision = 1, .seats_max = 1, .state_size = sizeof(game),
    .move_size = 1, .fields = fields, .deal = deal, .candidates = candidates, .attempt = attempt,
    .parse = parse, .format = format, .cards = cards, .verbs = verbs};
END

# finds FAULT TURNS GAMES SIGNATURE...: all that a run reports besides the fault of every turn.
finds() {
    "$CC" -shared -fPIC -w -I "$MISDEAL_SOURCE/core/include" -DROOM=280 -DFAULT="$1" -DTURNS="$2" \
        heap.c -o heap.so
    rm -rf findings
    run 1 misdeal fuzz ./heap.so --seed 1 --games "$3"
    same "$(jq -r '.findings[].signature' findings/summary.json | grep -vx conserved/cards/pass | xargs)" \
        "${*:4}"
}

# A candidate that dies is a move of its own, although the move before it did damage.
finds 1 20 200 crash/abort/attempt

# What a card does now and then is not the work of code that fails at every pass.
finds 2 20 200 conserved/cards/Bell

# A refusal changes a derived field in only some positions.
finds 3 20 200 pure/attempt/Crown
has out "changed the state: heap is"

# A move loses one card and makes another, in either order.
finds 4 20 200 conserved/cards/Bell

# The heap overflows only because of the copies.
finds 0 300 200
has out "in-range/length/pass"
run 0 misdeal fuzz ./heap.so --seed 2 --games 200 --known findings --out later
