/* Each try replays the game without a run of its moves. A later move that is then illegal is left
 * out too, so that a whole turn can go although its parts depend on each other. */
#include "search/shorten.h"

#include <stdlib.h>

enum {
    EFFORT_MAX = 4000000, /* moves tried, which is about a second */
    SLIDING_RUN_MAX = 16  /* runs up to this long are tried at every place */
};

typedef struct shortening {
    const misdeal_goal *goal;
    misdeal_table *table;
    misdeal_opening opening;
    uint64_t effort;
} shortening;

/* Returns whether the game reaches the goal without the moves from `first` to before `end`. */
static bool arrives_without(shortening *work, const misdeal_kept *game, uint32_t first,
                            uint32_t end) {
    misdeal_table *table = work->table;
    misdeal_input_error error;
    if (!misdeal_table_open(table, &work->opening, &error)) {
        return false;
    }
    misdeal_bookmark place = misdeal_kept_moves(game);
    for (uint32_t index = 0; index < game->move_count; index++) {
        misdeal_move move;
        misdeal_fault fault;
        misdeal_next_move(&place, &move);
        const misdeal_seat seat = misdeal_to_move(table->plugin, table->state);
        work->effort++;
        if ((index >= first && index < end) || !misdeal_table_validate(table, seat, &move, NULL)) {
            continue;
        }
        if (!misdeal_table_play(table, seat, &move, &fault)) {
            return false;
        }
        if (index >= first && misdeal_goal_bearing(work->goal, table).distance == 0) {
            return true;
        }
    }
    return false;
}

void misdeal_shorten(const misdeal_plugin *plugin, const misdeal_goal *goal,
                     const misdeal_kept *game,
                     void (*improved)(const misdeal_kept *game, void *context), void *context) {
    misdeal_journal *journal = misdeal_journal_new(plugin, (uint64_t)game->move_count + 1);
    shortening work = {.goal = goal, .table = misdeal_table_new(plugin, journal)};
    misdeal_kept_opening(game, plugin, &work.opening);
    misdeal_kept *best = misdeal_kept_copy(game);
    for (uint32_t before = UINT32_MAX; best->move_count < before;) {
        before = best->move_count;
        for (uint32_t run = before / 2; run > 0; run = run > SLIDING_RUN_MAX ? run / 2 : run - 1) {
            const uint32_t step = run > SLIDING_RUN_MAX ? run / 4 : 1;
            for (uint32_t first = 0; first + run <= best->move_count && work.effort < EFFORT_MAX;) {
                if (!arrives_without(&work, best, first, first + run)) {
                    first += step;
                    continue;
                }
                free(best);
                best = misdeal_kept_new(plugin, journal, work.table->move_count);
                improved(best, context);
            }
        }
    }
    free(best);
    misdeal_opening_clear(&work.opening);
    misdeal_table_free(work.table);
    misdeal_journal_free(journal);
}
