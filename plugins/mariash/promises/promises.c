/* The table of promises. Effects come first: what is offered means little in a wrong position. */
#include "promises.h"

#include "../table.h"

bool mariash_name_wrong(misdeal_text *reason, const char *format, ...) {
    misdeal_text_add(reason, reason != NULL && reason->length > 0 ? "; " : "");
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(reason, format, arguments);
    va_end(arguments);
    return false;
}

/* misdeal asks no further promise about a move that misplaced cards, so this names what the other
 * promises on effects would have. */
static bool cards_and_the_rest(const misdeal_step *step, misdeal_breach *breach) {
    if (mariash_promise_cards(step, breach)) {
        return true;
    }
    mariash_promise_turn(step, breach);
    mariash_promise_game(step, breach);
    mariash_promise_commitments(step, breach);
    mariash_promise_points(step, breach);
    mariash_promise_payments(step, breach);
    mariash_promise_derived_paths(step, breach);
    return false;
}

const misdeal_promise mariash_promises[] = {{"card-movement", cards_and_the_rest},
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
