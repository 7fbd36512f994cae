/* One build, as it is compared with the other. */
#ifndef MISDEAL_DIFF_BUILD_H
#define MISDEAL_DIFF_BUILD_H

#include <misdeal/harness/diff.h>

typedef struct diff_build {
    const misdeal_plugin *plugin;
    /* The same game, with exactly those fields hashed that both builds declare. Its hash goes by
     * names, and is kept up incrementally, which makes it a cheap digest of the shared fields. */
    misdeal_plugin *shared;
    /* For each field: whether the builds could differ in who sees it. */
    bool *has_doubtful_view;
} diff_build;

/* Prepares `plugin` for comparison with `other`. Clear the build, whatever this returns. */
bool diff_build_make(diff_build *build, const misdeal_plugin *plugin, const misdeal_plugin *other,
                     misdeal_text *error);

void diff_build_clear(diff_build *build);

#endif
