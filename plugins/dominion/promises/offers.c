/* Holding the list of moves against what the rules offer: which moves, and in what order. */
#include "promises.h"

enum {
    MENU_MAX = 2 * CARD_END, /* every Treasure and every pile, `all` and `end_phase` */
    LISTS_INSPECTED = 6      /* lists are all counted, but only the first are looked at */
};

/* The moves that are due, none of which takes a list. */
typedef struct menu {
    uint32_t count;
    struct {
        verb_id verb;
        uint8_t word;
        card_id card;
    } entries[MENU_MAX];
} menu;

static void add_entry(menu *due, verb_id verb, uint8_t word, card_id card) {
    due->entries[due->count].verb = verb;
    due->entries[due->count].word = word;
    due->entries[due->count++].card = card;
}

/* Cards come alphabetically; those from the supply dearer first. */
static void add_cards(menu *due, verb_id verb, card_set names) {
    const bool by_cost = verb == VERB_BUY || verb == VERB_GAIN_CARD;
    const uint32_t first = due->count;
    while (names != 0) {
        const card_id card = next_card(&names);
        uint32_t slot = due->count;
        add_entry(due, verb, NO_WORD, card);
        for (; by_cost && slot > first &&
               promise_of(due->entries[slot - 1].card)->cost < promise_of(card)->cost;
             slot--) {
            due->entries[slot].card = due->entries[slot - 1].card;
            due->entries[slot - 1].card = card;
        }
    }
}

static uint64_t list_first(const game_state *state, game_move *moves, uint32_t capacity) {
    misdeal_page page = {.capacity = capacity, .moves = moves};
    misdeal_game_table.list(state, &page);
    return page.total;
}

static void write_entry(const game_move *move, misdeal_text *text) {
    if (move == NULL) {
        misdeal_text_add(text, "absent");
    } else {
        format_move(move, text);
    }
}

static bool offers_menu(const game_state *state, const menu *due, misdeal_text *reason) {
    game_move listed[MENU_MAX + 1];
    const uint64_t total = list_first(state, listed, due->count + 1);
    uint32_t index = 0;
    while (index < due->count && index < total && listed[index].verb == due->entries[index].verb &&
           listed[index].word == due->entries[index].word &&
           listed[index].card == due->entries[index].card) {
        index++;
    }
    if (index == due->count && index == total) {
        return true;
    }
    game_move wanted = {0};
    if (index < due->count) {
        wanted = (game_move){due->entries[index].verb, due->entries[index].word,
                             .card = due->entries[index].card};
    }
    misdeal_text_format(reason, "moves.%u should be ", index + 1);
    write_entry(index < due->count ? &wanted : NULL, reason);
    misdeal_text_add(reason, " but is ");
    write_entry(index < total ? &listed[index] : NULL, reason);
    return false;
}

bool offers_turn_moves(const game_state *state, misdeal_text *reason) {
    const zone *hand = &seat_of(state, state->turn_of)->hand;
    menu due;
    due.count = 0;
    if (state->phase == PHASE_ACTION && state->actions >= 1) {
        add_cards(&due, VERB_PLAY_ACTION, names_counting_as(hand, ACTION));
    }
    if (state->phase == PHASE_BUY && !state->has_bought) {
        const card_set treasures = names_counting_as(hand, TREASURE);
        if (treasures != 0) {
            add_entry(&due, VERB_PLAY_TREASURE, WORD_ALL, NO_CARD);
        }
        add_cards(&due, VERB_PLAY_TREASURE, treasures);
    }
    if (state->phase == PHASE_BUY && state->buys >= 1) {
        add_cards(&due, VERB_BUY, piles_within(state, state->coins));
    }
    if (state->phase != PHASE_OVER) {
        add_entry(&due, VERB_END_PHASE, NO_WORD, NO_CARD);
    }
    return offers_menu(state, &due, reason);
}

static uint64_t capped_sum(uint64_t sum, uint64_t more) {
    return more < MISDEAL_MOVE_COUNT_MAX - sum ? sum + more : MISDEAL_MOVE_COUNT_MAX;
}

/* Counts the different lists of `least` to `most` cards out of `pool`, the plain way. */
static uint64_t count_lists(const zone *pool, uint32_t least, uint32_t most) {
    const uint32_t size = zone_size(pool);
    if (size - least < most) {
        /* There are as many ways to choose the cards that stay, and those are fewer. */
        const uint32_t most_staying = size - least;
        least = size - most;
        most = most_staying;
    }
    uint64_t ways[GAME_CARDS_MAX + 1];
    memset(ways, 0, (most + 1) * sizeof ways[0]);
    ways[0] = 1;
    for (card_set names = zone_names(pool); names != 0;) {
        const uint32_t held = pool->copies[next_card(&names)];
        for (uint32_t length = most; length > 0; length--) {
            for (uint32_t copies = 1; copies <= held && copies <= length; copies++) {
                ways[length] = capped_sum(ways[length], ways[length - copies]);
            }
        }
    }
    uint64_t total = 0;
    for (uint32_t length = least; length <= most; length++) {
        total = capped_sum(total, ways[length]);
    }
    return total;
}

/* Longer lists come first, and then those with more of the earliest name in which two differ. */
static bool comes_before(const zone *left, const zone *right) {
    if (zone_size(left) != zone_size(right)) {
        return zone_size(left) > zone_size(right);
    }
    return memcmp(left, right, sizeof *left) > 0;
}

static bool offers_lists(const game_state *state, const due_question *due, misdeal_text *reason) {
    const uint32_t size = zone_size(&due->pool);
    const uint32_t least = due->least < size ? due->least : size;
    const uint32_t most = due->most < size ? due->most : size;
    const uint64_t count = count_lists(&due->pool, least, most);
    game_move listed[LISTS_INSPECTED];
    const uint64_t total = list_first(state, listed, LISTS_INSPECTED);
    if (total != count) {
        return misdeal_refuse(reason, "moves.count should be %llu but is %llu",
                              (unsigned long long)count, (unsigned long long)total);
    }
    for (uint32_t index = 0; index < LISTS_INSPECTED && index < total; index++) {
        const zone *cards = &listed[index].cards;
        const bool allowed = listed[index].verb == due->verb && zone_size(cards) >= least &&
                             zone_size(cards) <= most && zone_excess(cards, &due->pool) == NO_CARD;
        if (!allowed || (index > 0 && !comes_before(&listed[index - 1].cards, cards))) {
            misdeal_text_format(reason, "moves.%u is %s: ", index + 1,
                                allowed ? "repeated or out of order" : "no answer by the rules");
            format_move(&listed[index], reason);
            return false;
        }
    }
    return true;
}

bool offers_answers(const game_state *state, const due_question *due, misdeal_text *reason) {
    if (verb_argument(due->verb) == TAKES_LIST) {
        return offers_lists(state, due, reason);
    }
    menu answers;
    answers.count = 0;
    if (verb_argument(due->verb) == TAKES_YES_OR_NO) {
        add_entry(&answers, due->verb, WORD_YES, NO_CARD);
        add_entry(&answers, due->verb, WORD_NO, NO_CARD);
    } else {
        add_cards(&answers, due->verb, due->names);
        if (due->or_none || due->names == 0) {
            add_entry(&answers, due->verb, NO_WORD, NO_CARD);
        }
    }
    return offers_menu(state, &answers, reason);
}
