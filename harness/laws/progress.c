/* The laws `no-deadlock` and `ends`: a game goes on until it is over, and not for ever. */
#include "laws/checks.h"

#include <inttypes.h>

const void *laws_first_position(misdeal_referee *referee) {
    const misdeal_table *table = referee->table;
    const misdeal_assignments *sets = &table->opening->sets;
    if (table->move_count == 0) {
        return table->state;
    }
    if (sets->count == 0 && !table->opening->exact) {
        return table->dealt;
    }
    memcpy(referee->scratch, table->dealt, referee->plugin->game.state_size);
    size_t culprit = 0;
    misdeal_text error = MISDEAL_TEXT(referee->reason);
    misdeal_beat("set");
    return misdeal_set(referee->plugin, referee->scratch, sets->items, sets->count,
                       table->opening->exact, &culprit, &error)
               ? referee->scratch
               : table->dealt;
}

void laws_find_bound(misdeal_referee *referee) {
    referee->move_bound = 0;
    if (referee->plugin->game.move_bound != NULL && laws_apply(referee, MISDEAL_LAW_ENDS)) {
        const void *start = laws_first_position(referee);
        misdeal_beat("move_bound");
        referee->move_bound = referee->plugin->game.move_bound(start);
    }
}

static bool report_no_move(misdeal_referee *referee) {
    laws_phrase blamed = laws_asker_or_verb(referee->plugin, referee->table->state, NULL);
    if (blamed.text[0] == '\0') {
        blamed = laws_blame_last_move(referee);
    }
    return laws_object(referee, MISDEAL_LAW_NO_DEADLOCK, "no-move", blamed.text,
                       "the game is not over, but p%d, who is to move, has no move",
                       referee->to_move);
}

static bool check_no_deadlock(misdeal_referee *referee) {
    const misdeal_law law = MISDEAL_LAW_NO_DEADLOCK;
    if (referee->over) {
        return referee->listing.total == 0 ||
               laws_object(referee, law, "listed-after-end", "",
                           "the game is over, but '%s' is still listed",
                           laws_quote(referee->plugin, referee->listing.moves).text);
    }
    if (referee->to_move == 0) {
        return laws_object(referee, law, "nobody-to-move", laws_blame_last_move(referee).text,
                           "the game is not over, but nobody is to move");
    }
    const uint32_t seat_count = misdeal_seat_count(referee->plugin, referee->table->state);
    if (referee->to_move > seat_count) {
        return laws_object(referee, law, "no-such-seat", laws_blame_last_move(referee).text,
                           "p%d is to move, but the game has %" PRIu32 " seats", referee->to_move,
                           seat_count);
    }
    return referee->listing.total > 0 || report_no_move(referee);
}

bool laws_check_progress(misdeal_referee *referee) {
    if (referee->sound && !check_no_deadlock(referee)) {
        return false;
    }
    return referee->move_bound == 0 || referee->move_count - 1 != referee->move_bound ||
           referee->move_count == 0 ||
           laws_object(referee, MISDEAL_LAW_ENDS, "move-bound", "",
                       "the game goes on past the %" PRIu64 " moves that its plugin allows",
                       referee->move_bound);
}
