/* What each move must do to the commitments and the Open Hand. */
#include "change.h"

/* Returns the commitment that the move creates; its contract is 0 if there is none. */
static commitment new_commitment(const change *made) {
    const deal_state *before = made->before;
    if (made->move->verb == VERB_ANNOUNCE_DEFENSE_CONTRACT) {
        const bool is_first = made->seat == seat_after(before->declarer, 1);
        return (commitment){.contract = made->move->argument,
                            .owner = is_first ? ROLE_DEFENDER_1 : ROLE_DEFENDER_2};
    }
    commitment created = {.owner = ROLE_DECLARER};
    if (made->move->verb == VERB_ANNOUNCE_CONTRACT) {
        created.contract = made->move->argument;
    } else if (ends_game_selection(made) && before->game_type != TYPE_TRUMP_GAME) {
        created.contract = before->game_type == TYPE_SLAM ? CONTRACT_SLAM : CONTRACT_MISERE;
    }
    return created;
}

/* The invariants tie the multiplier, and who doubled last, to the level. */
static bool commitments_follow(const change *made) {
    const commitment created = new_commitment(made);
    const int old_count = made->before->commitment_count;
    const int count = old_count + (created.contract != 0);
    if (made->after->commitment_count != count) {
        return misdeal_refuse(made->reason, "there are %d commitments, but should be %d",
                              made->after->commitment_count, count);
    }
    for (int id = 1; id <= count; id++) {
        const commitment *was = id > old_count ? &created : &made->before->commitments[id - 1];
        const commitment *now = &made->after->commitments[id - 1];
        const bool doubled =
            made->move->verb == VERB_DOUBLE_COMMITMENT && made->move->argument == id;
        if (now->contract != was->contract || now->owner != was->owner) {
            return misdeal_refuse(made->reason,
                                  "c%d has another contract or owner than was announced", id);
        }
        if (now->level != was->level + doubled) {
            return misdeal_refuse(made->reason, "c%d is at level %d, but should be at %d", id,
                                  now->level, was->level + doubled);
        }
    }
    return true;
}

/* The invariants tie the Open Hand's outcome to the responses. */
static bool open_hand_follows(const change *made) {
    const uint8_t verb = made->move->verb;
    const bool is_open = made->before->open_hand != NO_OPEN_HAND || verb == VERB_DECLARE_OPEN_HAND;
    if (is_open != (made->after->open_hand != NO_OPEN_HAND)) {
        return misdeal_refuse(made->reason, "a hand is open from its declaration to the next deal");
    }
    for (misdeal_seat seat = 1; is_open && seat != SEAT_END; seat++) {
        const bool responds = verb == VERB_RESPOND_TO_OPEN_HAND && seat == made->seat;
        if (!word_is(made, "a response to the Open Hand", mariash_response_words,
                     made->after->open_hand_response[seat],
                     responds ? made->move->argument : made->before->open_hand_response[seat])) {
            return false;
        }
    }
    return true;
}

OUT_OF_LINE static bool stakes_follow(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    return commitments_follow(&made) && open_hand_follows(&made);
}

static bool stakes_are_untouched(const deal_state *before, const deal_state *after) {
    return before->commitment_count == after->commitment_count &&
           before->open_hand == after->open_hand &&
           memcmp(before->commitments, after->commitments, sizeof after->commitments) == 0 &&
           memcmp(before->open_hand_response, after->open_hand_response, SEAT_END) == 0;
}

bool mariash_promise_commitments(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    /* Most moves play a card, and have only to leave all this alone. */
    if (made.move->verb == VERB_PLAY_CARD && stakes_are_untouched(made.before, made.after)) {
        return true;
    }
    return made.move->verb == VERB_NEXT_DEAL || stakes_follow(step, breach);
}
