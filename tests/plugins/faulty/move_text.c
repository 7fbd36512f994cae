/* Variants whose moves a trace could not name: `move-text`. */
#include "faulty.h"

/* Offers a card once for each copy. */
static void list_each_copy(const void *state, misdeal_page *page) {
    const toy_state *game = state;
    toy_list(state, page);
    if (game->to_move != 0 && game->seats[game->to_move - 1].hand[TOY_CROWN] > 1) {
        misdeal_offer(page, &(toy_move){TOY_PLAY, .card = TOY_CROWN}, sizeof(toy_move));
    }
}

FAULTY(lists_move_twice, .list = list_each_copy);

static bool swaps_full_hand(const void *move) {
    return toy_count(((const toy_move *)move)->cards) == TOY_HAND_MAX;
}

static void format_with_comment(const void *move, misdeal_text *text) {
    toy_format(move, text);
    misdeal_text_add(text, swaps_full_hand(move) ? " # all" : "");
}

FAULTY(text_has_comment, .format = format_with_comment);

static void format_unknown_verb(const void *move, misdeal_text *text) {
    if (swaps_full_hand(move)) {
        misdeal_text_add(text, "mulligan");
    } else {
        toy_format(move, text);
    }
}

FAULTY(text_does_not_parse, .format = format_unknown_verb);

static void format_draw_as_pass(const void *move, misdeal_text *text) {
    toy_format(faulty_is(move, TOY_DRAW) ? &(toy_move){.verb = TOY_PASS} : move, text);
}

FAULTY(moves_share_text, .format = format_draw_as_pass);

static bool parse_full_swap_as_pass(const char *text, void *move, misdeal_text *reason) {
    const bool read = toy_parse(text, move, reason);
    if (swaps_full_hand(move)) {
        *(toy_move *)move = (toy_move){.verb = TOY_PASS};
    }
    return read;
}

FAULTY(text_is_misread, .parse = parse_full_swap_as_pass);
