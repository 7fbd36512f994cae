/* Rebuilding a position from its fields without the detour through text. */
#ifndef MISDEAL_LAWS_COPY_H
#define MISDEAL_LAWS_COPY_H

#include "internal/views.h"
#include <misdeal/harness/position.h>

/* Returns true only if `set` would accept every item of a stored part, in a game of `seat_count`
 * seats, and would store it as it is. Whatever is unusual is left to misdeal_set, which can say
 * what is wrong with it. Calls the plugin's spellings. */
bool laws_is_settable(const misdeal_plugin *plugin, uint32_t seat_count, const core_part *part,
                      const void *state);

/* Does to a dealt state what misdeal_set would with the lines that describe `original`, short of
 * calling `after_set`. Both have `seat_count` seats, and all parts of `original` are settable. */
void laws_copy_fields(const misdeal_plugin *plugin, uint32_t seat_count, void *state,
                      const void *original);

#endif
