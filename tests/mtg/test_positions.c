/* Properties of Magic's invariants and promises, on positions from games with drawn decks in which
 * one `set` line is then tampered with, as a faulty engine, a shrinker or a typist might. */
#include "run/options.h"
#include "run/runner.h"
#include "search/policy.h"

#include <stdlib.h>

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { GAME_COUNT = 60, MOVE_MAX = 500, MOVES_PLAYED_ON = 12, POSITION_SIZE_MAX = 16384 };

typedef struct position {
    _Alignas(16) unsigned char bytes[POSITION_SIZE_MAX];
} position;

/* A move of a real game, and a sound position that differs from the one that it led to. */
typedef struct tampered_step {
    position before, after;
    misdeal_move move;
    misdeal_opening opening; /* gives `after` */
    const char *path;        /* that was tampered with */
} tampered_step;

typedef void step_check(tampered_step *step, misdeal_stream *random);

static misdeal_plugin *mtg;

static int load_plugin(void **unused) {
    (void)unused;
    mtg = misdeal_plugin_open(MTG_PLUGIN, NULL);
    return mtg != NULL && mtg->game.state_size <= POSITION_SIZE_MAX ? 0 : -1;
}

static int unload_plugin(void **unused) {
    (void)unused;
    misdeal_plugin_close(mtg);
    return 0;
}

/* Makes a random move. */
static void play_any(position *game, misdeal_stream *random, misdeal_move *move) {
    const uint64_t count = misdeal_call_list(mtg, game, 0, NULL, 0);
    assert_true(count > 0);
    const uint64_t index = misdeal_random_below(random, count);
    misdeal_call_list(mtg, game, index, move->bytes, 1);
    const misdeal_seat seat = misdeal_to_move(mtg, game);
    assert_true(mtg->game.validate(game, seat, move->bytes, NULL));
    mtg->game.reduce(game, seat, move->bytes, NULL);
}

static bool breaks_promise(const position *before, const misdeal_move *move, const position *after,
                           misdeal_text *reason) {
    const misdeal_step step = {before, after, move->bytes, .seat = misdeal_to_move(mtg, before)};
    for (const misdeal_promise *promise = mtg->game.promises; promise->name != NULL; promise++) {
        if (!promise->kept(&step, &(misdeal_breach){.reason = reason})) {
            return true;
        }
    }
    return false;
}

/* Drops a line, shortens it, or gives it or adds one the value that it had in another position. */
static const char *tamper(misdeal_assignments *lines, const misdeal_assignments *donors,
                          misdeal_stream *random, char path[MISDEAL_PATH_TEXT_MAX]) {
    const bool borrows = donors->count > 0 && misdeal_random_below(random, 2) == 0;
    const misdeal_assignments *source = borrows ? donors : lines;
    const misdeal_assignment line = source->items[misdeal_random_below(random, source->count)];
    const char *rest = strchr(line.value, ',');
    snprintf(path, MISDEAL_PATH_TEXT_MAX, "%s", line.name);
    const size_t old_count = lines->count;
    if (borrows || rest != NULL) {
        misdeal_assignments_add(lines, line.name, borrows ? line.value : rest + 1, 0);
    }
    for (size_t index = 0; index < old_count; index++) {
        if (strcmp(lines->items[index].name, path) == 0) {
            misdeal_assignments_remove(lines, index);
            break;
        }
    }
    return path;
}

static bool is_sound_variant(const position *real, tampered_step *step) {
    const misdeal_assignments *lines = &step->opening.sets;
    size_t culprit = 0;
    misdeal_path path;
    step->after = *real;
    return misdeal_set(mtg, &step->after, lines->items, lines->count, true, &culprit, NULL) &&
           misdeal_broken_invariant(mtg, &step->after, NULL) == NULL &&
           misdeal_first_difference(mtg, real, &step->after, MISDEAL_JUDGE, &path);
}

static uint32_t check_game(uint64_t seed, step_check *check, misdeal_opening *donor) {
    misdeal_stream random = misdeal_stream_open(seed, "test");
    tampered_step step = {.opening = {.seed = seed}};
    misdeal_draw_options(mtg, &random, &step.opening);
    const misdeal_setup setup = misdeal_opening_setup(&step.opening, mtg);
    const misdeal_assignments *options = &step.opening.options;
    position game;
    size_t culprit = 0;
    assert_true(misdeal_deal(mtg, &setup, options->items, options->count, &game, &culprit, NULL));

    uint32_t checked = 0;
    for (uint32_t made = 0; made < MOVE_MAX && !misdeal_is_over(mtg, &game); made++) {
        step.before = game;
        play_any(&game, &random, &step.move);
        misdeal_move_class open = {0};
        mtg->game.classify(&game, NULL, &open);
        /* Most positions are plain priority, and the others have more that can be wrong. */
        const uint32_t attempts = open.decision != 1 ? 4 : made % 4 == 0;
        for (uint32_t attempt = 0; attempt < attempts; attempt++) {
            char path[MISDEAL_PATH_TEXT_MAX];
            misdeal_opening_jump_to(&step.opening, mtg, &game);
            step.path = tamper(&step.opening.sets, &donor->sets, &random, path);
            if (is_sound_variant(&game, &step)) {
                check(&step, &random);
                checked++;
            }
        }
        if (attempts > 0 && misdeal_random_below(&random, 4) == 0) {
            misdeal_opening_jump_to(donor, mtg, &game);
        }
    }
    misdeal_opening_clear(&step.opening);
    return checked;
}

