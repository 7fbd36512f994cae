/* A plugin from the future. */
#include "toy/toy.h"

TOY_GAME(.name = "newer_abi", .abi.version = MISDEAL_ABI_VERSION + 1);
