/* The law `no-deadlock`: until the game is over the seat to move has a move, and then nobody has.
 */
#include "laws/checks.h"
#include "run/untried.h"

#include <inttypes.h>

static bool report_no_move(misdeal_referee *referee) {
    laws_phrase blamed = laws_asker_or_verb(referee->plugin, referee->runner->state, NULL);
    if (blamed.text[0] == '\0') {
        blamed = laws_blame_last_move(referee);
    }
    return laws_report(referee, MISDEAL_LAW_NO_DEADLOCK, "no-move", blamed.text,
                       "the game is not over, but p%d, who is to move, has no move",
                       referee->to_move);
}

bool laws_check_no_deadlock(misdeal_referee *referee) {
    const misdeal_law law = MISDEAL_LAW_NO_DEADLOCK;
    if (referee->over) {
        return referee->listing.total == 0 ||
               laws_report(referee, law, "listed-after-end", "",
                           "the game is over, but '%s' is still listed",
                           laws_quote(referee->plugin, referee->listing.moves).text);
    }
    if (referee->to_move == 0) {
        return laws_report(referee, law, "nobody-to-move", laws_blame_last_move(referee).text,
                           "the game is not over, but nobody is to move");
    }
    const uint32_t seat_count = misdeal_seat_count(referee->plugin, referee->runner->state);
    if (referee->to_move > seat_count) {
        return laws_report(referee, law, "no-such-seat", laws_blame_last_move(referee).text,
                           "p%d is to move, but the game has %" PRIu32 " seats", referee->to_move,
                           seat_count);
    }
    return referee->listing.total > 0 || report_no_move(referee);
}

bool laws_check_some_accepted(misdeal_referee *referee) {
    /* With no candidate at all, the position has been judged already. */
    return !misdeal_has_candidates(referee->plugin) || referee->listing.total == 0 ||
           !laws_apply(referee, MISDEAL_LAW_NO_DEADLOCK) ||
           misdeal_find_legal_move(referee->runner, NULL, &(misdeal_move){0}) ||
           report_no_move(referee);
}
