/* Whatever the writer writes, the reader gives back. */
#include "trace/reread.h"

enum { TRACE_COUNT = 400, LINE_COUNT = 24, TEXT_MAX = 160 };

typedef struct written_line {
    misdeal_line line;
    char text[TEXT_MAX], value[TEXT_MAX];
} written_line;

static uint64_t below(misdeal_stream *random, uint64_t bound) {
    return misdeal_random_below(random, bound);
}

/* Words that are also keywords, comparisons, seats or marks are the ones that could go astray. */
static void draw_words(misdeal_stream *random, char bytes[TEXT_MAX]) {
    static const char *const words[] = {
        "Copper", "Island#2", "p2:Island#2", "end", "has", "as",    "3",         "?",      "none",
        "p1",     "Urza's",   "a=b",         "<",   "-1",  "start", "misdeal 1", "Žolík,", "x@y"};
    misdeal_text text = misdeal_text_over(bytes, TEXT_MAX);
    misdeal_text_add(&text, "go");
    for (uint64_t left = below(random, 5); left > 0; left--) {
        misdeal_text_format(&text, " %s", words[below(random, sizeof words / sizeof *words)]);
    }
}

static void draw_assignments(misdeal_stream *random, misdeal_assignments *list) {
    for (uint64_t left = below(random, 4); left > 0; left--) {
        char name[TEXT_MAX], value[TEXT_MAX];
        snprintf(name, sizeof name, "p1.part_%" PRIu64, left);
        draw_words(random, value);
        misdeal_assignments_add(list, name, value, 0);
    }
}

static misdeal_opening draw_opening(misdeal_stream *random) {
    misdeal_opening opening = {.game = "a-game_2"};
    opening.rules = (uint32_t)below(random, 3);
    opening.seed = misdeal_random(random);
    opening.seed >>= below(random, 64);
    opening.exact = below(random, 2) == 0;
    draw_assignments(random, &opening.options);
    draw_assignments(random, &opening.sets);
    return opening;
}

static void draw_line(misdeal_stream *random, misdeal_line_kind kind, written_line *drawn) {
    const bool is_move = kind >= MISDEAL_LINE_MOVE && kind <= MISDEAL_LINE_REJECT;
    const bool is_check = kind == MISDEAL_LINE_EXPECT || kind == MISDEAL_LINE_SAW;
    *drawn = (written_line){.line = {.kind = kind, .text = drawn->text, .value = drawn->value}};
    misdeal_line *line = &drawn->line;
    if (is_move) {
        line->seat = (misdeal_seat)(1 + below(random, MISDEAL_SEAT_MAX));
        draw_words(random, drawn->text);
    } else if (is_check) {
        snprintf(drawn->text, TEXT_MAX, "%s", below(random, 2) == 0 ? "has" : "stack.a#2.target");
    }
    if (is_check || (kind == MISDEAL_LINE_REJECT && below(random, 2) == 0)) {
        draw_words(random, drawn->value);
    }
    if (kind == MISDEAL_LINE_EXPECT) {
        line->seat = (misdeal_seat)below(random, MISDEAL_SEAT_MAX + 1);
        line->comparison = (misdeal_comparison)below(random, MISDEAL_LACKS + 1);
    }
    line->has_hash = kind == MISDEAL_LINE_START || (kind == MISDEAL_LINE_MOVE && below(random, 2));
    line->hash = line->has_hash ? misdeal_random(random) : 0;
    line->hash >>= below(random, 16);
}

static void assert_same_assignments(const misdeal_assignments *read,
                                    const misdeal_assignments *written) {
    assert_int_equal(read->count, written->count);
    for (size_t index = 0; index < read->count; index++) {
        assert_string_equal(read->items[index].name, written->items[index].name);
        assert_string_equal(read->items[index].value, written->items[index].value);
    }
}

static void assert_reads_opening(misdeal_reader *reader, const misdeal_opening *written) {
    misdeal_opening read = {0};
    misdeal_input_error error;
    assert_int_equal(misdeal_reader_next_trace(reader, &read, &error), MISDEAL_READ_OK);
    assert_string_equal(read.game, written->game);
    assert_int_equal(read.rules, written->rules);
    assert_int_equal(read.seed, written->seed);
    assert_int_equal(read.exact, written->exact);
    assert_same_assignments(&read.options, &written->options);
    assert_same_assignments(&read.sets, &written->sets);
    misdeal_opening_clear(&read);
}

static void assert_reads_line(misdeal_reader *reader, const misdeal_line *written) {
    misdeal_line read;
    misdeal_input_error error;
    if (misdeal_reader_next_line(reader, &read, &error) != MISDEAL_READ_OK) {
        fail_msg("'%s' with '%s': %s", written->text, written->value, error.message);
    }
    assert_int_equal(read.kind, written->kind);
    assert_int_equal(read.seat, written->seat);
    assert_string_equal(read.text, written->text);
    assert_string_equal(read.value, written->value);
    assert_int_equal(read.comparison, written->comparison);
    assert_int_equal(read.has_hash, written->has_hash);
    assert_int_equal(read.hash, written->hash);
}

static void check_one_trace(misdeal_stream *random) {
    misdeal_opening opening = draw_opening(random);
    written_line lines[LINE_COUNT];
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&bytes, &length);
    misdeal_write_comment(stream, "p1 go\nmisdeal 1\r```\n\nend");
    misdeal_write_opening(stream, &opening);
    for (size_t index = 0; index < LINE_COUNT; index++) {
        const misdeal_line_kind inner =
            (misdeal_line_kind)(MISDEAL_LINE_MOVE + below(random, MISDEAL_LINE_SAW));
        const misdeal_line_kind outer = index == 0 ? MISDEAL_LINE_START : MISDEAL_LINE_END;
        draw_line(random, index % (LINE_COUNT - 1) == 0 ? outer : inner, &lines[index]);
        misdeal_write_line(stream, &lines[index].line);
    }
    fclose(stream);

    stream = fmemopen(bytes, length, "r");
    misdeal_reader *reader = misdeal_reader_new(stream, NULL);
    assert_reads_opening(reader, &opening);
    for (size_t index = 0; index < LINE_COUNT; index++) {
        assert_reads_line(reader, &lines[index].line);
    }
    misdeal_input_error error;
    assert_int_equal(misdeal_reader_next_trace(reader, &opening, &error), MISDEAL_READ_FINISHED);
    misdeal_reader_free(reader);
    misdeal_opening_clear(&opening);
    fclose(stream);
    free(bytes);
}

static void writing_then_reading_is_the_identity(void **state) {
    (void)state;
    misdeal_stream random = misdeal_stream_open(1, "traces");
    for (int count = 0; count < TRACE_COUNT; count++) {
        check_one_trace(&random);
    }
}

static void text_from_a_plugin_cannot_add_a_line(void **state) {
    (void)state;
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&bytes, &length);
    misdeal_write_opening(stream, &(misdeal_opening){.game = "g"});
    misdeal_write_line(stream, &(misdeal_line){MISDEAL_LINE_MOVE, .seat = 1, .text = "a\nend\rb"});
    fclose(stream);
    char *text = reread(bytes, length, NULL);
    assert_string_equal(text, "misdeal 1\ngame g\nseed 0\np1 a\uFFFDend\uFFFDb\n");
    free(text);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_then_reading_is_the_identity),
        cmocka_unit_test(text_from_a_plugin_cannot_add_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
