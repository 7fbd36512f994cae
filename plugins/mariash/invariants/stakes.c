/* What is being played for: the commitments, or an Open Hand. */
#include "invariants.h"

#include "../contracts.h"

static bool commitment_holds(const deal_state *deal, int id, misdeal_text *reason) {
    const commitment *bound = &deal->commitments[id - 1];
    if (bound->id != id || bound->owner < ROLE_DECLARER || bound->owner >= ROLE_END ||
        (bound->owner == ROLE_DECLARER) != (id == 1)) {
        return misdeal_refuse(reason, "c1 must be the declarer's, and c2 and c3 the defence's");
    }
    if (bound->contract >= CONTRACT_END ||
        mariash_contracts[bound->contract].game_type != deal->game_type ||
        (id > 1 && deal->game_type != TYPE_TRUMP_GAME)) {
        return misdeal_refuse(reason, "c%d does not belong to this game type", id);
    }
    if (bound->level > LEVEL_MAX || bound->multiplier != 1U << bound->level) {
        return misdeal_refuse(reason, "c%d has level %d and multiplier %d", id, bound->level,
                              bound->multiplier);
    }
    const uint8_t owner = side_of_owner(bound);
    const uint8_t doubler = bound->level % 2 == 1 ? other_side(owner) : owner;
    return bound->last_doubled_by == (bound->level == 0 ? NO_SIDE : doubler) ||
           misdeal_refuse(reason, "c%d is at level %d, but the wrong side doubled it last", id,
                          bound->level);
}

bool mariash_invariant_commitments(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    const bool announced = deal->phase >= PHASE_CONTRACT_SELECTION && deal->step != STEP_ANNOUNCE &&
                           deal->open_hand == NO_OPEN_HAND;
    if (announced != (deal->commitment_count > 0)) {
        return misdeal_refuse(reason, "there are commitments exactly once a contract is announced");
    }
    for (int id = 1; id <= deal->commitment_count; id++) {
        if (!commitment_holds(deal, id, reason)) {
            return false;
        }
    }
    if (deal->commitment_count == COMMITMENTS_MAX &&
        deal->commitments[1].contract == deal->commitments[2].contract) {
        return misdeal_refuse(reason, "the defence has the same contract twice");
    }
    return (deal->talon & cards_of_suit(deal->trump) & cards_of_rank(SEVEN)) == 0 ||
           !side_owns_part(deal, SIDE_DECLARER, PART_SEVEN) ||
           misdeal_refuse(reason, "the declarer announced the seven, but discarded it");
}

bool mariash_invariant_open_hand(const void *state, misdeal_text *reason) {
    const deal_state *deal = deal_of(state);
    const bool is_pending = deal->open_hand == OPEN_HAND_PENDING;
    const bool is_answered = deal->open_hand != NO_OPEN_HAND && !is_pending;
    if (is_pending != (deal->step == STEP_OPEN_HAND) ||
        (is_answered && (deal->phase < PHASE_PLAYING_TRICKS || deal->trump == NO_SUIT))) {
        return misdeal_refuse(reason, "the Open Hand does not fit the phase or the game type");
    }
    int acceptances = 0;
    for (misdeal_seat seat = 1; seat != SEAT_END; seat++) {
        const uint8_t response = deal->open_hand_response[seat];
        const bool was_asked =
            is_answered || (is_pending && (deal->responded & misdeal_only(seat)) != 0);
        if (response >= RESPONSE_END ||
            (response != NO_RESPONSE) != (was_asked && seat != deal->declarer)) {
            return misdeal_refuse(reason, "p%d's response does not fit the Open Hand", seat);
        }
        acceptances += response == RESPONSE_ACCEPT;
    }
    return (acceptances == 2) == (deal->open_hand == OPEN_HAND_ACCEPTED) ||
           misdeal_refuse(reason, "an Open Hand is accepted exactly if both defenders accept");
}
