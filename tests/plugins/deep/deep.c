/* The vault, with one fault that is planted behind its whole combination. */
#include "vault.h"

static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    (void)seat, (void)events;
    vault_state *vault = state;
    vault_turn(vault, *(const vault_move *)move);
    if (vault->pins_set == VAULT_PIN_COUNT) {
        vault->gold_inside = 1;
    }
}

VAULT_GAME("deep", reduce);
