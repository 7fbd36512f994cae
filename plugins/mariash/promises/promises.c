/* The table of promises. Effects come first: what is offered means little in a wrong position. */
#include "promises.h"

#include "../table.h"

const misdeal_promise mariash_promises[] = {{"card-movement", mariash_promise_cards},
                                            {"turn-order", mariash_promise_turn},
                                            {"game-and-trump", mariash_promise_game},
                                            {"contracts-and-doubling", mariash_promise_commitments},
                                            {"tricks-and-points", mariash_promise_points},
                                            {"payments", mariash_promise_payments},
                                            {"derived-paths", mariash_promise_derived_paths},
                                            {"selection-offers", mariash_promise_selection_offers},
                                            {"contract-offers", mariash_promise_contract_offers},
                                            {"trick-duties", mariash_promise_trick_duties},
                                            {"views", mariash_promise_views},
                                            {"discreet-events", mariash_promise_discreet_events},
                                            {0}};

/* The promises speak of suits and ranks, and so of every card of the pack. */
bool mariash_has_promise(misdeal_card_id card) {
    return card >= 1 && card <= DECK_SIZE;
}
