/* Rebuilding a position as its `exact` set lines would. What becomes of a line depends on its path
 * and its value alone, so only those that changed since the last position need a try. */
#ifndef MISDEAL_LAWS_REBUILD_H
#define MISDEAL_LAWS_REBUILD_H

#include "position/position.h"

typedef struct laws_rebuilder laws_rebuilder;

/* `plugin` must outlive the result. */
laws_rebuilder *laws_rebuilder_new(const misdeal_plugin *plugin);
void laws_rebuilder_free(laws_rebuilder *rebuilder);

/* Does to a dealt `state` what misdeal_set would with the lines that describe `original`, but much
 * faster. May also fail where misdeal_set would not, and then leaves the state unusable.
 * Unless `by_text`, it checks ranges and spellings, but writes no whole line. */
bool laws_rebuild(laws_rebuilder *rebuilder, void *state, const void *original, bool by_text);

#endif
