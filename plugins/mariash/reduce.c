/* From a move to its effect. */
#include "rules.h"
#include "table.h"

void mariash_reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    (void)seat; /* only the seat to move has valid moves */
    match_state *match = state;
    deal_state *deal = &match->deal;
    const mariash_move *chosen = move;
    switch (chosen->verb) {
    case VERB_CHOOSE_TRUMP:
        mariash_choose_trump(deal, chosen->argument, events);
        break;
    case VERB_CHOOSE_TRUMP_BLIND:
        mariash_choose_trump_blind(deal, events);
        break;
    case VERB_SELECT_GAME_TYPE:
        mariash_select_game_type(deal, chosen->argument, events);
        break;
    case VERB_DISCARD_TALON:
        mariash_discard(deal, chosen->discards, events);
        break;
    case VERB_ACCEPT_GAME_TYPE:
        mariash_accept_game_type(deal, events);
        break;
    case VERB_TAKE_TALON:
        mariash_take_talon(deal, events);
        break;
    case VERB_ANNOUNCE_CONTRACT:
    case VERB_ANNOUNCE_DEFENSE_CONTRACT:
        mariash_announce(deal, chosen->argument, events);
        break;
    case VERB_DECLARE_OPEN_HAND:
        mariash_declare_open_hand(deal, events);
        break;
    case VERB_ACCEPT_CONTRACTS:
        mariash_accept_contracts(deal, events);
        break;
    case VERB_DOUBLE_COMMITMENT:
        mariash_double(deal, chosen->argument, events);
        break;
    case VERB_RESPOND_TO_OPEN_HAND:
        mariash_respond_to_open_hand(match, chosen->argument, events);
        break;
    case VERB_PLAY_CARD:
        mariash_play_card(match, chosen->argument, events);
        break;
    default:
        mariash_next_deal(match, events);
        break;
    }
}
