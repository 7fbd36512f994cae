/* Saying as `expect` lines what a hash says of a position. */
#ifndef MISDEAL_SHRINK_EXPECTATIONS_H
#define MISDEAL_SHRINK_EXPECTATIONS_H

#include "shrink/script.h"
#include "shrink/shrink.h"

/* Writes an `expect` line for what is known of the position that should follow the script's moves,
 * and whose hash was recorded: the paths that the hash can be solved for, and then every path as
 * the fixed build has it, if there is one. Isolated. */
void shrink_write_expectations(const misdeal_shrink_settings *settings, const shrink_script *script,
                               uint64_t recorded_hash, FILE *stream);

#endif
