/* Seeded properties of positions and the hash, on every game in plugins/. */
#include "base/files.h"
#include "run/bots.h"
#include "run/options.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>

enum { GAME_COUNT = 6, MOVES_MAX = 240, MOVES_BETWEEN = 20 };

/* Looks at one position of a game. */
typedef void property(misdeal_runner *runner, misdeal_stream *random);

static void check_along_game(const misdeal_plugin *plugin, uint64_t seed, property *check) {
    misdeal_stream random = misdeal_stream_open(seed, "test");
    misdeal_opening opening = {.seed = seed};
    misdeal_opening_spell_out(&opening, plugin);
    misdeal_runner *runner = misdeal_runner_new(plugin, NULL);
    misdeal_input_error error;
    assert_true(misdeal_runner_open(runner, &opening, &error));
    while (runner->move_count < MOVES_MAX && !misdeal_is_over(plugin, runner->state)) {
        misdeal_move move;
        misdeal_fault fault;
        assert_true(misdeal_bot_choose(runner, NULL, &random, &move, &fault));
        assert_true(
            misdeal_runner_play(runner, misdeal_to_move(plugin, runner->state), &move, &fault));
        if (runner->move_count % MOVES_BETWEEN == seed) {
            check(runner, &random);
        }
    }
    misdeal_runner_free(runner);
    misdeal_opening_clear(&opening);
}

static bool check_plugin(const char *file, void *context) {
    if (strstr(file, "/instrumented/") == NULL) {
        misdeal_plugin *plugin = misdeal_plugin_open(file, NULL);
        assert_non_null(plugin);
        for (uint64_t seed = 0; seed < GAME_COUNT; seed++) {
            check_along_game(plugin, seed, *(property **)context);
        }
        misdeal_plugin_close(plugin);
    }
    return true;
}

/* What the property in hand has compared, so that none can pass by comparing nothing. */
static uint64_t comparison_count;

static void check_every_game(property *check) {
    comparison_count = 0;
    assert_true(
        misdeal_files_each(getenv("MISDEAL_GAMES"), ".so", check_plugin, (void *)&check, NULL));
    assert_true(comparison_count >= 100);
}

/* ---- Writing, then reading ---- */

static void position_survives_as_text(misdeal_runner *runner, misdeal_stream *random) {
    (void)random;
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, runner->opening);
    misdeal_opening_jump_to(&opening, runner->plugin, runner->state);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    misdeal_write_opening(stream, &opening);
    fclose(stream);

    stream = fmemopen(text, length, "r");
    misdeal_reader *reader = misdeal_reader_new(stream, NULL);
    misdeal_runner *again = misdeal_runner_new(runner->plugin, NULL);
    misdeal_input_error error;
    if (misdeal_reader_next_trace(reader, &opening, &error) != MISDEAL_READ_OK ||
        !misdeal_runner_open(again, &opening, &error)) {
        fail_msg("%s\n%s", error.message, text);
    }
    misdeal_path path;
    assert_false(misdeal_first_difference(runner->plugin, runner->state, again->state,
                                          MISDEAL_JUDGE, &path));
    assert_int_equal(misdeal_runner_hash(again), misdeal_runner_hash(runner));
    comparison_count++;

    misdeal_runner_free(again);
    misdeal_reader_free(reader);
    misdeal_opening_clear(&opening);
    fclose(stream);
    free(text);
}

static void a_written_position_reads_as_itself(void **unused) {
    (void)unused;
    check_every_game(position_survives_as_text);
}

/* ---- The hash ---- */

typedef struct change {
    misdeal_runner *runner;
    misdeal_stream *random;
    unsigned char *changed; /* room for a state */
} change;

/* Returns where the first record with the path's key lies, from the start of the list. */
static size_t offset_of_record(const change *trial, const misdeal_path *path) {
    misdeal_value keys;
    misdeal_value_read(trial->runner->plugin, trial->runner->state,
                       &(misdeal_path){.field = path->field, .owner = path->owner}, MISDEAL_JUDGE,
                       &keys);
    size_t index = 0;
    while (keys.items[index] != path->key) {
        index++;
    }
    return index * path->field->place.stride;
}

