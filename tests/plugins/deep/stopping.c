/* The vault, where one number stops the process. */
#include "vault.h"

#include <signal.h>

static void reduce(void *state, misdeal_seat seat, const void *move, misdeal_events *events) {
    (void)seat, (void)events;
    const vault_move number = *(const vault_move *)move;
    if (number == 7) {
        raise(SIGSTOP);
    }
    vault_turn(state, number);
}

VAULT_GAME("stopping", reduce);
