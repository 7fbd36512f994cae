/* The helpers in the plugin header: random streams, texts, scanning and nearest names. */
#include "sample.h"

/* These are the vectors of docs/hash.md. */
static void streams_are_pinned(void **unused) {
    (void)unused;
    const misdeal_stream start = misdeal_stream_open(42, "p1");
    misdeal_stream stream = start;
    assert_int_equal(stream.key, UINT64_C(0x15d2dfde43f000c9));
    assert_int_equal(misdeal_random(&stream), UINT64_C(0x099c8b65efe31bd2));
    assert_int_equal(misdeal_random(&stream), UINT64_C(0x45ddffc0009f8cdf));
    assert_int_equal(stream.used, 2);
    stream = start;
    static const uint64_t below_100[] = {3, 27, 86, 91, 21};
    for (size_t index = 0; index < COUNT_OF(below_100); index++) {
        assert_int_equal(misdeal_random_below(&stream, 100), below_100[index]);
    }
    stream = start;
    assert_int_equal(misdeal_random_below(&stream, UINT64_C(1000000000000)),
                     UINT64_C(712640809938));
    stream = start;
    uint16_t items[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    static const uint16_t shuffled[] = {4, 5, 9, 3, 8, 1, 7, 6, 2, 0};
    misdeal_shuffle(&stream, items, COUNT_OF(items), sizeof *items);
    assert_memory_equal(items, shuffled, sizeof items);
}

static void the_shuffle_is_uniform_over_seeds(void **unused) {
    (void)unused;
    enum { ORDERS = 24, EACH = 2000 };
    int counts[256] = {0};
    for (int seed = 0; seed < ORDERS * EACH; seed++) {
        misdeal_stream stream = misdeal_stream_open((uint64_t)seed, "p1");
        uint8_t items[] = {0, 1, 2, 3};
        misdeal_shuffle(&stream, items, sizeof items, 1);
        counts[items[0] * 64 + items[1] * 16 + items[2] * 4 + items[3]]++;
    }
    int orders = 0;
    double chi_square = 0;
    for (size_t order = 0; order < COUNT_OF(counts); order++) {
        const double excess = counts[order] - EACH;
        orders += counts[order] > 0;
        chi_square += counts[order] > 0 ? excess * excess / (double)EACH : 0;
    }
    assert_int_equal(orders, ORDERS);
    assert_true(chi_square < 49.7); /* exceeded once in 1,000 at 23 degrees of freedom */
}

static void a_text_drops_what_does_not_fit(void **unused) {
    (void)unused;
    char bytes[6];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_text_format(&text, "%d", 12345);
    assert_false(text.truncated);
    misdeal_text_add(&text, "6");
    assert_true(text.truncated);
    assert_string_equal(bytes, "12345");
    misdeal_text_clear(&text);
    assert_false(misdeal_refuse(&text, "%s", "too long"));
    assert_string_equal(bytes, "too l");
    assert_int_equal(text.length, 5);
    assert_false(misdeal_refuse(NULL, "unheard"));
}

static void scanning_takes_whole_words_or_nothing(void **unused) {
    (void)unused;
    const char *const typed = " THRONE_room, p2 -12 3x 7H";
    const char *cursor = typed;
    assert_false(misdeal_take_word(&cursor, "Throne"));
    assert_int_equal(misdeal_take_seat(&cursor), 0);
    assert_ptr_equal(cursor, typed);
    assert_int_equal(misdeal_take_card(&cursor, sample_game.cards), THRONE_ROOM);
    assert_true(misdeal_take_separator(&cursor));
    assert_int_equal(misdeal_take_seat(&cursor), 2);
    int64_t number = 0;
    assert_true(misdeal_take_number(&cursor, &number));
    assert_true(number == -12);
    assert_int_equal(misdeal_take_copies(&cursor), 3);
    assert_int_equal(misdeal_take_copies(&cursor), 1);
    assert_false(misdeal_take_number(&cursor, &number));
    assert_string_equal(cursor, "7H");
    assert_false(misdeal_take_number(&(const char *){"9223372036854775808"}, &number));
    static const char *const words[] = {"pass", "pass turn", NULL};
    assert_int_equal(misdeal_take_one_of(&(const char *){"Pass  turn"}, words), 2);
}

static void lists_of_cards_are_bounded(void **unused) {
    (void)unused;
    misdeal_card_id cards[3];
    uint32_t count = 0;
    assert_true(misdeal_need_cards("emrakul, the aeons torn; 2 Copper", sample_game.cards, cards, 3,
                                   &count, NULL));
    assert_int_equal(count, 3);
    assert_memory_equal(cards, ((misdeal_card_id[]){EMRAKUL, COPPER, COPPER}), sizeof cards);
    misdeal_text *reason = fresh_text();
    assert_false(misdeal_need_cards("4 Copper", sample_game.cards, cards, 3, &count, reason));
    assert_string_equal(reason->bytes, "too many cards: the limit is 3");
}

static void only_a_near_name_is_suggested(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"estat, Copper", "unknown card 'estat'; did you mean 'Estate'?"},
        {"Witch", "unknown card 'Witch'"},
        {" ", "the card is missing"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        misdeal_text *reason = fresh_text();
        const char *cursor = cases[index][0];
        assert_int_equal(misdeal_need_card(&cursor, sample_game.cards, reason), 0);
        assert_string_equal(reason->bytes, cases[index][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(streams_are_pinned),
                                       cmocka_unit_test(the_shuffle_is_uniform_over_seeds),
                                       cmocka_unit_test(a_text_drops_what_does_not_fit),
                                       cmocka_unit_test(scanning_takes_whole_words_or_nothing),
                                       cmocka_unit_test(lists_of_cards_are_bounded),
                                       cmocka_unit_test(only_a_near_name_is_suggested)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
