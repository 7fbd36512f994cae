#include "rng.h"

int rngSeed = 1;

int rngBelow(int bound) {
    rngSeed = (int)(48271LL * rngSeed % RNG_MODULUS);
    return rngSeed % bound;
}
