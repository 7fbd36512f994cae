/* The toy game, with a signed overflow that changes nothing when a Dagger is played. A test
 * compiles it with -fsanitize=undefined. */
#include "toy.h"

static void reduce_overflowing(void *state, misdeal_seat seat, const void *move,
                               misdeal_events *events) {
    static volatile int32_t largest = INT32_MAX;
    toy_reduce(state, seat, move, events);
    const volatile int32_t sum = largest + (((const toy_move *)move)->card == TOY_DAGGER);
    (void)sum;
}

TOY_GAME(.name = "toy", .reduce = reduce_overflowing);
