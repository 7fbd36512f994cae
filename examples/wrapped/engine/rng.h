/* The Park-Miller generator. There is one for the whole program. */
#ifndef RNG_H
#define RNG_H

#define RNG_MODULUS 2147483647

extern int rngSeed; /* from 1 to RNG_MODULUS - 1 */

/* Returns a number from 0 to bound - 1. */
int rngBelow(int bound);

#endif
