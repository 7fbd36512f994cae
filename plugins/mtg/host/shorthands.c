/* `pass_until STEP`, which saves a typed test its rows of passes. */
#include "host/host.h"

static bool has_newly_begun(const mtg_state *start, const mtg_state *now, uint32_t moves_made) {
    /* Cleanup is the one step that can follow itself, once both seats have passed. */
    const bool repeats = now->step == STEP_CLEANUP && moves_made + start->passed >= SEAT_COUNT;
    return now->step != start->step || now->turn != start->turn || repeats;
}

static bool may_pass(const mtg_state *now, const char *goal, misdeal_text *reason) {
    if (now->decision == DECISION_NONE) {
        return misdeal_refuse(reason, "the game is over before %s begins", goal);
    }
    if (now->decision != DECISION_PRIORITY && now->decision != DECISION_ATTACK &&
        now->decision != DECISION_BLOCK) {
        return misdeal_refuse(reason, "p%u has a %s decision in %s, before %s begins", now->to_move,
                              decision_words[now->decision - 1], step_words[now->step - 1], goal);
    }
    return now->stack_count == 0 ||
           misdeal_refuse(reason, "the stack is not empty in %s, before %s begins",
                          step_words[now->step - 1], goal);
}

static misdeal_expansion pass_until(const void *start, const void *now, uint32_t moves_made,
                                    misdeal_seat seat, const char *argument, void *move,
                                    misdeal_text *reason) {
    const mtg_state *position = now;
    const char *const *steps = &step_words[STEP_UPKEEP - 1];
    const uint32_t goal = misdeal_need_one_of(&argument, steps, "step", reason);
    if (goal == 0 || !misdeal_need_end(argument, reason)) {
        return MISDEAL_EXPANSION_MALFORMED;
    }
    if (position->decision != DECISION_NONE && position->step == STEP_UPKEEP + goal - 1 &&
        has_newly_begun(start, position, moves_made)) {
        return MISDEAL_EXPANSION_DONE;
    }
    if (!may_pass(position, steps[goal - 1], reason)) {
        return MISDEAL_EXPANSION_REFUSED;
    }
    if (moves_made == 0 && seat != position->to_move) {
        misdeal_refuse(reason, "p%u is not to move: p%u is", seat, position->to_move);
        return MISDEAL_EXPANSION_REFUSED;
    }
    *(mtg_move *)move =
        (mtg_move){.verb = position->decision == DECISION_PRIORITY ? VERB_PASS : VERB_DONE};
    return MISDEAL_EXPANSION_MOVE;
}

const misdeal_shorthand mtg_shorthands[] = {
    {"pass_until",
     "pass_until STEP: both seats pass, attack and block with nothing, until STEP begins",
     pass_until},
    {0}};
