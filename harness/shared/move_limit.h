/* Telling from its size alone that a file is within the limit on moves. */
#ifndef MISDEAL_SHARED_MOVE_LIMIT_H
#define MISDEAL_SHARED_MOVE_LIMIT_H

#include <stdbool.h>
#include <stdint.h>

/* Returns whether `size` bytes could hold a trace past the limit on moves. */
bool misdeal_has_room_for_too_many_moves(uint64_t size);

#endif
