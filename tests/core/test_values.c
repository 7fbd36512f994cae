/* Paths, values, views and comparisons. */
#include "sample.h"

static void paths_have_one_spelling(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {" P2.Hand ", "p2.hand"},
        {"p3.deck.COUNT", "p3.deck.count"},
        {"supply.Throne Room", "supply.throne_room"},
        {"stack.limit", "stack.limit"},
        {"stack.count", "stack.count"},
        {"stack.7_of_hearts#1.target", "stack.7_of_hearts.target"},
        {"stack.Copper#2.modes.count", "stack.copper#2.modes.count"},
        {"moves.count", "moves.count"},
        {"Moves.12", "moves.12"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const misdeal_path path = path_of(cases[index][0]);
        misdeal_text *text = fresh_text();
        misdeal_path_format(sample, &path, text);
        assert_string_equal(text->bytes, cases[index][1]);
    }
}

static void bad_paths_name_the_nearest(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {{"p2.hnd", "did you mean 'p2.hand'?"},
                                           {"pN.hand", "did you mean 'p1.hand'?"},
                                           {"p1.hand.cont", "did you mean 'p1.hand.count'?"},
                                           {"suply.copper", "did you mean 'supply.copper'?"},
                                           {"supply.throneroom", "did you mean 'throne_room'?"},
                                           {"stack.copper.targt", "did you mean 'target'?"},
                                           {"stack.copper#0.target", "the rank"},
                                           {"stack.copper", "the member is missing"},
                                           {"supply", "needs a card"},
                                           {"p4.hand", "no seat p4"},
                                           {"turn.count", "only a list has a count"},
                                           {"moves.0", "from 1"},
                                           {"", "the path is missing"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        misdeal_text *error = fresh_text();
        assert_false(misdeal_path_parse(sample, cases[index][0], &(misdeal_path){0}, error));
        assert_contains(error->bytes, cases[index][1]);
    }
}

static void values_are_read_as_typed_and_written_one_way(void **unused) {
    (void)unused;
    static const char *const cases[][3] = {
        {"p1.hand", "2 x Copper, 1 X Estate", "2 Copper, Estate"},
        {"p1.hand", "throne room; ?, 2x COPPER ,estate, ?", "2 Copper, Estate, Throne Room, 2 ?"},
        {"p1.hand", "Emrakul, the Aeons Torn, Emrakul", "2 Emrakul"},
        {"p1.hand", "7 of hearts, 2 7 of Hearts", "3 7 of Hearts"},
        {"p1.hand", "NONE", "none"},
        {"p1.deck", "Estate, Copper, Copper, Estate", "Estate, 2 Copper, Estate"},
        {"p1.deck", "1 none", "1 none"},
        {"numbers", "3 5, -1", "5, 5, 5, -1"},
        {"numbers", "0", "0"},
        {"pool", "w, 15 b, u", "15 B, U, W"},
        {"winners", "p2, P1", "p1, p2"},
        {"over", "none", "no"},
        {"turn", "none", "none"},
        {"wide", "18446744073709551615", "18446744073709551615"},
        {"stack.copper.target", "island#2", "Island#2"},
        {"p1.hand", "2 Coper", "unknown card 'Coper'; did you mean 'Copper'?"},
        {"p1.hand", "Copper,", "the card is missing"},
        {"p1.hand", "Copper Estate", "unexpected 'Estate'"},
        {"p1.hand", "1000 Copper, 99999999999 Estate", "too many items: the limit is 1024"},
        {"phase", "actoin", "unknown value 'actoin'; did you mean 'action'?"},
        {"over", "1", "expected yes or no, not '1'"},
        {"turn", "1, 2", "unexpected ', 2'"},
        {"turn", " ", "the value is missing; an empty one is written `none`"},
        {"wide", "-1", "the number -1 is out of range"},
        {"wide", "9223372036854775808", "the number 9223372036854775808 is out of range"},
        {"wide", "18446744073709551616", "the number 18446744073709551616 is out of range"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const misdeal_path path = path_of(cases[index][0]);
        misdeal_value value;
        misdeal_text *text = fresh_text();
        if (misdeal_value_parse(sample, &path, cases[index][1], &value, text)) {
            misdeal_value_format(sample, &path, &value, text);
        }
        assert_string_equal(text->bytes, cases[index][2]);
    }
}

static void each_seat_has_its_view(void **unused) {
    (void)unused;
    sample_state state = state_of("to_move=p1|p1.hand=Estate, Copper|p1.deck=Copper, Estate|wide=7|"
                                  "stack=Estate, Copper, Copper|stack.copper.face_down=yes|"
                                  "stack.copper.target=Island#1|stack.copper#2.target=Island#2");
    state.seats[2].hand[COPPER] = 1;
    assert_int_equal(state.seats[0].deck[0], ESTATE);
    static const char *const cases[][4] = {
        /* the path, and then as the judge, p1 and p2 see it */
        {"p1.hand", "Copper, Estate", "Copper, Estate", "2 ?"},
        {"p1.hand.count", "2", "2", "2"},
        {"p1.deck", "Copper, Estate", "2 ?", "2 ?"},
        {"p3.hand", "none", "none", "none"},
        {"wide", "7", "?", "?"},
        {"moves.count", "3", "3", "?"},
        {"supply.copper", "0", "0", "0"},
        {"supply.estate", "none", "none", "none"},
        {"stack.limit", "none", "none", "none"},
        {"stack", "Estate, 2 Copper", "Estate, 2 Copper", "Estate, Copper, ?"},
        {"stack.copper.target", "Island#1", "Island#1", "Island#2"},
        {"stack.copper#2.target", "Island#2", "Island#2", "?"},
        {"stack.emrakul.note", "none", "none", "?"},
        {"stack.emrakul.modes.count", "0", "0", "?"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        for (misdeal_seat viewer = MISDEAL_JUDGE; viewer <= 2; viewer++) {
            assert_string_equal(read_as(&state, cases[index][0], viewer), cases[index][1 + viewer]);
        }
    }
}

static void comparisons_hold_fail_or_mean_nothing(void **unused) {
    (void)unused;
    static const struct {
        const char *path, *actual, *wanted;
        const char *truths; /* of = != < <= > >= has lacks: yes, no or meaningless */
    } cases[] = {{"turn", "1", "2", "nyyynn--"},
                 {"turn", "2", "2", "ynnyny--"},
                 {"turn", "none", "0", "nynnnn--"},
                 {"turn", "?", "2", "n-------"},
                 {"turn", "?", "?", "yn------"},
                 {"turn", "2", "?", "ny------"},
                 {"wide", "18446744073709551615", "1", "nynnyy--"},
                 {"phase", "buy", "action", "ny------"},
                 {"p1.hand", "2 Copper, Estate", "2 Copper", "ny----yn"},
                 {"p1.hand", "Copper, Estate", "2 Copper", "ny----nn"},
                 {"p1.hand", "Copper", "Estate", "ny----ny"},
                 {"p1.hand", "Copper", "none", "ny------"},
                 {"p1.hand", "2 ?", "2 ?", "yn----yn"},
                 {"p1.hand", "Copper, ?", "Copper, Estate", "n-----nn"},
                 {"p1.hand", "Copper, ?", "2 Estate", "ny----n-"},
                 {"p1.deck", "Copper, Estate", "Estate, Copper", "ny----yn"},
                 {"p1.deck", "?, Estate", "Copper, Estate", "n-----nn"},
                 {"trick", "Copper, Estate", "Estate, Copper", "yn----yn"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const misdeal_path path = path_of(cases[index].path);
        misdeal_value actual;
        misdeal_value wanted;
        assert_true(misdeal_value_parse(sample, &path, cases[index].actual, &actual, NULL));
        assert_true(misdeal_value_parse(sample, &path, cases[index].wanted, &wanted, NULL));
        char truths[MISDEAL_LACKS + 2] = "";
        for (misdeal_comparison comparison = 0; comparison <= MISDEAL_LACKS; comparison++) {
            misdeal_text *error = fresh_text();
            truths[comparison] =
                "ny-"[misdeal_value_compare(&path, &actual, comparison, &wanted, error)];
            assert_int_equal(error->length > 0, truths[comparison] == '-');
        }
        assert_string_equal(truths, cases[index].truths);
    }
}

static bool write_value(const misdeal_path *path, void *state) {
    misdeal_value value;
    misdeal_value_read(sample, state, path, 2, &value);
    assert_true(value.count <= MISDEAL_LIST_MAX);
    misdeal_value_format(sample, path, &value, fresh_text());
    return true;
}

static void corrupt_states_are_safe_to_read(void **unused) {
    (void)unused;
    sample_state state;
    memset(&state, UINT8_MAX, sizeof state);
    assert_string_equal(read_as(&state, "p1.hand.count", 0), "1024");
    assert_string_equal(read_as(&state, "p3.deck", 0), "6 (invalid 65535)");
    assert_string_equal(read_as(&state, "phase", 0), "(invalid 255)");
    assert_int_equal(misdeal_to_move(sample, &state), 0);
    assert_int_equal(misdeal_seat_count(sample, &state), SAMPLE_SEATS);
    misdeal_stream random = misdeal_stream_open(1, "corrupt");
    for (int round = 0; round < 200; round++) {
        for (size_t index = 0; index < sizeof state; index++) {
            ((unsigned char *)&state)[index] = (unsigned char)misdeal_random(&random);
        }
        assert_true(misdeal_path_each(sample, &state, write_value, &state));
    }
}

/* Strings pieces of paths and values together. What is accepted must read back the same. */
static void jumbled_text_is_refused_or_read_back(void **unused) {
    (void)unused;
    static const char *const pieces[] = {"p1",   ".", "stack", "copper", "#",    "2", " ",
                                         "none", ",", "?",     "count",  "deck", "-", "\xff"};
    const misdeal_path deck = path_of("p1.deck");
    misdeal_stream random = misdeal_stream_open(1, "jumble");
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        char bytes[64];
        misdeal_text typed = MISDEAL_TEXT(bytes);
        for (uint64_t left = misdeal_random_below(&random, 6); left > 0; left--) {
            misdeal_text_add(&typed, pieces[misdeal_random_below(&random, COUNT_OF(pieces))]);
        }
        misdeal_path path;
        misdeal_text *text = fresh_text();
        if (round % 8 == 0 && misdeal_path_parse(sample, bytes, &path, NULL)) {
            misdeal_path_format(sample, &path, text);
            const misdeal_path again = path_of(text->bytes);
            assert_true(misdeal_path_equal(&path, &again));
        }
        misdeal_value values[2];
        if (misdeal_value_parse(sample, &deck, bytes, &values[0], NULL)) {
            misdeal_value_format(sample, &deck, &values[0], fresh_text());
            assert_true(misdeal_value_parse(sample, &deck, text->bytes, &values[1], NULL));
            assert_true(misdeal_value_identical(&values[0], &values[1]));
            accepted++;
        }
    }
    assert_true(accepted > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_have_one_spelling),
        cmocka_unit_test(bad_paths_name_the_nearest),
        cmocka_unit_test(values_are_read_as_typed_and_written_one_way),
        cmocka_unit_test(each_seat_has_its_view),
        cmocka_unit_test(comparisons_hold_fail_or_mean_nothing),
        cmocka_unit_test(corrupt_states_are_safe_to_read),
        cmocka_unit_test(jumbled_text_is_refused_or_read_back)};
    return cmocka_run_group_tests(tests, sample_load, sample_unload);
}
