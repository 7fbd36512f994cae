/* The vault, with several faults planted at its door, which must not hide one another:
 * a crash at the first move, a broken invariant at the second if the alarm is on, and a hang at the
 * fourth. */
#include "vault.h"

#include <stdlib.h>

static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    (void)seat, (void)events;
    vault_state *vault = state;
    const vault_move number = *(const vault_move *)move;
    if (vault->pins_set == 0 && number == 7) {
        abort();
    }
    if (vault->pins_set == 1 && number == 2 && vault->alarmed) {
        vault->gold_inside--;
    }
    for (volatile bool stuck = vault->pins_set == 3 && number == 8; stuck;) {
    }
    vault_turn(vault, number);
}

VAULT_GAME("trapped", reduce);
