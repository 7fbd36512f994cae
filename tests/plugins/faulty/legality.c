/* Variants whose `list` and `validate` disagree: `listed-is-valid` and `valid-is-listed`. */
#include "faulty.h"

static void list_draw_at_full_hand(const void *state, misdeal_page *page) {
    toy_list(state, page);
    if (faulty_hand_is_full(state)) {
        misdeal_offer(page, &(toy_move){.verb = TOY_DRAW}, sizeof(toy_move));
    }
}

FAULTY(lists_refused_move, .list = list_draw_at_full_hand);

/* Stops counting at the end of the page. */
static void list_short_count(const void *state, misdeal_page *page) {
    toy_list(state, page);
    if (faulty_hand_is_full(state) && page->capacity == 0) {
        page->total = 0;
    }
}

FAULTY(miscounts_page, .list = list_short_count);

static void list_from_the_start(const void *state, misdeal_page *page) {
    if (faulty_hand_is_full(state)) {
        page->first = 0;
    }
    toy_list(state, page);
}

FAULTY(ignores_page_start, .list = list_from_the_start);

static void list_without_pairs(const void *state, misdeal_page *page) {
    const faulty_list list = faulty_real_list(state);
    for (const toy_move *move = list.moves; move < list.moves + list.count; move++) {
        bool has_pair = false;
        for (int card = 1; card < TOY_CARD_END; card++) {
            has_pair |= move->cards[card] > 1;
        }
        if (!has_pair) {
            misdeal_offer(page, move, sizeof *move);
        }
    }
}

FAULTY(omits_pairs, .list = list_without_pairs);

/* Asks whether each card of a swap is held, and not how often. */
static bool validate_ignoring_copies(const void *state, misdeal_seat seat, const void *move,
                                     misdeal_text *reason) {
    toy_move single = *(const toy_move *)move;
    for (int card = 1; card < TOY_CARD_END; card++) {
        single.cards[card] = single.cards[card] > 0;
    }
    return toy_validate(state, seat, &single, reason);
}

FAULTY(accepts_card_twice, .validate = validate_ignoring_copies);

static bool validate_any_pass(const void *state, misdeal_seat seat, const void *move,
                              misdeal_text *reason) {
    return (faulty_is(move, TOY_PASS) && ((const toy_state *)state)->turns_left > 0) ||
           toy_validate(state, seat, move, reason);
}

FAULTY(accepts_other_seat, .validate = validate_any_pass);

static bool validate_curtly(const void *state, misdeal_seat seat, const void *move,
                            misdeal_text *reason) {
    return toy_validate(state, seat, move, faulty_is(move, TOY_PLAY) ? NULL : reason);
}

FAULTY(refuses_without_reason, .validate = validate_curtly);

/* No fault: a wrapped engine may well copy its reasons without the helpers of text.h. */
static bool validate_copying(const void *state, misdeal_seat seat, const void *move,
                             misdeal_text *reason) {
    const bool valid = toy_validate(state, seat, move, NULL);
    if (!valid && reason != NULL) {
        snprintf(reason->bytes, reason->capacity, "the rules forbid p%d that", seat);
        reason->length = strlen(reason->bytes);
    }
    return valid;
}

FAULTY(copies_its_reasons, .validate = validate_copying);
