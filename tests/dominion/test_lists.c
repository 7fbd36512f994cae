/* Long lists of answers are counted and paged without being built. */
#include "fixture.h"

#include <stdlib.h>

#define TWENTY_ACTIONS                                                                             \
    "Adventurer, Artisan, Bandit, Bureaucrat, Chancellor, Chapel, Council Room, Feast, Festival, " \
    "Harbinger, Laboratory, Library, Market, Merchant, Militia, Mine, Moat, Moneylender, "         \
    "Poacher, Remodel"
#define THIRTY_NAMES                                                                               \
    TWENTY_ACTIONS ", Sentry, Smithy, Spy, Thief, Throne Room, Vassal, Village, Witch, "           \
                   "Woodcutter, Workshop"

static const char *const kingdom = "Cellar, " THIRTY_NAMES;

static position cellar_on(const char *hand) {
    char cards[4096];
    snprintf(cards, sizeof cards, "Cellar, %s", hand);
    position game = set_up(kingdom, LINES({"p1.hand", cards}));
    play(&game, "play_action Cellar", NULL);
    return game;
}

static size_t count_cards(const char *move) {
    size_t commas = 0;
    for (const char *letter = move; *letter != '\0'; letter++) {
        commas += *letter == ',';
    }
    return strstr(move, " none") != NULL ? 0 : commas + 1;
}

/* The numbering, by the texts alone: longer lists first, then alphabetically. */
static int compare_answers(const void *left, const void *right) {
    const size_t left_count = count_cards(left);
    const size_t right_count = count_cards(right);
    if (left_count != right_count) {
        return left_count > right_count ? -1 : 1;
    }
    return strcmp(left, right);
}

static void assert_page_in_order(const position *game, uint64_t first, uint32_t count) {
    const size_t size = dominion->game.move_size;
    unsigned char *page = test_malloc(count * size);
    assert_true(misdeal_call_list(dominion, game, first, page, count) >= first + count);
    for (uint32_t slot = 0; slot < count; slot++) {
        const unsigned char *move = page + slot * size;
        assert_true(dominion->game.validate(game, 1, move, NULL));
        assert_memory_equal(move, move_at(game, first + slot).bytes, size);
        assert_true(slot == 0 ||
                    compare_answers(text_of(move - size).text, text_of(move).text) < 0);
    }
    test_free(page);
}

/* Building this list of 464 billion answers would outlast any test's time limit. */
static void cellar_pages_a_hand_of_forty(void **unused) {
    (void)unused;
    const position game =
        cellar_on(THIRTY_NAMES ", 2 Copper, 2 Silver, Gold, Estate, Duchy, Province, 2 Curse");
    const uint64_t total = (UINT64_C(1) << 34U) * 3 * 3 * 3;
    assert_int_equal(count_moves(&game), total);
    assert_page_in_order(&game, 0, 50);
    assert_page_in_order(&game, total / 2, 50);
    assert_page_in_order(&game, total - 50, 50);

    /* The whole hand, then one card fewer for each of its 37 names, then two fewer. */
    assert_int_equal(count_cards(text_of(move_at(&game, 0).bytes).text), 40);
    assert_null(strstr(text_of(move_at(&game, 1).bytes).text, "Workshop"));
    assert_int_equal(count_cards(text_of(move_at(&game, 37).bytes).text), 39);
    assert_int_equal(count_cards(text_of(move_at(&game, 38).bytes).text), 38);
    assert_string_equal(text_of(move_at(&game, total - 2).bytes).text,
                        "discard_for_cellar Workshop");
    assert_string_equal(text_of(move_at(&game, total - 1).bytes).text, "discard_for_cellar none");
}

