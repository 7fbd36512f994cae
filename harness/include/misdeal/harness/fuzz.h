/* Fuzzing: searching a game for broken laws. */
#ifndef MISDEAL_HARNESS_FUZZ_H
#define MISDEAL_HARNESS_FUZZ_H

#include <misdeal/harness/findings.h>

#endif