/* Returns the offset of a byte that stores one of the path's `count` items, or else its length. */
static size_t draw_byte(const change *trial, const misdeal_path *path, uint32_t count) {
    const misdeal_field *declared = misdeal_path_declaration(path);
    const misdeal_place *place = &declared->place;
    size_t offset = path->owner > 0 ? (size_t)(path->owner - 1) * path->field->seat_stride : 0;
    if (path->member != NULL) {
        offset += path->field->place.offset + offset_of_record(trial, path);
    }
    if (place->storage == MISDEAL_STORED_ARRAY && count == 0) {
        return offset + place->length_offset;
    }
    size_t element = 0;
    if (declared->shape == MISDEAL_PER_CARD) {
        element = (size_t)(path->key - declared->bias);
    } else if (place->storage == MISDEAL_STORED_TALLY) {
        element = 1 + misdeal_random_below(trial->random, place->capacity - 1);
    } else if (place->storage == MISDEAL_STORED_ARRAY) {
        element = misdeal_random_below(trial->random, count);
    }
    return offset + place->offset + element * place->stride + place->item_offset;
}

static bool flip_a_bit_of(const misdeal_path *path, void *context) {
    const change *trial = context;
    const misdeal_plugin *plugin = trial->runner->plugin;
    if (misdeal_path_declaration(path)->place.storage == MISDEAL_DERIVED || path->rank > 1 ||
        !misdeal_path_is_hashed(plugin, trial->runner->rules, path)) {
        return true;
    }
    misdeal_value before;
    misdeal_value after;
    misdeal_value_read(plugin, trial->runner->state, path, MISDEAL_JUDGE, &before);
    memcpy(trial->changed, trial->runner->state, plugin->game.state_size);
    trial->changed[draw_byte(trial, path, before.count)] ^= 1U;
    misdeal_value_read(plugin, trial->changed, path, MISDEAL_JUDGE, &after);
    const uint64_t hash = misdeal_runner_hash(trial->runner);
    if (!misdeal_value_identical(&before, &after)) {
        comparison_count++;
        if (misdeal_hash(trial->runner->hasher, trial->changed) == hash) {
            char buffer[MISDEAL_PATH_TEXT_MAX];
            misdeal_text name = MISDEAL_TEXT(buffer);
            misdeal_path_format(plugin, path, &name);
            fail_msg("%s: %s changed, and the hash did not", plugin->game.name, buffer);
        }
    }
    return true;
}

static void every_stored_path_counts(misdeal_runner *runner, misdeal_stream *random) {
    change trial = {runner, random, misdeal_state_new(runner->plugin)};
    misdeal_path_each(runner->plugin, runner->state, flip_a_bit_of, &trial);
    misdeal_state_free(trial.changed);
}

static void changing_any_stored_field_changes_the_hash(void **unused) {
    (void)unused;
    check_every_game(every_stored_path_counts);
}

typedef struct fact_sum {
    const misdeal_runner *runner;
    uint64_t sum;
} fact_sum;

static bool add_facts_of(const misdeal_path *path, void *context) {
    fact_sum *facts = context;
    const misdeal_plugin *plugin = facts->runner->plugin;
    misdeal_value value;
    misdeal_value_read(plugin, facts->runner->state, path, MISDEAL_JUDGE, &value);
    for (uint32_t place = 0; place < value.count; place++) {
        const int64_t item = value.items[place];
        const uint64_t fact = misdeal_fact_hash(plugin, facts->runner->rules, path, place, item);
        if (item != 0 && item != MISDEAL_ABSENT) {
            assert_int_equal(fact != 0, misdeal_path_is_hashed(plugin, facts->runner->rules, path));
        }
        facts->sum += fact;
    }
    return true;
}

static void hash_is_sum_of_facts(misdeal_runner *runner, misdeal_stream *random) {
    (void)random;
    fact_sum facts = {.runner = runner};
    misdeal_path_each(runner->plugin, runner->state, add_facts_of, &facts);
    assert_int_equal(facts.sum, misdeal_runner_hash(runner));
    comparison_count++;
}

/* A derived field has no bytes to change, so this shows that it counts as well. */
static void every_hashed_value_adds_to_the_hash(void **unused) {
    (void)unused;
    check_every_game(hash_is_sum_of_facts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_position_reads_as_itself),
        cmocka_unit_test(changing_any_stored_field_changes_the_hash),
        cmocka_unit_test(every_hashed_value_adds_to_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
