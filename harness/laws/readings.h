/* What `parse` made of recent texts. It sees no state, and the same near misses come up again and
 * again, so most of them need not be parsed. */
#ifndef MISDEAL_LAWS_READINGS_H
#define MISDEAL_LAWS_READINGS_H

#include <misdeal/harness/position.h>

typedef struct laws_readings laws_readings;

laws_readings *laws_readings_new(const misdeal_plugin *plugin);
void laws_readings_free(laws_readings *readings);

/* Returns the move that `text` spells, which lasts until the next call, or null if it is none. */
const void *laws_readings_parse(laws_readings *readings, const misdeal_text *text);

#endif
