/* The hash: its pinned values, the quick hasher against the plain sum, and what it survives. */
#include "sample.h"

static uint64_t hash_once(const misdeal_plugin *plugin, uint32_t rules, const void *state) {
    misdeal_hasher *hasher = misdeal_hasher_new(plugin, rules);
    const uint64_t hash = misdeal_hash(hasher, state);
    misdeal_hasher_free(hasher);
    return hash;
}

static uint64_t hash_of(const char *lines, uint32_t rules) {
    const sample_state state = state_of(lines);
    return hash_once(sample, rules, &state);
}

/* These are the vectors of docs/hash.md. */
static void hashes_are_pinned(void **unused) {
    (void)unused;
    static const struct {
        const char *lines;
        uint64_t hash;
    } cases[] = {{"", 0},
                 {"to_move=p1", UINT64_C(0xe2048bc908fd2982)},
                 {"over=yes", UINT64_C(0x583a61b9e7edec3a)},
                 {"p2.score=-3", UINT64_C(0x5e4d3ed968b951ab)},
                 {"supply.throne_room=10", UINT64_C(0x565e45accb573a7d)},
                 {"p1.hand=2 Copper", UINT64_C(0x01c985df17eb03c8)},
                 {"p1.deck=Copper, Estate", UINT64_C(0xb5c50a2d559c58f0)},
                 {"stack=2 Copper|stack.copper#2.target=Island#2", UINT64_C(0xeaf7f66a01c1c876)}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_int_equal(hash_of(cases[index].lines, 1), cases[index].hash);
    }
}

typedef struct plain_sum {
    const misdeal_plugin *plugin;
    uint32_t rules;
    const void *state;
    uint64_t sum;
} plain_sum;

static bool add_facts(const misdeal_path *path, void *context) {
    plain_sum *plain = context;
    misdeal_value value;
    misdeal_value_read(plain->plugin, plain->state, path, MISDEAL_JUDGE, &value);
    for (uint32_t place = 0; place < value.count; place++) {
        plain->sum +=
            misdeal_fact_hash(plain->plugin, plain->rules, path, place, value.items[place]);
    }
    return true;
}

static void assert_hash_is_plain_sum(misdeal_hasher *hasher, plain_sum plain) {
    misdeal_path_each(plain.plugin, plain.state, add_facts, &plain);
    assert_int_equal(misdeal_hash(hasher, plain.state), plain.sum);
}

static void assert_hasher_is_plain_sum(const misdeal_plugin *plugin, uint32_t rules) {
    misdeal_hasher *hasher = misdeal_hasher_new(plugin, rules);
    misdeal_stream random = misdeal_stream_open(rules, "sum");
    sample_state states[2] = {state_of(""), state_of("")};
    for (int round = 0; round < 10000; round++) {
        sample_state *state = &states[round % 16 == 0];
        for (int change = round % 4; change > 0; change--) {
            change_at_random(state, &random);
        }
        state->seat_count = (uint8_t)(1 + round / 20 % SAMPLE_SEATS);
        assert_hash_is_plain_sum(hasher, (plain_sum){plugin, rules, state, 0});
    }
    misdeal_hasher_free(hasher);
}

static void the_hasher_gives_the_sum_of_the_facts(void **unused) {
    (void)unused;
    assert_hasher_is_plain_sum(sample, 1);
    assert_hasher_is_plain_sum(sample, 2);
}

static void fields_may_share_their_bytes(void **unused) {
    (void)unused;
    misdeal_field fields[32] = {
        {"coppers", .place = {MISDEAL_STORED_SCALAR, offsetof(sample_state, seats[1].hand[COPPER]),
                              .width = 1}},
        {"wide_bits", .shape = MISDEAL_UNORDERED, MISDEAL_BITS(sample_state, wide)},
        {"height", MISDEAL_SCALAR(sample_state, stack_count)}};
    memcpy(fields + 3, sample_game.fields, sample->field_count * sizeof *fields);
    misdeal_game game = sample_game;
    game.fields = fields;
    misdeal_plugin *plugin = misdeal_plugin_adopt(&game, NULL);
    assert_hasher_is_plain_sum(plugin, 2);
    misdeal_plugin_close(plugin);
}

/* Its one unaligned number takes more values than the hasher's cache has room for. */
static void a_state_may_have_only_a_few_bytes(void **unused) {
    (void)unused;
    enum { STATE_SIZE = 7 };
    static const misdeal_field fields[] = {
        {"to_move", MISDEAL_SEAT, .place = {MISDEAL_STORED_SCALAR, 0, .width = 1}},
        {"over", MISDEAL_FLAG, .place = {MISDEAL_STORED_SCALAR, 1, .width = 1}},
        {"winners", MISDEAL_SEAT, MISDEAL_UNORDERED, .place = {MISDEAL_STORED_BITS, 2, .width = 1}},
        {"pN.score", .place = {MISDEAL_STORED_SCALAR, 3, .width = 4, .is_signed = true},
         .seat_stride = 4},
        {0}};
    misdeal_game game = sample_game;
    game.fields = fields;
    game.state_size = STATE_SIZE;
    game.seats_max = 1;
    game.seat_count = NULL;
    misdeal_plugin *plugin = misdeal_plugin_adopt(&game, NULL);
    assert_non_null(plugin);
    misdeal_hasher *hasher = misdeal_hasher_new(plugin, 1);
    misdeal_stream random = misdeal_stream_open(1, "small");
    unsigned char state[STATE_SIZE] = {0};
    for (int round = 0; round < 100000; round++) {
        state[misdeal_random_below(&random, STATE_SIZE)] = (unsigned char)misdeal_random(&random);
        assert_hash_is_plain_sum(hasher, (plain_sum){plugin, 1, state, 0});
    }
    misdeal_hasher_free(hasher);
    misdeal_plugin_close(plugin);
}

