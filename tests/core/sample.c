/* The sample game's declarations, and the helpers of the core's tests. */
#include "sample.h"

#include "toy/toy.h"

enum { LINES_MAX = 96, LINE_TEXT_MAX = 128 };

static const misdeal_card *const cards[] = {
    MISDEAL_NAMED_CARD("Throne Room"),
    MISDEAL_NAMED_CARD("Copper"),
    &(const misdeal_card){.name = "Emrakul", .printed_name = "Emrakul, the Aeons Torn"},
    MISDEAL_NAMED_CARD("7 of Hearts"),
    MISDEAL_NAMED_CARD("Estate"),
    &(const misdeal_card){.name = "Novelty", .since = 2},
    NULL};
static const char *const phases[] = {"buy", "action", NULL};
static const char *const colours[] = {"W", "U", "B", NULL};

static void write_target(int64_t item, misdeal_text *text) {
    misdeal_text_format(text, "Island#%lld", (long long)item);
}

static bool read_target(const char **cursor, int64_t *item, misdeal_text *reason) {
    return (misdeal_take_word(cursor, "Island") && misdeal_take_mark(cursor, '#') &&
            misdeal_take_number(cursor, item)) ||
           misdeal_refuse(reason, "expected Island#N");
}

static const misdeal_spelling targets = {write_target, read_target};

static bool limit_applies(const void *state, misdeal_seat owner, misdeal_card_id card) {
    (void)owner, (void)card;
    return ((const sample_state *)state)->phase == 1;
}

static bool has_pile(const void *state, misdeal_seat owner, misdeal_card_id card) {
    (void)state, (void)owner;
    return card <= EMRAKUL;
}

static bool sees_record(const void *state, misdeal_seat owner, misdeal_seat viewer,
                        uint32_t index) {
    (void)owner;
    return viewer == 1 || !((const sample_state *)state)->stack[index].face_down;
}

static int64_t get_double_turn(const void *state, misdeal_seat owner) {
    (void)owner;
    return (int64_t)2 * ((const sample_state *)state)->turn;
}

static bool set_double_turn(void *state, misdeal_seat owner, const int64_t *items, uint32_t count,
                            misdeal_text *reason) {
    (void)owner, (void)count;
    ((sample_state *)state)->turn = (uint8_t)(items[0] / 2);
    return items[0] % 2 == 0 || misdeal_refuse(reason, "it is odd");
}

static uint32_t get_countdown(const void *state, misdeal_seat owner, int64_t *items) {
    const uint32_t count = ((const sample_state *)state)->turn % 4U;
    for (uint32_t index = 0; index < count; index++) {
        items[index] = count - index + owner;
    }
    return count;
}

static const misdeal_field members[] = {
    {"face_down", MISDEAL_FLAG, MISDEAL_ONE, MISDEAL_SCALAR(sample_record, face_down)},
    {"target", MISDEAL_SPELLED, MISDEAL_ONE, MISDEAL_SCALAR(sample_record, target),
     .spelling = &targets, .flags = MISDEAL_SETTABLE},
    {"modes", MISDEAL_NUMBER, MISDEAL_OLDEST_FIRST,
     MISDEAL_ARRAY(sample_record, modes, mode_count)},
    {"note", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(sample_record, note),
     .flags = MISDEAL_UNHASHED},
    {0}};

#define SCALAR(name, type) #name, type, MISDEAL_ONE, MISDEAL_SCALAR(sample_state, name)
#define OF_SEAT .seat_stride = sizeof(sample_seat), .flags = MISDEAL_SETTABLE

