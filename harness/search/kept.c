/* Packing a game into one block, and keeping a bounded number of them. */
#include "search/kept.h"
#include "search/chance.h"

#include <stdlib.h>

enum { SHELF_GAME_MAX = 2048, SHELF_SIZE_MAX = 8 << 20, CONTESTANT_COUNT = 4, RECENT_COUNT = 256 };

misdeal_kept *misdeal_kept_new(const misdeal_history *history, uint64_t move_count) {
    misdeal_history *game = misdeal_history_copy(history, move_count);
    misdeal_kept *kept = misdeal_allocate(1, sizeof *kept + game->size);
    kept->size = sizeof *kept + game->size;
    memcpy(kept + 1, game, game->size);
    misdeal_history_free(game);
    return kept;
}

misdeal_kept *misdeal_kept_copy(const misdeal_kept *kept) {
    return memcpy(misdeal_allocate(1, kept->size), kept, kept->size);
}

/* ---- Shelves ---- */

void misdeal_shelf_add(misdeal_shelf *shelf, misdeal_kept *kept) {
    shelf->games =
        misdeal_make_room(shelf->games, shelf->count, &shelf->capacity, sizeof(misdeal_kept *));
    shelf->games[shelf->count++] = kept;
    shelf->size += kept->size;
}

void misdeal_shelf_clear(misdeal_shelf *shelf) {
    for (size_t index = 0; index < shelf->count; index++) {
        free(shelf->games[index]);
    }
    free(shelf->games);
    *shelf = (misdeal_shelf){0};
}

/* Returns how dull a mark is: first by its distance, if that is wanted, then by its level. */
static uint64_t dullness(const misdeal_mark *mark, const misdeal_levels *levels, bool by_distance) {
    return (by_distance ? (uint64_t)mark->distance << 8U : 0) + levels->of[mark->feature];
}

static const misdeal_mark *best_mark(const misdeal_kept *kept, const misdeal_levels *levels,
                                     bool by_distance) {
    /* With its place in the lowest bits, the least dull mark is a plain minimum. */
    uint64_t best = UINT64_MAX;
    for (uint32_t index = 0; index < kept->mark_count; index++) {
        const uint64_t rank =
            dullness(&kept->marks[index], levels, by_distance) * MISDEAL_MARK_MAX + index;
        best = rank < best ? rank : best;
    }
    return &kept->marks[best % MISDEAL_MARK_MAX];
}

unsigned misdeal_kept_level(const misdeal_kept *kept, const misdeal_levels *levels) {
    return levels->of[best_mark(kept, levels, false)->feature];
}

void misdeal_shelf_offer(misdeal_shelf *shelf, misdeal_kept *kept, const misdeal_levels *levels,
                         misdeal_stream *random) {
    while (shelf->count >= SHELF_GAME_MAX ||
           (shelf->count > 0 && shelf->size + kept->size > SHELF_SIZE_MAX)) {
        size_t loser = 0;
        uint64_t worst = 0;
        for (unsigned round = 0; round < CONTESTANT_COUNT; round++) {
            const size_t index = (size_t)misdeal_random_below(random, shelf->count);
            const uint64_t dull =
                dullness(best_mark(shelf->games[index], levels, true), levels, true);
            if (dull >= worst) {
                worst = dull;
                loser = index;
            }
        }
        shelf->size -= shelf->games[loser]->size;
        if (!shelf->is_borrowed) {
            free(shelf->games[loser]);
        }
        memmove(&shelf->games[loser], &shelf->games[loser + 1],
                (--shelf->count - loser) * sizeof(misdeal_kept *));
    }
    misdeal_shelf_add(shelf, kept);
}

const misdeal_kept *misdeal_shelf_recent(const misdeal_shelf *shelf, misdeal_stream *random) {
    const uint64_t reach = shelf->count < RECENT_COUNT ? shelf->count : RECENT_COUNT;
    /* Of a few, the one that showed most. */
    const misdeal_kept *winner = NULL;
    for (unsigned round = 0; round < CONTESTANT_COUNT; round++) {
        const misdeal_kept *kept =
            shelf->games[shelf->count - 1 - misdeal_random_below(random, reach)];
        winner = winner == NULL || kept->mark_count > winner->mark_count ? kept : winner;
    }
    return winner;
}

const misdeal_kept *misdeal_shelf_pick(const misdeal_shelf *shelf, const misdeal_levels *levels,
                                       misdeal_stream *random, misdeal_mark *mark) {
    const bool by_distance = !misdeal_one_in(random, 4);
    /* Small contests keep the search broad, and large ones press on from the very best. */
    const uint64_t contestant_count = misdeal_any_scale(random, 1, 6);
    const misdeal_kept *winner = NULL;
    for (uint64_t round = 0; round < contestant_count || winner == NULL; round++) {
        const misdeal_kept *kept = shelf->games[misdeal_random_below(random, shelf->count)];
        const misdeal_mark *own = best_mark(kept, levels, by_distance);
        if (winner == NULL ||
            dullness(own, levels, by_distance) < dullness(mark, levels, by_distance)) {
            winner = kept;
            *mark = *own;
        }
    }
    return winner;
}
