/* One build, as it is compared with the other. */
#ifndef MISDEAL_TOOLS_DIFF_BUILD_H
#define MISDEAL_TOOLS_DIFF_BUILD_H

#include "tools/diff/diff.h"

typedef struct diff_build {
    const misdeal_plugin *plugin;
    /* The same game, with exactly those fields hashed that both builds declare. Its hash goes by
     * names, and is kept up incrementally, which makes it a cheap digest of the shared fields. */
    misdeal_plugin *shared;
    /* For each field: whether the builds could differ in who sees it. */
    bool *has_doubtful_view;
    bool has_doubtful_part; /* that is so of a number per card, or of a member of a record */
    const misdeal_plugin *other;
    /* For each kind of event, from 1: the hash of its name, or 0 if the other build lacks it. */
    uint64_t *event_names;
    uint64_t *card_names; /* the hash of each card's name, from 1 */
} diff_build;

/* Prepares `plugin` for comparison with `other`. Clear the build, whatever this returns. */
bool diff_build_make(diff_build *build, const misdeal_plugin *plugin, const misdeal_plugin *other,
                     misdeal_text *error);

/* Returns whether the builds could differ in who sees a per-card path or a member of a record. */
bool diff_part_is_doubtful(const diff_build *build, const misdeal_path *path);

void diff_build_clear(diff_build *build);

#endif
