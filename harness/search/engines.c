/* The table of engines. */
#include "search/run.h"

const misdeal_engine misdeal_engines[] = {
    {"swarm", "varies options and ways of playing, and plays on from what is new",
     misdeal_fuzz_swarm},
    {"uniform", "plays every legal move with the same chance, from the default options",
     misdeal_fuzz_uniform},
    {0},
};