static const misdeal_field fields[] = {
    {SCALAR(to_move, MISDEAL_SEAT), .flags = MISDEAL_SETTABLE},
    {SCALAR(over, MISDEAL_FLAG)},
    {"winners", MISDEAL_SEAT, MISDEAL_UNORDERED, MISDEAL_BITS(sample_state, winners)},
    {"pN.score", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(sample_state, seats[0].score),
     OF_SEAT},
    {"pN.hand", MISDEAL_CARD, MISDEAL_UNORDERED, MISDEAL_TALLY(sample_state, seats[0].hand),
     OF_SEAT, .seen_by = MISDEAL_OWNER},
    {"pN.deck", MISDEAL_CARD, MISDEAL_TOP_FIRST,
     MISDEAL_ARRAY(sample_state, seats[0].deck, deck_counts[0]), OF_SEAT, .length_stride = 1,
     .seen_by = MISDEAL_NOBODY},
    {"supply", MISDEAL_NUMBER, MISDEAL_PER_CARD, MISDEAL_TALLY(sample_state, supply),
     .applies = has_pile, .flags = MISDEAL_SETTABLE},
    {"stack", MISDEAL_CARD, MISDEAL_TOP_FIRST,
     MISDEAL_RECORDS(sample_state, stack, stack_count, card), .members = members,
     .visible = sees_record, .flags = MISDEAL_SETTABLE},
    {"stack.limit", MISDEAL_NUMBER, MISDEAL_ONE, MISDEAL_SCALAR(sample_state, limit),
     .applies = limit_applies},
    {"pool", MISDEAL_WORD, MISDEAL_UNORDERED, MISDEAL_TALLY(sample_state, pool), .bias = 1,
     .words = colours},
    {"numbers", MISDEAL_NUMBER, MISDEAL_OLDEST_FIRST,
     MISDEAL_ARRAY(sample_state, numbers, number_count)},
    {"table", MISDEAL_CARD, MISDEAL_UNORDERED, MISDEAL_ARRAY(sample_state, table, table_count)},
    {"trick", MISDEAL_CARD, MISDEAL_BY_ARRIVAL, MISDEAL_ARRAY(sample_state, trick, trick_count)},
    {SCALAR(phase, MISDEAL_WORD), .words = phases},
    {SCALAR(turn, MISDEAL_NUMBER), .minimum = 1, .maximum = 99, .flags = MISDEAL_SETTABLE},
    {SCALAR(dealer, MISDEAL_SEAT), .bias = 1},
    {SCALAR(wide, MISDEAL_NUMBER), .seen_by = MISDEAL_NOBODY},
    {SCALAR(signed_wide, MISDEAL_NUMBER)},
    {SCALAR(cache, MISDEAL_NUMBER), .flags = MISDEAL_UNHASHED},
    {SCALAR(novelty, MISDEAL_NUMBER), .since = 2},
    {"double_turn", MISDEAL_NUMBER, MISDEAL_ONE, .get = get_double_turn, .set = set_double_turn,
     .since = 2},
    {"pN.countdown", MISDEAL_NUMBER, MISDEAL_OLDEST_FIRST, .get_list = get_countdown, .since = 2},
    {0}};

static uint32_t seat_count(const void *state) {
    return ((const sample_state *)state)->seat_count;
}

static void list(const void *state, misdeal_page *page) {
    (void)state;
    page->total = 3;
}

TOY_TABLE(sample_game, .name = "sample", .revision = SAMPLE_REVISION, .seats_max = SAMPLE_SEATS,
          .state_size = sizeof(sample_state), .fields = fields, .cards = cards, .list = list,
          .seat_count = seat_count, .after_set = NULL);

misdeal_plugin *sample;

int sample_load(void **unused) {
    (void)unused;
    misdeal_text *error = fresh_text();
    sample = misdeal_plugin_adopt(&sample_game, error);
    assert_string_equal(error->bytes, "");
    return 0;
}

int sample_unload(void **unused) {
    (void)unused;
    misdeal_plugin_close(sample);
    return 0;
}

misdeal_text *fresh_text(void) {
    static char bytes[MISDEAL_VALUE_TEXT_MAX];
    static misdeal_text text;
    text = MISDEAL_TEXT(bytes);
    return &text;
}

void assert_contains(const char *text, const char *part) {
    if (strstr(text, part) == NULL) {
        fail_msg("\"%s\" lacks \"%s\"", text, part);
    }
}

misdeal_path path_of(const char *text) {
    misdeal_path path;
    if (!misdeal_path_parse(sample, text, &path, NULL)) {
        fail_msg("no path: %s", text);
    }
    return path;
}

const char *try_set(sample_state *state, const char *lines, bool exact) {
    char bytes[LINES_MAX * LINE_TEXT_MAX];
    misdeal_text copy = MISDEAL_TEXT(bytes);
    misdeal_text_add(&copy, lines);
    misdeal_assignment sets[LINES_MAX];
    size_t count = 0;
    for (char *name = strtok(bytes, "="); name != NULL; name = strtok(NULL, "=")) {
        sets[count++] = (misdeal_assignment){name, strtok(NULL, "|")};
    }
    *state = (sample_state){.seat_count = 2, .to_move = 1, .turn = 1};
    state->seats[0] = (sample_seat){.hand[COPPER] = 1, .deck = {ESTATE, ESTATE}};
    state->deck_counts[0] = 2;
    char error_bytes[2 * LINE_TEXT_MAX];
    misdeal_text error = MISDEAL_TEXT(error_bytes);
    misdeal_text *result = fresh_text();
    size_t culprit = 0;
    if (!misdeal_set(sample, state, sets, count, exact, &culprit, &error)) {
        misdeal_text_format(result, "%zu: %s", culprit, error.bytes);
    }
    return result->bytes;
}

