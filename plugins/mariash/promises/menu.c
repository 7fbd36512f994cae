/* Ticking the listed moves off against those that the rules allow. */
#include "menu.h"

#include "../table.h"

/* One more than any menu holds, so that a list that is too long has a move to blame. */
enum { LISTING_MAX = LISTED_MOVES_MAX + 1 };

static uint32_t list_moves(const void *state, mariash_move moves[LISTING_MAX]) {
    misdeal_page page = {.capacity = LISTING_MAX, .moves = moves};
    mariash_list(state, &page);
    return page.total < LISTING_MAX ? (uint32_t)page.total : LISTING_MAX;
}

static bool complain(const void *state, mariash_move move, const char *complaint,
                     misdeal_text *reason) {
    misdeal_text_format(reason, "'p%d ", deal_of(state)->to_move);
    mariash_format(&move, reason);
    return misdeal_refuse(reason, "' %s", complaint);
}

static bool refuse_unwanted(const void *state, mariash_move move, misdeal_text *reason) {
    return complain(state, move, "is offered against the rules, or twice", reason);
}

static bool refuse_missing(const void *state, mariash_move move, misdeal_text *reason) {
    return complain(state, move, "is not offered, but the rules allow it", reason);
}

/* Takes `argument` out of `*row`, if it is there. */
static bool tick_off(uint64_t *row, uint8_t argument) {
    if (argument > DECK_SIZE || (*row >> argument & 1U) == 0) {
        return false;
    }
    *row ^= UINT64_C(1) << argument;
    return true;
}

static uint8_t first_argument(uint64_t row) {
    return (uint8_t)__builtin_ctzll(row);
}

bool mariash_offers_menu(const void *state, menu *wanted, misdeal_text *reason) {
    mariash_move moves[LISTING_MAX];
    const uint32_t count = list_moves(state, moves);
    for (const mariash_move *move = moves; move < moves + count; move++) {
        if (move->verb >= VERB_END || !tick_off(&wanted->rows[move->verb], move->argument)) {
            return refuse_unwanted(state, *move, reason);
        }
    }
    for (uint8_t verb = 1; count != wanted->count && verb < VERB_END; verb++) {
        if (wanted->rows[verb] != 0) {
            const mariash_move missing = {verb, .argument = first_argument(wanted->rows[verb])};
            return refuse_missing(state, missing, reason);
        }
    }
    return true;
}

bool mariash_offers_plays(const void *state, card_set cards, misdeal_text *reason) {
    mariash_move moves[LISTING_MAX];
    const uint32_t count = list_moves(state, moves);
    uint64_t row = (uint64_t)cards << 1U;
    for (const mariash_move *move = moves; move < moves + count; move++) {
        if (move->verb != VERB_PLAY_CARD || !tick_off(&row, move->argument)) {
            return refuse_unwanted(state, *move, reason);
        }
    }
    return row == 0 ||
           refuse_missing(state, (mariash_move){VERB_PLAY_CARD, .argument = first_argument(row)},
                          reason);
}

bool mariash_offers_discards(const void *state, card_set cards, misdeal_text *reason) {
    uint64_t seconds[DECK_SIZE + 1] = {0}; /* by the first card */
    for (card_set later = cards; later != 0;) {
        const card_id first = take_first_card(&later);
        seconds[first] = (uint64_t)later << 1U;
    }
    mariash_move moves[LISTING_MAX];
    const uint32_t count = list_moves(state, moves);
    for (const mariash_move *move = moves; move < moves + count; move++) {
        if (move->verb != VERB_DISCARD_TALON || move->discards[0] > DECK_SIZE ||
            !tick_off(&seconds[move->discards[0]], move->discards[1])) {
            return refuse_unwanted(state, *move, reason);
        }
    }
    while (cards != 0) {
        const card_id first = take_first_card(&cards);
        if (seconds[first] != 0) {
            const mariash_move missing = {
                VERB_DISCARD_TALON, 0, TALON_SIZE, {first, first_argument(seconds[first])}};
            return refuse_missing(state, missing, reason);
        }
    }
    return true;
}
