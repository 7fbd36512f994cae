/* The short games between the numbered ones: when each kind is due, and where it starts. */
#include "run/cost.h"
#include "search/policy.h"
#include "search/worker.h"

enum {
    /* The shares of the work: one part in so many. */
    GENERATED_ONE_IN = 4,
    PAIR_ONE_IN = 6,
    LATE_GENERATED_ONE_IN = 32,
    CASE_ONE_IN = 64,
    WASTE_ONE_IN = 8,
    MOVES_PER_SHARE = 700000, /* after so many, generated positions get less */
    GAMES_PER_POSITION = 8,   /* that is varied */
    ORIGINALS_TRIED = 4,
    OPENING_WORK = 16, /* in the time of moves */
    TURN_MOVES_MAX = 24,
    RESTORING_WORK = 4,
    PAIRS_PER_HAND = 10,
    PAIR_MOVES = 4,
    PAIRS_MISSED_MAX = 3, /* then this seems no time to play cards */
    /* Positions are observed often until there are enough to go by, and then ever less. */
    OBSERVATIONS_MIN = 128,
    OBSERVATION_PERIOD_MIN = 16,
    OBSERVATION_PERIOD_MAX = 8192
};

void misdeal_observe_position(misdeal_worker *worker) {
    misdeal_ranges *ranges = &worker->status->ranges;
    /* A position that a fault has damaged shows nothing of the rules. */
    if (!worker->status->game_faults.has_damage && worker->opening.sets.count == 0) {
        misdeal_ranges_observe(ranges, worker->runner);
    }
    uint64_t period = OBSERVATION_PERIOD_MIN + ranges->position_count;
    period = period < OBSERVATION_PERIOD_MAX ? period : OBSERVATION_PERIOD_MAX;
    worker->extra.next_observation = worker->status->moves + misdeal_budget(worker->plugin, period);
}

unsigned misdeal_extra_games_due(const misdeal_worker *worker, misdeal_extra_kind kind) {
    const misdeal_search *search = worker->search;
    const uint64_t work = worker->extra.work[kind];
    const uint64_t moves = worker->status->moves;
    if (worker->checkpoint.games_left > 0 ||
        search->extra_waste * WASTE_ONE_IN > misdeal_faults_effort(&search->faults)) {
        return 0;
    }
    /* Each batch pays in advance, or one of a few moves would spend far more than its share. */
    if (kind == MISDEAL_EXTRA_CASE) {
        return search->cases.count > 0 && (work + OPENING_WORK) * CASE_ONE_IN < moves;
    }
    /* To set up a position takes about as long as to play from it, which a long run can spare. */
    uint64_t share = kind == MISDEAL_EXTRA_PAIR ? PAIR_ONE_IN : GENERATED_ONE_IN;
    /* A watcher wants to have seen, in a short run, all the rare positions of a long one. */
    share *= worker->settings->watcher != NULL ? 1 : 1 + search->faults.moves / MOVES_PER_SHARE;
    share = share < LATE_GENERATED_ONE_IN ? share : LATE_GENERATED_ONE_IN;
    const bool is_due = search->varies &&
                        worker->status->ranges.position_count >= OBSERVATIONS_MIN &&
                        (work + OPENING_WORK) * share < moves;
    return !is_due ? 0 : kind == MISDEAL_EXTRA_PAIR ? PAIRS_PER_HAND : GAMES_PER_POSITION;
}

/* Returns whether it is known that the faults of the game's position can happen in play. */
static misdeal_origin origin_of(const misdeal_worker *worker, bool is_stretched) {
    if (worker->opening.sets.count == 0 && !worker->opening.exact) {
        return MISDEAL_FROM_DEAL;
    }
    return misdeal_vouches_for_positions(worker->plugin) && !is_stretched
               ? MISDEAL_FROM_SET_POSITION
               : MISDEAL_FROM_DOUBTFUL_POSITION;
}

static bool start_from_case(misdeal_worker *worker, misdeal_fault *fault) {
    misdeal_stream *random = &worker->game.random;
    const misdeal_seed_inputs *cases = &worker->search->cases;
    const misdeal_history *history = cases->games[misdeal_random_below(random, cases->count)];
    const uint64_t ceiling = worker->settings->max_moves - 1;
    const uint64_t end = history->move_count < ceiling ? history->move_count : ceiling;
    const uint64_t move_count =
        misdeal_one_in(random, 2) ? end : misdeal_random_below(random, end + 1);
    misdeal_history_opening(history, &worker->opening);
    worker->status->origin = origin_of(worker, false);
    worker->extra.wishes = worker->settings->wishes;
    worker->extra.work[MISDEAL_EXTRA_CASE] += move_count / 4;
    misdeal_input_error error;
    return misdeal_runner_open(worker->runner, &worker->opening, &error) &&
           misdeal_runner_catch_up(worker->runner, history, move_count, fault);
}

