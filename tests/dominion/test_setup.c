/* Options, the deal, and the limits of `set` lines. */
#include "fixture.h"

static size_t kingdom_size(const position *game) {
    const phrase kingdom = option_of(game, "kingdom");
    size_t size = 1;
    for (const char *letter = kingdom.text; *letter != '\0'; letter++) {
        size += *letter == ',';
    }
    return size;
}

static void bad_options_are_refused(void **unused) {
    (void)unused;
    static const char *const errors[][3] = {{"players", "1", "2, 3 or 4"},
                                            {"players", "5", "2, 3 or 4"},
                                            {"players", "2 or so", "2, 3 or 4"},
                                            {"kingdom", "none", "at least one"},
                                            {"kingdom", "Moat, Gold", "Gold is a basic card"},
                                            {"kingdom", "Moat, moat", "Moat more than once"},
                                            {"kingdom", "Celar", "did you mean 'Cellar'"}};
    for (size_t index = 0; index < sizeof errors / sizeof errors[0]; index++) {
        position game;
        const misdeal_assignment *options = LINES({errors[index][0], errors[index][1]});
        assert_contains(try_position(&game, 1, options, NULL, false).text, errors[index][2]);
    }
}

static void bad_positions_are_refused(void **unused) {
    (void)unused;
    static const char *const errors[][3] = {
        {"p1.hand", "Witch", "Witch has no pile"},
        {"supply.witch", "3", "Witch has no pile"},
        {"supply.witch", "0", "no supply for Witch"},
        {"p1.hand", "220 Copper", "the limit is 255"},
        {"p1.deck", "200 Gold, 200 Silver, 200 Curse", "the limit is 768"},
        {"phase", "over", "action or buy"},
        {"p2.play", "Copper", "in play in p1's turn"},
        {"p1.play", "Estate", "no Action or Treasure"}};
    for (size_t index = 0; index < sizeof errors / sizeof errors[0]; index++) {
        position game;
        const misdeal_assignment *sets = LINES({errors[index][0], errors[index][1]});
        assert_contains(try_position(&game, 1, LINES({"kingdom", "Moat"}), sets, false).text,
                        errors[index][2]);
    }
}

/* Of the 252 first hands, 21 have two Coppers, 105 three, 105 four and 21 five. */
static void first_hands_are_fair(void **unused) {
    (void)unused;
    enum { ROUNDS = 40, DEALS = 252 * ROUNDS };
    static const uint32_t shares[6] = {0, 0, 21, 105, 105, 21};
    uint32_t seen[6] = {0};
    for (uint64_t seed = 0; seed < DEALS; seed++) {
        position game;
        assert_string_equal(try_position(&game, seed, LINES({"players", "2"}), NULL, false).text,
                            "");
        assert_int_equal(kingdom_size(&game), 10);
        play(&game, "end_phase", NULL);
        uint32_t coppers = 0;
        while (dominion->game.validate(&game, 1, move_of("play_treasure Copper").bytes, NULL)) {
            play(&game, "play_treasure Copper", NULL);
            coppers++;
        }
        assert_in_range(coppers, 2, 5);
        seen[coppers]++;
    }
    for (uint32_t coppers = 2; coppers <= 5; coppers++) {
        const int64_t expected = (int64_t)shares[coppers] * ROUNDS;
        const int64_t off = seen[coppers] - expected;
        assert_true(off * off < 16 * expected); /* four standard errors */
    }
}

/* Typed traces often give only a seed, so its kingdom must never change. */
static void a_seed_keeps_its_kingdom(void **unused) {
    (void)unused;
    position game;
    size_t culprit = 0;
    const misdeal_setup setup = {.seed = 42, .rules = 1};
    assert_true(misdeal_deal(dominion, &setup, NULL, 0, &game, &culprit, NULL));
    assert_string_equal(option_of(&game, "kingdom").text,
                        "Adventurer, Bureaucrat, Cellar, Festival, Gardens, Library, Militia, "
                        "Mine, Moat, Throne Room");
}

static void drawn_options_vary(void **unused) {
    (void)unused;
    misdeal_seat_set seat_counts = 0;
    uint64_t sizes = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        const position game = deal_drawn(seed, &(misdeal_setup){0});
        seat_counts |= misdeal_only((misdeal_seat)misdeal_seat_count(dominion, &game));
        sizes |= UINT64_C(1) << (kingdom_size(&game) - 1);
    }
    assert_int_equal(seat_counts, misdeal_only(2) | misdeal_only(3) | misdeal_only(4));
    assert_int_equal(sizes & UINT32_MAX, UINT32_MAX);
}

static void drawn_options_meet_wishes(void **unused) {
    (void)unused;
    const char *name = "Witch";
    const misdeal_card_id witch = misdeal_take_card(&name, dominion->game.cards);
    const misdeal_setup wishes = {
        .wanted_seats = 3, .wanted_cards = &witch, .wanted_card_count = 1};
    for (uint64_t seed = 0; seed < 50; seed++) {
        const position game = deal_drawn(seed, &wishes);
        assert_string_equal(option_of(&game, "players").text, "3");
        assert_contains(option_of(&game, "kingdom").text, "Witch");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_options_are_refused), cmocka_unit_test(bad_positions_are_refused),
        cmocka_unit_test(first_hands_are_fair),    cmocka_unit_test(a_seed_keeps_its_kingdom),
        cmocka_unit_test(drawn_options_vary),      cmocka_unit_test(drawn_options_meet_wishes)};
    return cmocka_run_group_tests(tests, load_dominion, unload_dominion);
}
