/* The one shrinker. It proposes simpler versions of a trace, and keeps each that still satisfies
 * its caller's predicate: the same fault, the same difference between builds, or a goal reached.
 * It never calls the plugin. */
#ifndef MISDEAL_SHRINK_PASSES_H
#define MISDEAL_SHRINK_PASSES_H

#include "trace/trace.h"

typedef struct misdeal_shrinker misdeal_shrinker;

/* Returns whether `candidate`, which lasts only for the call, still shows what is wanted. If so, it
 * has filled the empty `played` with the game as it really went: without the moves that were
 * refused, and cut at the point of interest. A misdeal_trace_copy will do. The shrinker frees
 * `played` either way. Adds what it cost to the shrinker's `work`. */
typedef bool misdeal_predicate(misdeal_shrinker *shrinker, const misdeal_trace *candidate,
                               misdeal_trace *played);

/* The caller sets the members down to `outlasts_stop`, and may change them between calls. */
struct misdeal_shrinker {
    misdeal_trace *best; /* satisfies the predicate, and is shrunk in place */
    misdeal_predicate *predicate;
    /* Optional. Has the last word on a played game that is about to become the best. It is the
     * place for a check too expensive for every candidate, and for reporting progress. */
    bool (*accept)(misdeal_shrinker *shrinker, const misdeal_trace *played);
    /* Optional. Returns how many items the `set` line of `path` must keep. Unless that is 0, a
     * number there is not lowered either. */
    size_t (*items_kept)(const misdeal_shrinker *shrinker, const char *path);
    void *context;
    size_t last_lines_kept; /* so many at the end stay as they are */
    /* For a cheap predicate: runs of lines overlap, and those as long as a few turns are tried at
     * every place. */
    bool thorough;
    bool outlasts_stop; /* it goes on even if this process is asked to stop */

    /* Work is counted and not timed, so that a result does not depend on the machine. Its unit is
     * one move made. */
    uint64_t work, work_limit;
    /* But what an engine loses to hangs and new starts is only known in seconds. */
    const misdeal_engine *engine;
    double lost_limit;
    double deadline; /* as misdeal_wall_seconds, or 0: for a game that is too slow for any budget */
    /* For the predicate: the candidate has the opening of `best` and so many of its first lines, or
     * this is 0. */
    size_t lines_unchanged;
};

typedef enum misdeal_shrink_pass {
    MISDEAL_SHRINK_LINES = 1,      /* takes away runs of lines of any kind, from the end back */
    MISDEAL_SHRINK_MOVE_ITEMS = 2, /* takes items from the lists in moves */
    MISDEAL_SHRINK_OPTIONS = 4,    /* takes away options and their items, and lowers numbers */
    MISDEAL_SHRINK_SETS = 8,       /* does the same to `set` lines */
    MISDEAL_SHRINK_SEED = 16       /* tries the smallest seeds */
} misdeal_shrink_pass;

/* Allows `moves` more work from now on, or a slow game's share of that (see misdeal_budget), but
 * then enough to play the best trace some hundred times. Isolated. */
void misdeal_shrinker_allow(misdeal_shrinker *shrinker, const misdeal_plugin *plugin,
                            uint64_t moves);

/* Returns whether the shrinker has a deadline, and that has passed. */
bool misdeal_shrinker_is_late(const misdeal_shrinker *shrinker);

/* Returns whether there is work and time left, and no request to stop that the shrinker heeds. */
bool misdeal_shrinker_goes_on(const misdeal_shrinker *shrinker);

/* Runs `passes`, a sum of misdeal_shrink_pass, over and over until they gain nothing or the
 * shrinker may not go on. Returns whether the best trace changed. */
bool misdeal_shrink_trace(misdeal_shrinker *shrinker, unsigned passes);

/* ---- For a caller with passes of its own. Each returns whether the best trace changed. ---- */

/* Runs each of `passes` once, in the order above. */
bool misdeal_shrink_once(misdeal_shrinker *shrinker, unsigned passes);

/* Puts a candidate to the predicate, and adopts the played game if it is simpler than the best. */
bool misdeal_shrinker_try(misdeal_shrinker *shrinker, const misdeal_trace *candidate);

/* Makes a game that satisfies the predicate the best, simpler or not, if `accept` agrees. Leaves
 * `played` empty. */
bool misdeal_shrinker_adopt(misdeal_shrinker *shrinker, misdeal_trace *played);

/* Returns whether `left` has fewer lines after its opening, else fewer in it, else fewer items in
 * lists, else shorter text, else text that comes first in the alphabet. */
bool misdeal_trace_is_simpler(const misdeal_trace *left, const misdeal_trace *right);

/* ---- Lists, as text: `2 Copper, Estate` has three items, and `none` has none ---- */

/* Returns the number of items. */
size_t misdeal_list_count(const char *list);

/* Returns `list` without `count` items from `first` on, to free(). */
char *misdeal_list_without(const char *list, size_t first, size_t count);

/* Returns `list` without the first run of copies of the item `name`, to free(). */
char *misdeal_list_without_item(const char *list, const char *name);

#endif
