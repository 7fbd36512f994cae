/* The law `ends`: a game stays within the bound that its plugin gives for its first position. */
#include "laws/checks.h"

#include <inttypes.h>

const void *laws_first_position(misdeal_referee *referee) {
    const misdeal_runner *runner = referee->runner;
    const misdeal_assignments *sets = &runner->opening->sets;
    if (runner->move_count == 0) {
        return runner->state;
    }
    if (sets->count == 0 && !runner->opening->exact) {
        return runner->dealt;
    }
    misdeal_state_copy(referee->plugin, referee->scratch, runner->dealt);
    size_t culprit = 0;
    misdeal_text error = MISDEAL_TEXT(referee->reason);
    misdeal_beat("set");
    return misdeal_set(referee->plugin, referee->scratch, sets->items, sets->count,
                       runner->opening->exact, &culprit, &error)
               ? referee->scratch
               : runner->dealt;
}

void laws_find_bound(misdeal_referee *referee) {
    referee->move_bound = 0;
    if (referee->plugin->game.move_bound != NULL && laws_apply(referee, MISDEAL_LAW_ENDS)) {
        const void *start = laws_first_position(referee);
        referee->move_bound = misdeal_call_move_bound(referee->plugin, start);
    }
}

bool laws_check_bound(misdeal_referee *referee) {
    return referee->move_bound == 0 || referee->move_count - 1 != referee->move_bound ||
           referee->move_count == 0 ||
           laws_report(referee, MISDEAL_LAW_ENDS, "move-bound", "",
                       "the game goes on past the %" PRIu64 " moves that its plugin allows",
                       referee->move_bound);
}
