/* The toy game, but it refuses every deal, which `diff` must tell from a crash. */
#include "toy/toy.h"

static bool refuse_deal(void *state, const misdeal_setup *setup, misdeal_text *reason) {
    (void)state;
    (void)setup;
    return misdeal_refuse(reason, "the box is empty");
}

TOY_GAME(.name = "toy", .deal = refuse_deal);
