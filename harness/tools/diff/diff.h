/* Running two builds of a game, plugins or engines, in step, to find where they first differ.
 * docs/divergence.md says what is compared. */
#ifndef MISDEAL_TOOLS_DIFF_DIFF_H
#define MISDEAL_TOOLS_DIFF_DIFF_H

#include "replay/replay.h"

/* What differs. */
typedef enum misdeal_aspect {
    MISDEAL_ASPECT_FIELD,
    MISDEAL_ASPECT_MOVES,    /* the list of legal moves */
    MISDEAL_ASPECT_VIEW,     /* what a seat may see */
    MISDEAL_ASPECT_LEGALITY, /* one build accepts a move that the other refuses */
    MISDEAL_ASPECT_DEAL,     /* the new build refuses the opening */
    MISDEAL_ASPECT_OLD_DIES, /* it crashes or hangs where the other goes on */
    MISDEAL_ASPECT_NEW_DIES,
    MISDEAL_ASPECT_NONE,
    MISDEAL_ASPECT_EVENTS, /* what a move reports, and to whom */
    MISDEAL_ASPECT_SEED    /* what a seed deals with the options left out */
} misdeal_aspect;

/* One thing on which the builds disagree, such as `coins`, with what each makes of it. */
typedef struct misdeal_mismatch {
    char *name, *old_value, *new_value;
} misdeal_mismatch;

/* It owns all that it points to. */
typedef struct misdeal_difference {
    misdeal_aspect aspect;
    /* Where it shows: in a trace that was given, or else in `trace`. */
    uint64_t line;        /* 0 for a fresh game */
    uint64_t move_number; /* 0 at the deal */
    char *move;           /* as "p1 pass"; null at the deal */
    misdeal_mismatch *mismatches;
    size_t mismatch_count;
    /* A shrunk trace that passes on the old build and fails on the new one; the other way round if
     * the old one dies. It has several games if the difference needs earlier ones in the process.
     * No line of a trace checks events or options, so for those it only leads to the difference. */
    char *trace;
    uint64_t trace_moves;
    bool is_confirmed; /* that was seen to be so, in fresh processes */
} misdeal_difference;

/* What has been compared so far. */
typedef struct misdeal_diff_totals {
    uint64_t games;
    uint64_t moves;
    uint64_t faults; /* games cut short by a crash or a hang that is no difference */
} misdeal_diff_totals;

typedef struct misdeal_diff_settings {
    const misdeal_plugin *old_build, *new_build;
    /* The seed of fresh games, and the revision and options that are the same in all of them. */
    const misdeal_opening *opening;
    const misdeal_opening *fallback; /* as in misdeal_replay_settings */
    double timeout;                  /* as in misdeal_child_settings */
    /* All optional. */
    void (*progress)(const misdeal_diff_totals *totals, void *context);
    void (*warn)(const char *message, void *context);
    /* A trace that the old build cannot read, or cannot play to its end. */
    void (*report)(const misdeal_verdict *verdict, void *context);
    void *context;
} misdeal_diff_settings;

typedef struct misdeal_diff misdeal_diff;

/* Returns a comparison, or null. All that `settings` points to must outlive it. Isolated. */
misdeal_diff *misdeal_diff_new(const misdeal_diff_settings *settings, misdeal_text *error);

/* Frees the comparison and its difference. */
void misdeal_diff_free(misdeal_diff *diff);

/* Compares the builds on the traces of a file, unless a difference has been found. Their hashes
 * and checks are not judged. Returns MISDEAL_FAILED for a difference, and MISDEAL_ERROR if a trace
 * could not be compared as far as it goes. Isolated. */
misdeal_status misdeal_diff_file(misdeal_diff *diff, const char *path);

/* Compares them on fresh games, up to a difference, a signal to stop, or the first of the two
 * limits that is not 0. The games depend only on the seed and the old build. Without a difference,
 * returns MISDEAL_ERROR if a game was cut short by a fault. Isolated. */
misdeal_status misdeal_diff_fresh(misdeal_diff *diff, double seconds, uint64_t games,
                                  misdeal_text *error);

/* Compares what seeds deal with the options left out, but for those of `settings->opening`: under
 * its revision, or else under each that both builds have. Isolated. */
misdeal_status misdeal_diff_deals(misdeal_diff *diff, misdeal_text *error);

/* Returns whether any move has been compared, be it one that both builds refuse. */
bool misdeal_diff_has_compared_moves(const misdeal_diff *diff);

/* Returns the first difference, or null if there has been none. */
const misdeal_difference *misdeal_diff_difference(const misdeal_diff *diff);

/* Returns what has been compared. */
misdeal_diff_totals misdeal_diff_progress(const misdeal_diff *diff);

/* `is_hashed` says whether the field is in the hashes of a revision that both builds have. */
typedef void misdeal_unshared_visitor(const char *path, bool is_hashed, void *context);

/* Calls `visit` with each field or record member that `one` declares and `other` does not. */
void misdeal_each_unshared_field(const misdeal_plugin *one, const misdeal_plugin *other,
                                 misdeal_unshared_visitor *visit, void *context);

/* The same between a plugin and an engine, for either as `one`, by the paths that the engine has
 * shown so far. Does nothing for two builds of one kind. */
void misdeal_diff_each_unshared_path(const misdeal_diff *diff, const misdeal_plugin *one,
                                     misdeal_unshared_visitor *visit, void *context);

/* Calls `visit` with each field or member that both declare, and that is in the hashes of `one`
 * under a revision of both builds under which `other` leaves it out. */
void misdeal_each_rehashed_field(const misdeal_plugin *one, const misdeal_plugin *other,
                                 void (*visit)(const char *path, void *context), void *context);

/* Calls `visit` with each kind of event that `one` declares and `other` does not. */
void misdeal_each_unshared_event(const misdeal_plugin *one, const misdeal_plugin *other,
                                 void (*visit)(const char *name, void *context), void *context);

/* Returns an aspect's name, such as "field". */
const char *misdeal_aspect_name(misdeal_aspect aspect);

#endif