sample_state state_of(const char *lines) {
    sample_state state;
    assert_string_equal(try_set(&state, lines, true), "");
    return state;
}

const char *read_as(const sample_state *state, const char *path, misdeal_seat viewer) {
    const misdeal_path parsed = path_of(path);
    misdeal_value value;
    misdeal_value_read(sample, state, &parsed, viewer, &value);
    misdeal_text *text = fresh_text();
    misdeal_value_format(sample, &parsed, &value, text);
    return text->bytes;
}

typedef struct set_lines {
    size_t count;
    misdeal_assignment sets[LINES_MAX];
    char texts[LINES_MAX][2][LINE_TEXT_MAX];
} set_lines;

static void keep_line(const misdeal_assignment *set, void *context) {
    set_lines *lines = context;
    assert_true(lines->count < LINES_MAX);
    misdeal_text name = MISDEAL_TEXT(lines->texts[lines->count][0]);
    misdeal_text value = MISDEAL_TEXT(lines->texts[lines->count][1]);
    misdeal_text_add(&name, set->name);
    misdeal_text_add(&value, set->value);
    lines->sets[lines->count++] = (misdeal_assignment){name.bytes, value.bytes};
}

void copy_by_text(const sample_state *state, const misdeal_plugin *other, void *copy) {
    static set_lines lines;
    lines.count = 0;
    misdeal_describe(sample, state, keep_line, &lines);
    misdeal_text *error = fresh_text();
    misdeal_set(other, copy, lines.sets, lines.count, true, &(size_t){0}, error);
    assert_string_equal(error->bytes, "");
}

static uint8_t below(misdeal_stream *random, size_t bound) {
    return (uint8_t)misdeal_random_below(random, bound);
}

/* Sets one element of an array to a number below `bound`, and its length to any. */
#define CHANGE_ARRAY(array, length, bound)                                                         \
    ((array)[below(random, COUNT_OF(array))] = below(random, bound),                               \
     (length) = below(random, COUNT_OF(array) + 1))

void change_at_random(sample_state *state, misdeal_stream *random) {
    sample_seat *seat = &state->seats[below(random, SAMPLE_SEATS)];
    sample_record *record = &state->stack[below(random, COUNT_OF(state->stack))];
    const uint8_t card = (uint8_t)(1 + below(random, NOVELTY));
    const uint8_t small = below(random, 3);
    uint8_t *const small_numbers[] = {&state->to_move,   &state->phase,   &state->limit,
                                      &state->cache,     &state->novelty, &state->turn,
                                      &seat->hand[card], &record->note};
    /* clang-format off */
    switch (below(random, 16)) {
    case 0: seat->score = (int32_t)misdeal_random(random); break;
    case 1: CHANGE_ARRAY(seat->deck, state->deck_counts[seat - state->seats], SAMPLE_CARD_END); break;
    case 2: CHANGE_ARRAY(state->numbers, state->number_count, 3); break;
    case 3: CHANGE_ARRAY(state->table, state->table_count, SAMPLE_CARD_END); break;
    case 4: CHANGE_ARRAY(state->trick, state->trick_count, SAMPLE_CARD_END); break;
    case 5: CHANGE_ARRAY(record->modes, record->mode_count, 3); break;
    case 6: record->card = small == 0 ? card : COPPER; break;
    case 7: record->target = small, record->face_down = card == 1; break;
    case 8: state->stack_count = below(random, COUNT_OF(state->stack) + 1); break;
    case 9: state->supply[card] = (uint16_t)(small * 255); break;
    case 10: state->pool[small] = card, state->dealer = (int8_t)(small - 1); break;
    case 11: state->winners = below(random, 4), state->over = small == 0; break;
    case 12: state->wide = misdeal_random(random), state->signed_wide = -small; break;
    default: *small_numbers[below(random, COUNT_OF(small_numbers))] = small;
    }
    /* clang-format on */
}
