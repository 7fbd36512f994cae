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
    bool is_right = made->after->commitment_count == count ||
                    mariash_name_wrong(made->reason, "commitments.count is %d, but should be %d",
                                       made->after->commitment_count, count);
    for (int id = 1; id <= count && id <= made->after->commitment_count; id++) {
        const commitment *was = id > old_count ? &created : &made->before->commitments[id - 1];
        const commitment *now = &made->after->commitments[id - 1];
        const bool doubled =
            made->move->verb == VERB_DOUBLE_COMMITMENT && made->move->argument == id;
        if (now->contract != was->contract) {
            is_right =
                mariash_name_wrong(made->reason, "commitments.c%d.contract is %s, but should be %s",
                                   id, mariash_contract_words[now->contract - 1],
                                   mariash_contract_words[was->contract - 1]);
        }
        if (now->owner != was->owner) {
            is_right = mariash_name_wrong(
                made->reason, "commitments.c%d.owner is %s, but should be %s", id,
                mariash_role_words[now->owner - 1], mariash_role_words[was->owner - 1]);
        }
        if (now->level != was->level + doubled) {
            is_right =
                mariash_name_wrong(made->reason, "commitments.c%d.level is %d, but should be %d",
                                   id, now->level, was->level + doubled);
        }
    }
    return is_right;
}

/* The invariants tie the Open Hand's outcome to the responses. */
static bool open_hand_follows(const change *made) {
    static const char *const paths[SEAT_END] = {NULL, "p1.open_hand_response",
                                                "p2.open_hand_response", "p3.open_hand_response"};
    const uint8_t verb = made->move->verb;
    const bool is_open = made->before->open_hand != NO_OPEN_HAND || verb == VERB_DECLARE_OPEN_HAND;
    bool is_right =
        is_open == (made->after->open_hand != NO_OPEN_HAND) ||
        mariash_name_wrong(made->reason, "open_hand is %s, but should be %s",
                           is_open ? "none" : "declared", is_open ? "declared" : "none");
    for (misdeal_seat seat = 1; is_open && seat != SEAT_END; seat++) {
        const bool responds = verb == VERB_RESPOND_TO_OPEN_HAND && seat == made->seat;
        is_right &= word_is(
            made, paths[seat], mariash_response_words, made->after->open_hand_response[seat],
            responds ? made->move->argument : made->before->open_hand_response[seat]);
    }
    return is_right;
}

static bool stakes_follow(const misdeal_step *step, misdeal_breach *breach) {
    const change made = change_in(step, breach);
    const bool are_right = commitments_follow(&made);
    return open_hand_follows(&made) && are_right;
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
