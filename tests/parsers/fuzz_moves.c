/* The input is one move, which each game reads, spells, and judges in a number of positions. */
#include "common.h"

#include <stdlib.h>

enum { POSITION_COUNT = 48, MOVES_BETWEEN = 7 };

static void *positions[GAME_MAX][POSITION_COUNT];

/* Stops along random games, the same on every run. */
static void gather_positions(misdeal_table *table, void **states) {
    static misdeal_opening opening;
    misdeal_stream random = misdeal_stream_open(1, "positions");
    for (size_t index = 0; index < POSITION_COUNT; index++) {
        if (index == 0 || !play_randomly(table, &random, MOVES_BETWEEN)) {
            misdeal_input_error error;
            opening.seed = index;
            require(misdeal_table_open(table, &opening, &error), "%s", error.message);
        }
        states[index] = misdeal_state_new(table->plugin);
        memcpy(states[index], table->state, table->plugin->game.state_size);
    }
}

static void check_spelling(const misdeal_table *table, const misdeal_move *move) {
    char buffer[MISDEAL_MOVE_TEXT_MAX];
    char reason_buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text spelling = MISDEAL_TEXT(buffer);
    misdeal_text reason = MISDEAL_TEXT(reason_buffer);
    table->plugin->game.format(move, &spelling);
    misdeal_move again;
    require(misdeal_table_parse(table, buffer, &again, &reason), "its spelling '%s' is refused: %s",
            buffer, reason_buffer);
    require(memcmp(move, &again, table->plugin->game.move_size) == 0,
            "its spelling '%s' is another move", buffer);
}

static void check_in_position(misdeal_table *table, const void *state, const misdeal_move *move) {
    const misdeal_game *game = &table->plugin->game;
    char buffer[MISDEAL_MESSAGE_MAX];
    for (misdeal_seat seat = 1; seat <= game->seats_max; seat++) {
        misdeal_text reason = MISDEAL_TEXT(buffer);
        if (!game->validate(state, seat, move, &reason)) {
            require(reason.length > 0, "the move is refused without a reason");
            continue;
        }
        misdeal_fault fault;
        misdeal_table_restore(table, state, 0);
        require(misdeal_table_play(table, seat, move, &fault), "%s", fault.message);
        require(misdeal_broken_invariant(table->plugin, table->state, &reason) == NULL,
                "the move is accepted, and then: %s", buffer);
    }
}

static void check_move(misdeal_table *table, void **states, const char *text) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text reason = MISDEAL_TEXT(buffer);
    misdeal_move move;
    if (!misdeal_table_parse(table, text, &move, &reason)) {
        require(reason.length > 0, "the text is refused without a reason");
        return;
    }
    check_spelling(table, &move);
    if (states[0] == NULL) {
        gather_positions(table, states);
    }
    for (size_t index = 0; index < POSITION_COUNT; index++) {
        check_in_position(table, states[index], &move);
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