static void a_count_beyond_63_bits_is_cut(void **unused) {
    (void)unused;
    const position start =
        set_up(kingdom, LINES({"p1.hand", "Cellar, " THIRTY_NAMES "," THIRTY_NAMES "," THIRTY_NAMES
                                          "," THIRTY_NAMES}));
    position game = start;
    play(&game, "play_action Cellar", NULL);
    assert_int_equal(count_moves(&game), MISDEAL_MOVE_COUNT_MAX); /* of 5 to the 30th */
    const misdeal_move cellar = move_of("play_action Cellar");
    assert_string_equal(broken_promise(&start, &cellar, &game, NULL).text, "");
    assert_page_in_order(&game, 0, 5);
    assert_page_in_order(&game, MISDEAL_MOVE_COUNT_MAX - 5, 5);
}

/* The middle of this list needs the largest table of counts that a game has room for. */
static void the_largest_hand_has_a_middle(void **unused) {
    (void)unused;
    position game =
        set_up("Cellar", LINES({"p1.hand", "Cellar, 190 Copper, 190 Silver, 190 Gold"}));
    play(&game, "play_action Cellar", NULL);
    assert_int_equal(count_moves(&game), 191 * 191 * 191);
    assert_memory_equal(move_at(&game, 191 * 191 * 191 / 2).bytes,
                        move_of("discard_for_cellar 95 Copper, 95 Gold, 95 Silver").bytes,
                        dominion->game.move_size);
}

enum { NAME_COUNT = 5, COPIES_BOUND = 4, PICKS_MAX = 1024 /* COPIES_BOUND to the NAME_COUNT */ };

/* Writes the list that has `picks`, read as digits, copies of each name. */
static phrase spell_picks(const char *verb, uint32_t picks) {
    static const char *const names[NAME_COUNT] = {"Copper", "Curse", "Duchy", "Estate", "Gold"};
    phrase list;
    misdeal_text text = MISDEAL_TEXT(list.text);
    misdeal_text_format(&text, "%s%s", verb, picks == 0 ? " none" : "");
    const char *separator = " ";
    for (uint32_t name = 0; name < NAME_COUNT; name++, picks /= COPIES_BOUND) {
        for (uint32_t copy = 0; copy < picks % COPIES_BOUND; copy++, separator = ", ") {
            misdeal_text_format(&text, "%s%s", separator, names[name]);
        }
    }
    return list;
}

/* The naive model: try every list there is, keep what `validate` accepts, and sort that. */
static void assert_lists_all_valid(const position *game, const char *verb) {
    static phrase valid[PICKS_MAX];
    size_t count = 0;
    for (uint32_t picks = 0; picks < PICKS_MAX; picks++) {
        valid[count] = spell_picks(verb, picks);
        count += dominion->game.validate(game, misdeal_to_move(dominion, game),
                                         move_of(valid[count].text).bytes, NULL);
    }
    qsort(valid, count, sizeof valid[0], compare_answers);
    assert_int_equal(count_moves(game), count);
    for (size_t index = 0; index < count; index++) {
        assert_string_equal(text_of(move_at(game, index).bytes).text, valid[index].text);
    }
}

static void lists_agree_with_a_naive_model(void **unused) {
    (void)unused;
    misdeal_stream random = misdeal_stream_open(1, "hands");
    for (uint32_t round = 0; round < 8; round++) {
        const uint32_t picks = 1 + (uint32_t)misdeal_random_below(&random, PICKS_MAX - 1);
        position game = cellar_on(spell_picks("", picks).text);
        assert_lists_all_valid(&game, "discard_for_cellar");

        game = set_up(kingdom, LINES({"p1.hand", spell_picks("Chapel,", picks).text}));
        play(&game, "play_action Chapel", NULL);
        assert_lists_all_valid(&game, "trash_cards");

        game = set_up(kingdom,
                      LINES({"p1.hand", "Militia"}, {"p2.hand", spell_picks("", picks | 7U).text}));
        play(&game, "play_action Militia", NULL);
        assert_lists_all_valid(&game, "discard_to_hand_size");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(cellar_pages_a_hand_of_forty),
                                       cmocka_unit_test(a_count_beyond_63_bits_is_cut),
                                       cmocka_unit_test(the_largest_hand_has_a_middle),
                                       cmocka_unit_test(lists_agree_with_a_naive_model)};
    return cmocka_run_group_tests(tests, load_dominion, unload_dominion);
}
