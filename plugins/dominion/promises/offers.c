/* Holding the list of moves against what the rules offer: which moves, and in what order. */
#include "promises.h"

#include <inttypes.h>

enum {
    MENU_MAX = 2 * CARD_END, /* every Treasure and every pile, `all` and `end_phase` */
    MENU_PARTS_MAX = 4,      /* one for each of those */
    LISTS_INSPECTED = 6,     /* lists are all counted, but only two runs of so many are looked at */
    LABEL_MAX = 512
};

static uint64_t list_from(const game_state *state, uint64_t first, game_move *moves,
                          uint32_t capacity) {
    misdeal_page page = {.first = first, .capacity = capacity, .moves = moves};
    misdeal_game_table.list(state, &page);
    return page.total;
}

/* ---- Moves that take no list ---- */

/* A run of moves that differ only in their card. */
typedef struct menu_part {
    verb_id verb;
    uint8_t word;
    card_set names; /* NO_CARD alone, for a move without a card */
} menu_part;

/* The moves that are due. */
typedef struct menu {
    uint32_t count;
    menu_part parts[MENU_PARTS_MAX];
} menu;

static void add_cards(menu *due, verb_id verb, card_set names) {
    due->parts[due->count++] = (menu_part){verb, NO_WORD, names};
}

static void add_move(menu *due, verb_id verb, uint8_t word) {
    due->parts[due->count++] = (menu_part){verb, word, CARD_SET(NO_CARD)};
}

/* Returns a number that rises along a part. Cards come alphabetically; piles dearer first. */
static int32_t rank_in(const menu_part *part, card_id card) {
    const bool is_pile =
        (part->verb == VERB_BUY || part->verb == VERB_GAIN_CARD) && card != NO_CARD;
    return is_pile ? card - promise_of(card)->cost * CARD_END : card;
}

static bool is_one_of(const game_move *move, const menu_part *part) {
    return move->verb == part->verb && move->word == part->word && move->card < CARD_END &&
           (part->names & CARD_SET(move->card)) != 0;
}

/* Returns what follows the menu in `listed`, which ends with NO_VERB, or null if it does not start
 * with the menu. Nothing needs sorting: each part's moves must all come, and their ranks rise. */
static const game_move *after_menu(const game_move *listed, const menu *due) {
    for (uint32_t index = 0; index < due->count; index++) {
        int32_t last_rank = INT32_MIN;
        for (menu_part rest = due->parts[index]; rest.names != 0; listed++) {
            if (!is_one_of(listed, &rest) || rank_in(&rest, listed->card) < last_rank) {
                return NULL;
            }
            last_rank = rank_in(&rest, listed->card);
            rest.names ^= CARD_SET(listed->card);
        }
    }
    return listed;
}

/* Removes the first move of a menu and returns it. Its verb is NO_VERB if none is left. */
static game_move take_first(menu *due) {
    for (menu_part *part = due->parts; part < due->parts + due->count; part++) {
        if (part->names == 0) {
            continue;
        }
        card_id first = first_card(part->names);
        for (card_set others = part->names; others != 0;) {
            const card_id card = next_card(&others);
            first = rank_in(part, card) < rank_in(part, first) ? card : first;
        }
        part->names ^= CARD_SET(first);
        return (game_move){part->verb, part->word, .card = first};
    }
    return (game_move){.verb = NO_VERB};
}

static void write_entry(const game_move *move, misdeal_text *text) {
    if (move->verb == NO_VERB) {
        misdeal_text_add(text, "absent");
    } else {
        format_move(move, text);
    }
}

/* Names the first place at which `listed` is not the menu, and returns false. */
static bool explain_menu(const game_move *listed, menu due, misdeal_text *reason) {
    uint32_t index = 0;
    game_move wanted = take_first(&due);
    while (wanted.verb != NO_VERB && listed[index].verb == wanted.verb &&
           listed[index].word == wanted.word && listed[index].card == wanted.card) {
        wanted = take_first(&due);
        index++;
    }
    misdeal_text_format(reason, "moves.%u should be ", index + 1);
    write_entry(&wanted, reason);
    misdeal_text_add(reason, " but is ");
    write_entry(&listed[index], reason);
    return false;
}

static bool offers_menu(const game_state *state, const menu *due, misdeal_text *reason) {
    game_move listed[MENU_MAX + 2]; /* with one move too many, and the end */
    const uint64_t total = list_from(state, 0, listed, MENU_MAX + 1);
    game_move *end = &listed[total <= MENU_MAX ? total : MENU_MAX + 1];
    end->verb = NO_VERB;
    return after_menu(listed, due) == end || explain_menu(listed, *due, reason);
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
            add_move(&due, VERB_PLAY_TREASURE, WORD_ALL);
        }
        add_cards(&due, VERB_PLAY_TREASURE, treasures);
    }
    if (state->phase == PHASE_BUY && state->buys >= 1) {
        add_cards(&due, VERB_BUY, piles_within(state, state->coins));
    }
    if (state->phase != PHASE_OVER) {
        add_move(&due, VERB_END_PHASE, NO_WORD);
    }
    return offers_menu(state, &due, reason);
}

