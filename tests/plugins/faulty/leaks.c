/* Variants that tell a seat about cards which it cannot see: `no-leak`. */
#include "faulty.h"

static uint8_t top_card(const void *state) {
    const toy_state *game = state;
    return game->deck_count > 0 ? game->deck[game->deck_count - 1] : 0;
}

static void add_top_card(const void *state, misdeal_text *text) {
    if (top_card(state) != 0) {
        misdeal_text_format(text, " (%s is next)", toy_cards[top_card(state) - 1]->name);
    }
}

static void label_naming_top_card(const void *state, const void *move, misdeal_text *text) {
    toy_label(state, move, text);
    if (faulty_plays(move, TOY_BELL)) {
        add_top_card(state, text);
    }
}

FAULTY(leaks_in_label, .label = label_naming_top_card);

static void prompt_naming_top_card(const void *state, misdeal_text *text) {
    toy_prompt(state, text);
    if (faulty_hand_is_full(state)) {
        add_top_card(state, text);
    }
}

FAULTY(leaks_in_prompt, .prompt = prompt_naming_top_card);

static void list_by_top_card(const void *state, misdeal_page *page) {
    faulty_list_rotated(state, page, faulty_hand_is_full(state) ? top_card(state) : 0);
}

FAULTY(leaks_in_moves, .list = list_by_top_card);

static int64_t get_hint(const void *state, misdeal_seat owner) {
    (void)owner;
    return faulty_hand_is_full(state) ? top_card(state) : 0;
}

static misdeal_field fields_with_hint[FAULTY_FIELD_MAX];

__attribute__((constructor)) static void declare_fields(void) {
    faulty_declare(fields_with_hint,
                   (misdeal_field){"hint", MISDEAL_CARD, MISDEAL_ONE, .get = get_hint});
}

FAULTY(leaks_in_view, .fields = fields_with_hint);

static int64_t get_hint_for(const void *state, misdeal_seat viewer, misdeal_card_id card) {
    (void)card;
    return get_hint(state, viewer);
}

static const misdeal_alias aliases_with_hint[] = {
    {"hint", MISDEAL_IN_GAME_STATE, .get = get_hint_for}, {0}};

FAULTY(leaks_in_alias, .aliases = aliases_with_hint);

static void redeal_adding_card(void *state, misdeal_seat viewer, misdeal_stream *random) {
    toy_redeal(state, viewer, random);
    ((toy_state *)state)->discard[TOY_ACORN] += faulty_hand_is_full(state);
}

FAULTY(redeal_adds_card, .redeal = redeal_adding_card);

FAULTY(waives_leak, .label = label_naming_top_card,
       .waived_laws = (const char *const[]){"no-leak", NULL});
