/* Holding the legal moves against what the rules offer: which moves, and in what order.
 * lists.c does so for the answers that take a list of cards. */
#include "promises.h"

enum {
    MENU_MAX = 2 * CARD_END, /* every Treasure and every pile, `all` and `end_phase` */
    MENU_PARTS_MAX = 4       /* one for each of those */
};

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

/* Names the first place at which `listed` is not the menu, and returns false. Unless a card is
 * blamed already, the verb is: the last move had no hand in what is listed. */
static bool explain_menu(const game_move *listed, menu due, misdeal_breach *breach) {
    misdeal_text *reason = breach->reason;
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

    const game_move *got = &listed[index];
    const card_set cards = CARD_SET(wanted.card) |
                           (got->verb != NO_VERB && got->card < CARD_END ? CARD_SET(got->card) : 0);
    /* `end_phase` comes last, so it only shows that another move is missing or too many. */
    const bool is_extra = wanted.verb == NO_VERB || wanted.verb == VERB_END_PHASE;
    const verb_id verb = is_extra && got->verb != NO_VERB ? got->verb : wanted.verb;
    const bool is_pile = verb == VERB_BUY || verb == VERB_GAIN_CARD;
    if (!blames_definition(is_pile ? cards : 0, PART_COST, breach) &&
        !blames_definition(cards, PART_TYPES, breach) && breach->card == NO_CARD &&
        verb < VERB_END) {
        breach->subject = verb_name(verb);
    }
    return false;
}

static bool offers_menu(const game_state *state, const menu *due, misdeal_breach *breach) {
    game_move listed[MENU_MAX + 2]; /* with one move too many, and the end */
    const uint64_t total = list_from(state, 0, listed, MENU_MAX + 1);
    game_move *end = &listed[total <= MENU_MAX ? total : MENU_MAX + 1];
    end->verb = NO_VERB;
    return after_menu(listed, due) == end || explain_menu(listed, *due, breach);
}

bool offers_turn_moves(const game_state *state, misdeal_breach *breach) {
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
    return offers_menu(state, &due, breach);
}

bool offers_answers(const game_state *state, const due_question *due, misdeal_breach *breach) {
    if (verb_argument(due->verb) == TAKES_LIST) {
        return offers_lists(state, due, breach->reason);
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
    return offers_menu(state, &answers, breach);
}
