/* The toy game with none of the optional members that laws need. */
#include "toy/toy.h"

TOY_GAME(.name = "unchecked", .invariants = NULL, .promises = NULL, .has_promise = NULL,
         .redeal = NULL);
