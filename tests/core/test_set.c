/* Setting positions up, describing them, and telling two apart. */
#include "sample.h"

static void typed_lines_replace_whole_fields(void **unused) {
    (void)unused;
    sample_state state;
    assert_string_equal(try_set(&state,
                                "double_turn=8|stack.copper.target=Island#3|stack=Copper|turn=9|"
                                "p1.deck=Emrakul|supply.copper=300",
                                false),
                        "");
    assert_int_equal(state.turn, 4); /* the derived field is later in the table */
    assert_int_equal(state.stack[0].target, 3);
    assert_int_equal(state.supply[COPPER], 300);
    assert_int_equal(state.seats[0].deck[1], 0);
    assert_string_equal(read_as(&state, "p1.deck", 0), "Emrakul");
    assert_string_equal(read_as(&state, "p1.hand", 0), "Copper");
}

static void exact_lines_leave_the_rest_empty(void **unused) {
    (void)unused;
    const sample_state state = state_of("phase=buy|pool=2 W");
    assert_string_equal(read_as(&state, "p1.hand", 0), "none");
    assert_string_equal(read_as(&state, "dealer", 0), "none");
    assert_string_equal(read_as(&state, "stack.limit", 0), "0");
    assert_int_equal(state.dealer, -1);
    assert_int_equal(state.pool[0], 2);
}

static void bad_lines_are_refused_by_index(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"over=no|trun=1", "1: unknown path 'trun'; did you mean 'turn'?"},
        {"turn=1|over=no|TURN=2", "2: cannot set turn: the path is given twice"},
        {"turn=100|over=no", "0: cannot set turn: 100 is out of range: it must be 1 to 99"},
        {"turn=none", "none is out of range"},
        {"cache=256", "256 is out of the range"},
        {"cache=-1", "-1 is out of the range"},
        {"p1.score=2147483648", "out of the range"},
        {"numbers=-32769", "out of the range"},
        {"supply.copper=65536", "out of the range"},
        {"p1.hand=256 Copper", "Copper has too many copies: its capacity is 255"},
        {"p1.hand=Copper, none", "none is out of the range"},
        {"p1.deck=7 Copper", "7 items are too many: its capacity is 6"},
        {"winners=p1, p1", "p1 is given twice"},
        {"p1.hand=?", "`?` stands for a hidden item"},
        {"p3.hand=Copper", "no seat p3 in this game of 2"},
        {"to_move=p3", "no seat p3 in this game of 2"},
        {"stack=Copper|stack.copper#2.note=1",
         "1: cannot set stack.copper#2.note: its list has no"},
        {"stack=Copper|stack.copper.target=Island#32768", "Island#32768 is out of the range"},
        {"double_turn=3", "it is odd"},
        {"p1.countdown=1", "worked out from other fields"},
        {"p1.hand.count=1", "worked out from other fields"},
        {"moves.count=1", "worked out from other fields"}};
    sample_state state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_contains(try_set(&state, cases[index][0], true), cases[index][1]);
    }
    assert_contains(try_set(&state, "phase=buy", false), "after an `exact` line");
    assert_contains(try_set(&state, "p1.deck=Copper, none", false), "not an item");
    assert_string_equal(try_set(&state, "numbers=-32768, 32767|cache=255", true), "");
}

static void a_description_rebuilds_any_state(void **unused) {
    (void)unused;
    misdeal_stream random = misdeal_stream_open(1, "describe");
    sample_state state = state_of("");
    sample_state copy = state;
    for (int round = 0; round < 3000; round++) {
        change_at_random(&state, &random);
        copy_by_text(&state, sample, &copy);
        assert_false(misdeal_first_difference(sample, &state, &copy, 0, &(misdeal_path){0}));
    }
}

static bool note_path(const misdeal_path *path, void *text) {
    misdeal_text_add(text, " ");
    misdeal_path_format(sample, path, text);
    misdeal_text_add(text, ";");
    return true;
}

static void assert_differences(const char *left_lines, const char *right_lines, misdeal_seat viewer,
                               const char *paths) {
    const sample_state left = state_of(left_lines);
    const sample_state right = state_of(right_lines);
    misdeal_text *text = fresh_text();
    misdeal_each_difference(sample, &left, &right, viewer, note_path, text);
    assert_string_equal(text->bytes, paths);
}

static void a_viewer_sees_only_its_differences(void **unused) {
    (void)unused;
    assert_differences("p1.hand=Copper", "p1.hand=Estate", 1, " p1.hand;");
    assert_differences("p1.hand=Copper", "p1.hand=Estate", 2, "");
    assert_differences("p1.hand=Copper", "p1.hand=2 Copper", 2, " p1.hand;");
    assert_differences("phase=buy", "supply.estate=1", 2, " supply.estate; stack.limit; phase;");
    const char *copper_down = "stack=Copper, Copper|stack.copper.face_down=yes";
    const char *estate_down = "stack=Copper, Estate|stack.estate.face_down=yes";
    assert_differences(copper_down, estate_down, 2, "");
    assert_differences("stack=Copper", "stack=Copper|stack.copper.face_down=yes", 1,
                       " stack.copper.face_down;");
}

typedef struct naive_walk {
    const sample_state *left, *right;
    const char *found;
    int count;
} naive_walk;

static bool check_path(const misdeal_path *path, void *context) {
    naive_walk *walk = context;
    misdeal_value values[2];
    misdeal_value_read(sample, walk->left, path, MISDEAL_JUDGE, &values[0]);
    misdeal_value_read(sample, walk->right, path, MISDEAL_JUDGE, &values[1]);
    char bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(bytes);
    note_path(path, &name);
    const char *first = strstr(walk->found, bytes);
    assert_int_equal(first == NULL, misdeal_value_identical(&values[0], &values[1]));
    assert_true(first == NULL || strstr(first + 1, bytes) == NULL);
    walk->count += first != NULL;
    return true;
}

static void differences_are_the_paths_that_read_differently(void **unused) {
    (void)unused;
    misdeal_stream random = misdeal_stream_open(1, "differences");
    sample_state left = state_of("");
    sample_state right = left;
    naive_walk walk = {&left, &right, NULL, 0};
    for (int round = 0; round < 2000; round++) {
        left = right;
        change_at_random(&right, &random);
        change_at_random(&right, &random);
        right.seat_count = (uint8_t)(2 + round / 50 % 2);
        misdeal_text *found = fresh_text();
        misdeal_each_difference(sample, &left, &right, MISDEAL_JUDGE, note_path, found);
        walk.found = found->bytes;
        misdeal_path_each(sample, &left, check_path, &walk);
        misdeal_path_each(sample, &right, check_path, &walk);
    }
    assert_true(walk.count > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typed_lines_replace_whole_fields),
        cmocka_unit_test(exact_lines_leave_the_rest_empty),
        cmocka_unit_test(bad_lines_are_refused_by_index),
        cmocka_unit_test(a_description_rebuilds_any_state),
        cmocka_unit_test(a_viewer_sees_only_its_differences),
        cmocka_unit_test(differences_are_the_paths_that_read_differently)};
    return cmocka_run_group_tests(tests, sample_load, sample_unload);
}
