/* Kept games: those that showed something new, to be played on from. */
#ifndef MISDEAL_SEARCH_KEPT_H
#define MISDEAL_SEARCH_KEPT_H

#include "run/runner.h"
#include "search/policy.h"

enum { MISDEAL_MARK_MAX = 8 };

/* A position in a game, and why it is worth coming back to. */
typedef struct misdeal_mark {
    uint32_t move_count;
    misdeal_feature feature;
    uint32_t distance; /* from the goal, where there is one */
} misdeal_mark;

/* A game and what is known of it. It is one flat block of `size` bytes, to free(), in which the
 * game's history follows this head. */
typedef struct misdeal_kept {
    size_t size;
    misdeal_policy policy; /* the one that got there */
    uint32_t mark_count;
    misdeal_mark marks[MISDEAL_MARK_MAX];
} misdeal_kept;

/* Returns the game. */
static inline const misdeal_history *misdeal_kept_history(const misdeal_kept *kept) {
    return (const misdeal_history *)(kept + 1);
}

/* Returns the first `move_count` moves of a game, with no marks. */
misdeal_kept *misdeal_kept_new(const misdeal_history *history, uint64_t move_count);

/* Returns the room that a game takes in a row of them, each of which is aligned. */
static inline size_t misdeal_kept_room(const misdeal_kept *kept) {
    const size_t alignment = _Alignof(misdeal_kept);
    return (kept->size + alignment - 1) / alignment * alignment;
}

/* Returns a copy. */
misdeal_kept *misdeal_kept_copy(const misdeal_kept *kept);

/* ---- Shelves ---- */

/* A list of games, which it owns unless it is borrowed. All zero is the empty one. */
typedef struct misdeal_shelf {
    misdeal_kept **games;
    size_t count;
    size_t capacity;
    size_t size; /* of all the games, in bytes */
    /* Set in a worker, whose games are the parent's or lie on its slate. None is freed there, which
     * would also have the system copy a page of the parent's for each. */
    bool is_borrowed;
} misdeal_shelf;

/* Appends a game, and takes it over. */
void misdeal_shelf_add(misdeal_shelf *shelf, misdeal_kept *kept);

/* Frees the games of a shelf that is not borrowed, and leaves it empty. */
void misdeal_shelf_clear(misdeal_shelf *shelf);

/* Returns the level of the game's rarest mark. */
unsigned misdeal_kept_level(const misdeal_kept *kept, const misdeal_levels *levels);

/* Adds a game that has marks, and drops others, common ones first, to stay within a fixed size. */
void misdeal_shelf_offer(misdeal_shelf *shelf, misdeal_kept *kept, const misdeal_levels *levels,
                         misdeal_stream *random);

/* Picks one of the games that were added last. The shelf must not be empty. */
const misdeal_kept *misdeal_shelf_recent(const misdeal_shelf *shelf, misdeal_stream *random);

/* Picks a game and one of its marks, favouring the rare and those near the goal. The shelf must not
 * be empty, and its games must have marks. */
const misdeal_kept *misdeal_shelf_pick(const misdeal_shelf *shelf, const misdeal_levels *levels,
                                       misdeal_stream *random, misdeal_mark *mark);

#endif
