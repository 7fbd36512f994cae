#include "fixture.h"

misdeal_plugin *dominion;

int load_dominion(void **unused) {
    (void)unused;
    phrase error;
    misdeal_text text = MISDEAL_TEXT(error.text);
    dominion = misdeal_plugin_open(DOMINION_PLUGIN, &text);
    if (dominion == NULL) {
        print_error("%s\n", error.text);
    }
    return dominion != NULL && dominion->game.state_size <= POSITION_SIZE_MAX ? 0 : -1;
}

int unload_dominion(void **unused) {
    (void)unused;
    misdeal_plugin_close(dominion);
    return 0;
}

static size_t count_lines(const misdeal_assignment *lines) {
    size_t count = 0;
    while (lines[count].name != NULL) {
        count++;
    }
    return count;
}

phrase try_position(position *game, uint64_t seed, const misdeal_assignment *options,
                    const misdeal_assignment *sets, bool exact) {
    phrase error;
    misdeal_text text = MISDEAL_TEXT(error.text);
    const misdeal_setup setup = {.seed = seed, .rules = dominion->game.revision};
    size_t culprit = 0;
    if (misdeal_deal(dominion, &setup, options, count_lines(options), game, &culprit, &text) &&
        (sets == NULL ||
         misdeal_set(dominion, game, sets, count_lines(sets), exact, &culprit, &text))) {
        misdeal_broken_invariant(dominion, game, &text);
    }
    return error;
}

position set_up(const char *kingdom, const misdeal_assignment *sets) {
    position game;
    assert_string_equal(try_position(&game, 1, LINES({"kingdom", kingdom}), sets, false).text, "");
    return game;
}

position deal_drawn(uint64_t seed, const misdeal_setup *wishes) {
    misdeal_stream random = misdeal_stream_open(seed, "options");
    misdeal_setup setup = *wishes;
    setup.rules = dominion->game.revision;
    phrase values[MISDEAL_OPTION_MAX];
    misdeal_assignment options[MISDEAL_OPTION_MAX + 1] = {{0}};
    for (uint32_t index = 0; index < dominion->option_count; index++) {
        const misdeal_option *option = &dominion->game.options[index];
        misdeal_text value = MISDEAL_TEXT(values[index].text);
        option->draw(&random, &setup, &value);
        options[index] = (misdeal_assignment){option->name, value.bytes};
    }
    position game;
    assert_string_equal(try_position(&game, seed, options, NULL, false).text, "");
    return game;
}

misdeal_move move_of(const char *text) {
    misdeal_move move = {{0}};
    assert_true(dominion->game.parse(text, &move, NULL));
    return move;
}

void play(position *game, const char *text, misdeal_events *events) {
    const misdeal_move move = move_of(text);
    const misdeal_seat seat = misdeal_to_move(dominion, game);
    phrase refusal;
    misdeal_text reason = MISDEAL_TEXT(refusal.text);
    if (!dominion->game.validate(game, seat, &move, &reason)) {
        fail_msg("%s is refused: %s", text, refusal.text);
    }
    dominion->game.reduce(game, seat, &move, events);
}

uint64_t count_moves(const position *game) {
    return misdeal_call_list(dominion, game, 0, NULL, 0);
}

misdeal_move move_at(const position *game, uint64_t index) {
    misdeal_move move = {{0}};
    assert_true(misdeal_call_list(dominion, game, index, &move, 1) > index);
    return move;
}

phrase text_of(const void *move) {
    phrase spelling;
    misdeal_text text = MISDEAL_TEXT(spelling.text);
    dominion->game.format(move, &text);
    return spelling;
}

phrase option_of(const position *game, const char *name) {
    phrase value;
    misdeal_text text = MISDEAL_TEXT(value.text);
    for (const misdeal_option *option = dominion->game.options; option->name != NULL; option++) {
        if (strcmp(option->name, name) == 0) {
            option->write(game, &text);
        }
    }
    return value;
}

phrase broken_promise(const position *before, const misdeal_move *move, const position *after,
                      const misdeal_events *events) {
    const misdeal_step step = {before, after, move, misdeal_to_move(dominion, before),
                               .events = events};
    phrase verdict;
    for (const misdeal_promise *promise = dominion->game.promises; promise->name != NULL;
         promise++) {
        misdeal_text text = MISDEAL_TEXT(verdict.text);
        misdeal_text_add(&text, promise->name);
        misdeal_text_add(&text, ": ");
        if (!promise->kept(&step, &(misdeal_breach){.reason = &text})) {
            return verdict;
        }
    }
    verdict.text[0] = '\0';
    return verdict;
}

void assert_contains(const char *text, const char *part) {
    if (strstr(text, part) == NULL) {
        fail_msg("'%s' lacks '%s'", text, part);
    }
}
