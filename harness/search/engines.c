/* The table of engines. */
#include "search/fuzzers/engines.h"
#include "search/run.h"

const misdeal_engine misdeal_engines[] = {
    {"swarm", "varies options and ways of playing, and plays on from what is new",
     misdeal_fuzz_swarm},
    {"uniform", "plays every legal move with the same chance, from the default options",
     misdeal_fuzz_uniform},
    {"libfuzzer", "has libFuzzer mutate games, guided by the plugin's code",
     misdeal_fuzz_libfuzzer},
    {"afl", "does so with AFL++", misdeal_fuzz_afl},
    {0},
};
