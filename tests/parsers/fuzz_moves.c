/* The input is one move, which each game reads, spells, and judges in a number of positions. */
#include "common.h"

#include <stdlib.h>

enum { POSITION_COUNT = 48, MOVES_BETWEEN = 7 };

static void *positions[GAME_MAX][POSITION_COUNT];

/* Stops along random games, the same on every run. */
static void gather_positions(misdeal_runner *runner, void **states) {
    static misdeal_opening opening;
    misdeal_stream random = misdeal_stream_open(1, "positions");
    for (size_t index = 0; index < POSITION_COUNT; index++) {
        if (index == 0 || !play_randomly(runner, &random, MOVES_BETWEEN)) {
            misdeal_input_error error;
            opening.seed = index;
            require(misdeal_runner_open(runner, &opening, &error), "%s", error.message);
        }
        states[index] = misdeal_state_new(runner->plugin);
        memcpy(states[index], runner->state, runner->plugin->game.state_size);
    }
}

static void check_spelling(const misdeal_runner *runner, const misdeal_move *move) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    char reason_buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text spelling = MISDEAL_TEXT(buffer);
    misdeal_text reason = MISDEAL_TEXT(reason_buffer);
    runner->plugin->game.format(move, &spelling);
    misdeal_move again;
    require(misdeal_call_parse(runner->plugin, buffer, &again, &reason),
            "its spelling '%s' is refused: %s", buffer, reason_buffer);
    require(memcmp(move, &again, runner->plugin->game.move_size) == 0,
            "its spelling '%s' is another move", buffer);
}

static void check_in_position(misdeal_runner *runner, const void *state, const misdeal_move *move) {
    const misdeal_game *game = &runner->plugin->game;
    char buffer[MISDEAL_MESSAGE_MAX];
    for (misdeal_seat seat = 1; seat <= game->seats_max; seat++) {
        misdeal_text reason = MISDEAL_TEXT(buffer);
        if (!game->validate(state, seat, move, &reason)) {
            require(reason.length > 0, "the move is refused without a reason");
            continue;
        }
        misdeal_fault fault;
        misdeal_runner_restore(runner, state, 0);
        require(misdeal_runner_play(runner, seat, move, &fault), "%s", fault.message);
        require(misdeal_broken_invariant(runner->plugin, runner->state, &reason) == NULL,
                "the move is accepted, and then: %s", buffer);
    }
}

static void check_move(misdeal_runner *runner, void **states, const char *text) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text reason = MISDEAL_TEXT(buffer);
    misdeal_move move;
    if (!misdeal_call_parse(runner->plugin, text, &move, &reason)) {
        require(reason.length > 0, "the text is refused without a reason");
        return;
    }
    check_spelling(runner, &move);
    if (states[0] == NULL) {
        gather_positions(runner, states);
    }
    for (size_t index = 0; index < POSITION_COUNT; index++) {
        check_in_position(runner, states[index], &move);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = text_of(bytes, size);
    for (size_t game = 0; text != NULL && game < table_count; game++) {
        check_move(tables[game], positions[game], text);
    }
    free(text);
    return 0;
}
