/* The table of invariants, in the order in which they are checked. */
#include "invariants.h"

#include "../table.h"

const misdeal_invariant mariash_invariants[] = {{"ranges", mariash_invariant_ranges},
                                                {"census", mariash_invariant_census},
                                                {"turn", mariash_invariant_turn},
                                                {"trump", mariash_invariant_trump},
                                                {"sizes", mariash_invariant_sizes},
                                                {"open-hand", mariash_invariant_open_hand},
                                                {"commitments", mariash_invariant_commitments},
                                                {"end-of-play", mariash_invariant_end_of_play},
                                                {"points", mariash_invariant_points},
                                                {"money", mariash_invariant_money},
                                                {0}};