/* Takes a new deal, or a position of the corpus, as the one to vary. */
static bool pick_original(misdeal_worker *worker, misdeal_extra_kind kind, bool from_corpus,
                          misdeal_fault *fault) {
    const misdeal_search *search = worker->search;
    misdeal_extra_games *extra = &worker->extra;
    misdeal_runner *runner = worker->runner;
    const misdeal_history *history = NULL;
    misdeal_mark mark = {0};
    worker->status->origin = MISDEAL_FROM_DEAL;
    if (search->corpus.count > 0 && from_corpus) {
        history = misdeal_entry_history(
            misdeal_corpus_pick(&search->corpus, &search->levels, &worker->game.random, &mark));
    }
    const bool is_resumed = history != NULL && !misdeal_history_has_set_lines(history);
    if (is_resumed ? !misdeal_start_history(worker, history) ||
                         !misdeal_runner_catch_up(runner, history, mark.move_count, fault)
                   : !misdeal_start_new_deal(worker)) {
        return false;
    }
    worker->game.from_deal = false;
    if (extra->variation == NULL) {
        extra->variation = misdeal_variation_new(worker->plugin, &worker->status->ranges,
                                                 worker->settings->watcher != NULL);
    }
    extra->original_wishes = worker->opening.wishes;
    extra->work[kind] += OPENING_WORK + runner->move_count / 4;
    misdeal_variation_begin(extra->variation, is_resumed ? runner->state : runner->dealt,
                            runner->dealt);
    return true;
}

static bool open_variation(misdeal_worker *worker, misdeal_extra_kind kind) {
    misdeal_extra_games *extra = &worker->extra;
    extra->wishes = extra->original_wishes;
    if (!misdeal_variation_draw(
            extra->variation, kind == MISDEAL_EXTRA_PAIR ? MISDEAL_MANY_CARDS : MISDEAL_FEW_CHANGES,
            &worker->game.random, &extra->wishes, &worker->opening.sets)) {
        return false;
    }
    worker->status->origin = origin_of(worker, misdeal_variation_is_stretched(extra->variation));
    misdeal_input_error error;
    if (misdeal_runner_reopen(worker->runner, &error) &&
        misdeal_variation_is_faithful(extra->variation, worker->runner->state) &&
        misdeal_referee_admits(worker->referee)) {
        return true;
    }
    /* What no typed line can set is as it was dealt, so the deal always serves. */
    misdeal_variation_begin(extra->variation, worker->runner->dealt, worker->runner->dealt);
    return false;
}

/* In some games, most positions have something that no typed line can set. */
static bool open_first_variation(misdeal_worker *worker, misdeal_extra_kind kind,
                                 misdeal_fault *fault) {
    const bool from_corpus = misdeal_one_in(&worker->game.random, 2);
    for (unsigned attempt = 0; attempt < (from_corpus ? ORIGINALS_TRIED : 1); attempt++) {
        if (!pick_original(worker, kind, from_corpus, fault)) {
            return false;
        }
        if (open_variation(worker, kind)) {
            return true;
        }
    }
    return open_variation(worker, kind);
}

/* The pairs of one hand all start from the same position, which is set up only once. */
static bool start_pair(misdeal_worker *worker, bool is_first, misdeal_fault *fault) {
    misdeal_extra_games *extra = &worker->extra;
    if (is_first) {
        extra->work[MISDEAL_EXTRA_PAIR] += OPENING_WORK;
        if (!open_first_variation(worker, MISDEAL_EXTRA_PAIR, fault)) {
            return false;
        }
        misdeal_state_copy(worker->plugin, worker->checkpoint.state, worker->runner->state);
        extra->pairs_missed = 0;
    } else {
        extra->work[MISDEAL_EXTRA_PAIR] += RESTORING_WORK;
        misdeal_runner_restore(worker->runner, worker->checkpoint.state, 0);
    }
    if (extra->pairs_missed++ == PAIRS_MISSED_MAX) {
        return false;
    }
    const misdeal_card_pair pair =
        misdeal_variation_next_pair(extra->variation, &worker->game.random);
    extra->wishes = (misdeal_wishes){.cards = {pair.first}, .card_count = 1};
    worker->game.second_card = pair.second;
    const uint64_t ceiling = worker->settings->max_moves;
    worker->game.move_limit = PAIR_MOVES < ceiling ? PAIR_MOVES : ceiling;
    return pair.first != 0;
}

bool misdeal_start_extra_game(misdeal_worker *worker, misdeal_extra_kind kind, bool is_first,
                              misdeal_fault *fault) {
    if (kind == MISDEAL_EXTRA_PAIR) {
        return start_pair(worker, is_first, fault);
    }
    misdeal_stream *random = &worker->game.random;
    worker->extra.work[kind] += OPENING_WORK;
    const bool started = kind == MISDEAL_EXTRA_CASE ? start_from_case(worker, fault)
                         : is_first                 ? open_first_variation(worker, kind, fault)
                                                    : open_variation(worker, kind);
    if (!started) {
        return false;
    }
    /* What is rare about the position is mostly gone after a turn or two, but much is only judged
     * as a turn ends. */
    const uint64_t length = misdeal_one_in(random, 8) ? misdeal_any_scale(random, 16, 3)
                                                      : misdeal_any_scale(random, 3, 2);
    misdeal_worker_game *game = &worker->game;
    game->first_seat = misdeal_to_move(worker->plugin, worker->runner->state);
    game->enough_moves = worker->runner->move_count + length;
    const uint64_t limit = game->enough_moves + TURN_MOVES_MAX;
    const uint64_t ceiling = worker->settings->max_moves;
    game->move_limit = limit < ceiling ? limit : ceiling;
    return true;
}
