/* Guided games: looking for a shorter game by playing new ones.
 *
 * Taking a move out of a card game changes every later shuffle, so that most of the moves after it
 * become illegal. What survives is which moves matter. Each guided game therefore ranks the moves
 * of a trace, with those near its end on top and some left out, and always makes the legal one of
 * highest rank. As the trace shrinks, only the moves that matter are left in it. */
#ifndef MISDEAL_SHRINK_GUIDED_H
#define MISDEAL_SHRINK_GUIDED_H

#include "run/runner.h"
#include "shrink/passes.h"

/* ---- The pass ---- */

/* Plays games of up to `move_limit` moves that the best trace guides, until the shrinker's work has
 * reached `work_limit` or one satisfies the predicate. It then answers as the predicate does. */
typedef bool misdeal_guided_search(misdeal_shrinker *shrinker, uint64_t move_limit,
                                   uint64_t work_limit, misdeal_trace *played);

/* Adopts ever shorter games from `search`, for as long as they keep coming. Isolated. */
void misdeal_shrink_by_guided_games(misdeal_shrinker *shrinker, const misdeal_plugin *plugin,
                                    misdeal_guided_search *search);

/* ---- The games, in a child ---- */

typedef struct misdeal_guide misdeal_guide;

/* Returns a guide with the moves of `trace`, which must outlive it. Those that name the card
 * `subject`, which may be empty, matter more. Each choice adds `move_cost` or a little more to
 * `*work`. Calls the plugin. */
misdeal_guide *misdeal_guide_new(const misdeal_plugin *plugin, const misdeal_trace *trace,
                                 const char *subject, uint64_t *work, uint64_t move_cost);

/* Frees the guide and its opening. */
void misdeal_guide_free(misdeal_guide *guide);

/* Prepares the game of that number, and returns its opening, which lasts until the next. Most get a
 * new seed. Some may leave an option to its default, such as the number of seats. */
const misdeal_opening *misdeal_guide_begin(misdeal_guide *guide, uint64_t number,
                                           bool may_drop_option);

/* A source's `next` whose context is a misdeal_guide. */
bool misdeal_next_by_guide(void *guide, misdeal_runner *runner, misdeal_seated_move *next,
                           misdeal_fault *fault);

/* Finds the next card's name in a text, from the start of a word on. Stores where the name starts,
 * and moves the cursor past it. Returns 0 if there is none. */
misdeal_card_id misdeal_next_card_name(const misdeal_plugin *plugin, const char **cursor,
                                       const char **name);

#endif
