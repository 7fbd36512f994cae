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
    misdeal_runner *runner;
    misdeal_opening opening;
    uint64_t effort;
} shortening;

/* Returns whether the game reaches the goal without the moves from `first` to before `end`. */
static bool arrives_without(shortening *work, const misdeal_kept *game, uint32_t first,
                            uint32_t end) {
    misdeal_runner *runner = work->runner;
    misdeal_input_error error;
    if (!misdeal_runner_open(runner, &work->opening, &error)) {
        return false;
    }
    misdeal_history_reader place = misdeal_history_moves(misdeal_kept_history(game));
    for (uint32_t index = 0; index < misdeal_kept_history(game)->move_count; index++) {
        misdeal_seated_move next;
        misdeal_fault fault;
        misdeal_history_read(&place, &next);
        const misdeal_move move = next.move;
        const misdeal_seat seat = misdeal_to_move(runner->plugin, runner->state);
        work->effort++;
        if ((index >= first && index < end) ||
            !misdeal_runner_validate(runner, seat, &move, NULL)) {
            continue;
        }
        if (!misdeal_runner_play(runner, seat, &move, &fault)) {
            return false;
        }
        if (index >= first && misdeal_goal_bearing(work->goal, runner).distance == 0) {
            return true;
        }
    }
    return false;
}

void misdeal_shorten(const misdeal_plugin *plugin, const misdeal_goal *goal,
                     const misdeal_kept *game,
                     void (*improved)(const misdeal_kept *game, void *context), void *context) {
    misdeal_history *history =
        misdeal_history_share(plugin, (uint64_t)misdeal_kept_history(game)->move_count + 1);
    shortening work = {.goal = goal, .runner = misdeal_runner_new(plugin, history)};
    misdeal_history_opening(misdeal_kept_history(game), &work.opening);
    misdeal_kept *best = misdeal_kept_copy(game);
    for (uint32_t before = UINT32_MAX; misdeal_kept_history(best)->move_count < before;) {
        before = (uint32_t)misdeal_kept_history(best)->move_count;
        for (uint32_t run = before / 2; run > 0; run = run > SLIDING_RUN_MAX ? run / 2 : run - 1) {
            const uint32_t step = run > SLIDING_RUN_MAX ? run / 4 : 1;
            for (uint32_t first = 0; first + run <= misdeal_kept_history(best)->move_count &&
                                     work.effort < EFFORT_MAX;) {
                if (!arrives_without(&work, best, first, first + run)) {
                    first += step;
                    continue;
                }
                free(best);
                best = misdeal_kept_new(history, work.runner->move_count);
                improved(best, context);
            }
        }
    }
    free(best);
    misdeal_opening_clear(&work.opening);
    misdeal_runner_free(work.runner);
    misdeal_history_free(history);
}
