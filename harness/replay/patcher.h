/* A patcher: copies a file while changing some lines, in the file's own encoding, line ends and
 * quoting. Lines are changed in rising order. */
#ifndef MISDEAL_REPLAY_PATCHER_H
#define MISDEAL_REPLAY_PATCHER_H

#include "base/base.h"

typedef enum misdeal_patch_kind {
    MISDEAL_PATCH_HASH,   /* the text is `@` and the old digits, then `@` and the new ones */
    MISDEAL_PATCH_VALUE,  /* the text replaces the value of a `saw` line */
    MISDEAL_PATCH_REMOVE, /* a `saw` line goes, but for its comment */
    MISDEAL_PATCH_BEFORE, /* the text is a new line, quoted and indented as this `saw` line is */
    MISDEAL_PATCH_AFTER
} misdeal_patch_kind;

typedef struct misdeal_patcher misdeal_patcher;

/* Returns a patcher of the file at `path`, which must outlive it. Touches nothing yet. */
misdeal_patcher *misdeal_patcher_new(const char *path);

/* Changes a line. On one line, new lines before it come first, and those after it last.
 * A failure is kept for misdeal_patcher_commit. */
void misdeal_patcher_apply(misdeal_patcher *patcher, uint64_t line, misdeal_patch_kind kind,
                           const char *text);

/* Puts the changed file in place, unless there was no change. */
bool misdeal_patcher_commit(misdeal_patcher *patcher, misdeal_text *error);

/* Drops whatever was not committed. */
void misdeal_patcher_free(misdeal_patcher *patcher);

#endif