static bool stop_if_hashed(const misdeal_path *path, void *unused) {
    (void)unused;
    return !misdeal_path_is_hashed(sample, SAMPLE_REVISION, path);
}

static void the_hash_changes_exactly_when_a_hashed_path_does(void **unused) {
    (void)unused;
    misdeal_hasher *hasher = misdeal_hasher_new(sample, SAMPLE_REVISION);
    misdeal_stream random = misdeal_stream_open(1, "changes");
    sample_state state = state_of("");
    for (int round = 0; round < 20000; round++) {
        const sample_state before = state;
        change_at_random(&state, &random);
        const bool same = misdeal_each_difference(sample, &before, &state, 0, stop_if_hashed, NULL);
        assert_int_equal(misdeal_hash(hasher, &before) == misdeal_hash(hasher, &state), same);
    }
    misdeal_hasher_free(hasher);
}

static void later_and_unhashed_things_are_left_out(void **unused) {
    (void)unused;
    static const char *const additions[] = {"novelty=1", "p2.hand=Novelty", "supply.novelty=8",
                                            "stack=Novelty|stack.novelty.target=Island#1"};
    for (size_t index = 0; index < COUNT_OF(additions); index++) {
        assert_int_equal(hash_of(additions[index], 1), 0);
        assert_int_not_equal(hash_of(additions[index], 2), 0);
    }
    assert_int_equal(hash_of("cache=1|stack=Copper|stack.copper.note=1", 2),
                     hash_of("stack=Copper", 2));
}

/* The sample game with its cards and fields in reverse, and other types in another struct. */
static void the_hash_survives_another_layout(void **unused) {
    (void)unused;
    typedef struct other_state {
        uint8_t decks[3][9], hands[3][9], deck_counts[3][9];
        sample_state rest;
    } other_state;
    const misdeal_card *cards[SAMPLE_CARD_END] = {0};
    for (uint32_t index = 0; index < sample->card_count; index++) {
        cards[index] = sample_game.cards[sample->card_count - 1 - index];
    }
    misdeal_field fields[32] = {0};
    for (uint32_t index = 0; index < sample->field_count; index++) {
        misdeal_field *field = &fields[sample->field_count - 1 - index];
        *field = sample_game.fields[index];
        field->place.offset += (uint32_t)offsetof(other_state, rest);
        field->place.length_offset += (uint32_t)offsetof(other_state, rest);
        field->applies = NULL;
        if (strcmp(field->path, "pN.deck") == 0) {
            *field = (misdeal_field){"pN.deck", MISDEAL_CARD, MISDEAL_TOP_FIRST, .seat_stride = 9,
                                     MISDEAL_ARRAY(other_state, decks[0], deck_counts[0][0])};
        } else if (strcmp(field->path, "pN.hand") == 0) {
            *field = (misdeal_field){"pN.hand", MISDEAL_CARD, MISDEAL_UNORDERED, .seat_stride = 9,
                                     MISDEAL_TALLY(other_state, hands[0])};
        }
    }
    misdeal_game game = sample_game;
    game.cards = cards;
    game.fields = fields;
    game.state_size = sizeof(other_state);
    game.seat_count = NULL;
    misdeal_plugin *other = misdeal_plugin_adopt(&game, NULL);
    misdeal_stream random = misdeal_stream_open(1, "layout");
    sample_state state = state_of("");
    for (int round = 0; round < 300; round++) {
        change_at_random(&state, &random);
        other_state copy = {0};
        copy_by_text(&state, other, &copy);
        assert_int_equal(hash_once(other, 1, &copy), hash_once(sample, 1, &state));
    }
    misdeal_plugin_close(other);
}

static void corrupt_states_leave_no_trace_in_the_hasher(void **unused) {
    (void)unused;
    misdeal_hasher *hasher = misdeal_hasher_new(sample, SAMPLE_REVISION);
    misdeal_stream random = misdeal_stream_open(1, "corrupt");
    sample_state state = state_of("");
    for (int round = 0; round < 1000; round++) {
        ((unsigned char *)&state)[misdeal_random_below(&random, sizeof state)] =
            (unsigned char)misdeal_random(&random);
        assert_int_equal(misdeal_hash(hasher, &state), hash_once(sample, SAMPLE_REVISION, &state));
    }
    misdeal_hasher_free(hasher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashes_are_pinned),
        cmocka_unit_test(the_hasher_gives_the_sum_of_the_facts),
        cmocka_unit_test(fields_may_share_their_bytes),
        cmocka_unit_test(a_state_may_have_only_a_few_bytes),
        cmocka_unit_test(the_hash_changes_exactly_when_a_hashed_path_does),
        cmocka_unit_test(later_and_unhashed_things_are_left_out),
        cmocka_unit_test(the_hash_survives_another_layout),
        cmocka_unit_test(corrupt_states_leave_no_trace_in_the_hasher)};
    return cmocka_run_group_tests(tests, sample_load, sample_unload);
}