static void check_games(step_check *check) {
    misdeal_opening donor = {0};
    uint32_t checked = 0;
    for (uint64_t seed = 1; seed <= GAME_COUNT; seed++) {
        checked += check_game(seed, check, &donor);
    }
    misdeal_opening_clear(&donor);
    assert_true(checked > 10 * GAME_COUNT);
}

static void fail_at(const tampered_step *step, const char *complaint) {
    const misdeal_assignments *lines = &step->opening.sets;
    for (size_t index = 0; index < lines->count; index++) {
        print_error("set %s = %s\n", lines->items[index].name, lines->items[index].value);
    }
    fail_msg("with %s changed: %s", step->path, complaint);
}

static void check_is_noticed(tampered_step *step, misdeal_stream *random) {
    (void)random;
    /* The rules order waiting triggers only among namesakes. */
    if (strcmp(step->path, "waiting") != 0 &&
        !breaks_promise(&step->before, &step->move, &step->after, NULL)) {
        fail_at(step, "no promise is broken");
    }
}

static void any_wrong_result_breaks_a_promise(void **unused) {
    (void)unused;
    check_games(check_is_noticed);
}

static void check_plays_on(tampered_step *step, misdeal_stream *random) {
    for (uint32_t made = 0; made < MOVES_PLAYED_ON && !misdeal_is_over(mtg, &step->after); made++) {
        char bytes[MISDEAL_MESSAGE_MAX];
        misdeal_text reason = MISDEAL_TEXT(bytes);
        step->before = step->after;
        play_any(&step->after, random, &step->move);
        if (misdeal_broken_invariant(mtg, &step->after, &reason) != NULL ||
            breaks_promise(&step->before, &step->move, &step->after, &reason)) {
            fail_at(step, bytes);
        }
    }
}

static void any_position_within_the_invariants_plays_on(void **unused) {
    (void)unused;
    check_games(check_plays_on);
}

static misdeal_path path_of(const char *text) {
    misdeal_path path;
    assert_true(misdeal_path_parse(mtg, text, &path, NULL));
    return path;
}

static void overwrite(position *game, const char *name, const char *text) {
    const misdeal_path path = path_of(name);
    misdeal_value value;
    assert_true(misdeal_value_parse(mtg, &path, text, &value, NULL));
    assert_true(misdeal_overwrite(mtg, game, &path, &value));
}

static void expect(const position *game, const char *name, const char *text) {
    const misdeal_path path = path_of(name);
    misdeal_value value;
    misdeal_value_read(mtg, game, &path, MISDEAL_JUDGE, &value);
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text written = MISDEAL_TEXT(bytes);
    misdeal_value_format(mtg, &path, &value, &written);
    assert_string_equal(bytes, text);
}

static void an_overwritten_list_keeps_the_members_of_its_records(void **unused) {
    (void)unused;
    static const misdeal_assignment sets[] = {{"step", "main1"},
                                              {"p1.battlefield", "Island, Mountain"},
                                              {"p1.tapped", "Island, Mountain"},
                                              {"delayed", "Sneak Attack/sacrifice"},
                                              {"delayed.sneak_attack/sacrifice.controller", "p2"}};
    position game;
    size_t culprit = 0;
    assert_true(misdeal_deal(mtg, &(misdeal_setup){.seed = 1, .rules = mtg->game.revision}, NULL, 0,
                             &game, &culprit, NULL));
    assert_true(misdeal_set(mtg, &game, sets, sizeof sets / sizeof *sets, false, &culprit, NULL));

    overwrite(&game, "p1.battlefield", "Island");
    overwrite(&game, "p1.battlefield", "Island, Forest");
    expect(&game, "p1.tapped", "Island");
    overwrite(&game, "delayed", "2 Sneak Attack/sacrifice");
    expect(&game, "delayed.sneak_attack/sacrifice#2.controller", "p2");
    overwrite(&game, "delayed.sneak_attack/sacrifice#2.controller", "p1");
    expect(&game, "delayed.sneak_attack/sacrifice.controller", "p2");
    overwrite(&game, "p2.hand", "2 Ponder");
    expect(&game, "p2.hand", "2 Ponder");
    /* The game has counted its cards again. */
    assert_null(misdeal_broken_invariant(mtg, &game, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overwritten_list_keeps_the_members_of_its_records),
        cmocka_unit_test(any_wrong_result_breaks_a_promise),
        cmocka_unit_test(any_position_within_the_invariants_plays_on)};
    return cmocka_run_group_tests(tests, load_plugin, unload_plugin);
}