/* ---- Lists ---- */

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

/* The lists that the rules admit. */
typedef struct due_lists {
    const due_question *question;
    uint32_t least;
    uint32_t most;
    uint64_t count;
} due_lists;

static bool offers_run(const game_state *state, const due_lists *due, uint64_t first,
                       misdeal_text *reason) {
    game_move listed[LISTS_INSPECTED];
    const uint64_t total = list_from(state, first, listed, LISTS_INSPECTED);
    if (total != due->count) {
        return misdeal_refuse(reason, "moves.count should be %" PRIu64 " but is %" PRIu64,
                              due->count, total);
    }
    for (uint32_t index = 0; index < LISTS_INSPECTED && index < total - first; index++) {
        const zone *cards = &listed[index].cards;
        const bool allowed = listed[index].verb == due->question->verb &&
                             zone_size(cards) >= due->least && zone_size(cards) <= due->most &&
                             zone_excess(cards, &due->question->pool) == NO_CARD;
        if (!allowed || (index > 0 && !comes_before(&listed[index - 1].cards, cards))) {
            misdeal_text_format(reason, "moves.%" PRIu64 " is %s: ", first + index + 1,
                                allowed ? "repeated or out of order" : "no answer by the rules");
            format_move(&listed[index], reason);
            return false;
        }
    }
    return true;
}

/* A list of the right length, whose every entry is allowed and follows the one before, is the right
 * list. The second run starts wherever the position says, so that fuzzing gets to see it all. */
static bool offers_lists(const game_state *state, const due_question *asked, misdeal_text *reason) {
    const uint32_t size = zone_size(&asked->pool);
    due_lists due = {asked, .least = asked->least < size ? asked->least : size,
                     .most = asked->most < size ? asked->most : size};
    due.count = count_lists(&asked->pool, due.least, due.most);
    if (!offers_run(state, &due, 0, reason)) {
        return false;
    }
    if (due.count <= LISTS_INSPECTED) {
        return true;
    }
    const uint64_t lot = misdeal_mix(zone_names(&asked->pool) + due.count + (uint64_t)state->turn);
    return offers_run(state, &due, 1 + lot % (due.count - LISTS_INSPECTED), reason);
}

bool offers_answers(const game_state *state, const due_question *due, misdeal_text *reason) {
    if (verb_argument(due->verb) == TAKES_LIST) {
        return offers_lists(state, due, reason);
    }
    menu answers;
    answers.count = 0;
    if (verb_argument(due->verb) == TAKES_YES_OR_NO) {
        add_move(&answers, due->verb, WORD_YES);
        add_move(&answers, due->verb, WORD_NO);
    } else {
        add_cards(&answers, due->verb, due->names);
        if (due->or_none || due->names == 0) {
            add_move(&answers, due->verb, NO_WORD);
        }
    }
    return offers_menu(state, &answers, reason);
}

/* ---- Labels ---- */

/* Returns whether the label of `move`, which it writes, names the cards that are at stake. */
static bool label_names_cards(const game_state *state, const game_move *move, misdeal_text *label,
                              misdeal_text *reason) {
    misdeal_game_table.label(state, move, label);
    card_set names =
        zone_names(&move->cards) | CARD_SET(move->card) | CARD_SET(state->pending.subject);
    for (names &= ~CARD_SET(NO_CARD); names != 0 && !label->truncated;) {
        const char *name = card_name(next_card(&names));
        if (strstr(label->bytes, name) == NULL) {
            return misdeal_refuse(reason, "the label '%s' should name %s", label->bytes, name);
        }
    }
    return label->length > 0 || misdeal_refuse(reason, "an answer has no label");
}

bool labels_tell_answers(const game_state *state, misdeal_text *reason) {
    game_move listed[2];
    char buffers[2][LABEL_MAX];
    misdeal_text labels[2] = {MISDEAL_TEXT(buffers[0]), MISDEAL_TEXT(buffers[1])};
    const uint64_t total = list_from(state, 0, listed, 2);
    for (uint32_t index = 0; index < 2 && index < total; index++) {
        if (!label_names_cards(state, &listed[index], &labels[index], reason)) {
            return false;
        }
    }
    return total < 2 || labels[0].truncated || strcmp(buffers[0], buffers[1]) != 0 ||
           misdeal_refuse(reason, "two answers have the label '%s'", buffers[0]);
}
