/* A plugin whose fields lie beyond the state that it declares. */
#include "toy/toy.h"

TOY_GAME(.name = "malformed", .state_size = offsetof(toy_state, to_move));
