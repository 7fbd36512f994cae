/* Where each game starts, and how long it may go on. */
#include "run/options.h"
#include "search/chance.h"
#include "search/worker.h"

enum {
    GAMES_PER_RESUMPTION = 4, /* getting back to a position takes time, so it is used again */
    RANDOM_WISH_MAX = 6,
    /* Climbs take one move in so many: toward a goal, and toward full or empty lists. */
    MOVES_PER_GOAL_CLIMB = 2,
    MOVES_PER_LIST_CLIMB = 8,
    MARATHON_MOVES_MAX = 100000,
    LESSON_TAIL = 32 /* moves played past the end of a lesson */
};

uint64_t misdeal_search_move_capacity(const misdeal_search *search) {
    uint64_t capacity = search->run->settings.max_moves;
    if (!search->run->max_moves_given) {
        capacity = capacity > MARATHON_MOVES_MAX ? capacity : MARATHON_MOVES_MAX;
    }
    uint64_t longest = 0;
    for (size_t index = 0; index < search->lessons.count; index++) {
        const uint64_t move_count = misdeal_kept_history(search->lessons.games[index])->move_count;
        longest = move_count > longest ? move_count : longest;
    }
    return capacity + longest;
}

void misdeal_starts_prepare(misdeal_worker *worker) {
    const misdeal_coverage *coverage = worker->search->run->result->coverage;
    worker->unreached_cards =
        misdeal_allocate((size_t)worker->plugin->card_count + 1, sizeof(misdeal_card_id));
    for (uint32_t card = 1; card <= worker->plugin->card_count; card++) {
        if (misdeal_coverage_unreached(coverage, MISDEAL_SUBJECT_CARD, card)) {
            worker->unreached_cards[worker->unreached_card_count++] = (misdeal_card_id)card;
        }
    }
}

static void wish_for_any(misdeal_worker *worker) {
    const misdeal_plugin *plugin = worker->plugin;
    if (plugin->card_count == 0) {
        return;
    }
    const uint64_t index = misdeal_random_below(&worker->game.random, plugin->card_count);
    if (plugin->game.cards[index]->since <= misdeal_opening_setup(&worker->opening, plugin).rules) {
        misdeal_wishes_add_card(&worker->opening.wishes, (misdeal_card_id)(index + 1));
    }
}

/* Each game is about a few cards: those that the user named, those still unreached, or any. */
static void wish(misdeal_worker *worker) {
    misdeal_stream *random = &worker->game.random;
    misdeal_wishes *wishes = &worker->opening.wishes;
    const uint64_t extra_max = wishes->card_count > 0 ? RANDOM_WISH_MAX / 2 : RANDOM_WISH_MAX;
    if (worker->unreached_card_count > 0 && wishes->card_count == 0 && !misdeal_one_in(random, 4)) {
        const uint64_t index = misdeal_random_below(random, worker->unreached_card_count);
        misdeal_wishes_add_card(wishes, worker->unreached_cards[index]);
    }
    for (uint64_t extra = misdeal_random_below(random, extra_max + 1); extra > 0; extra--) {
        wish_for_any(worker);
    }
}

static void report_refusal(misdeal_worker *worker, size_t given_count,
                           const misdeal_input_error *error) {
    const misdeal_assignments *options = &worker->opening.options;
    char bytes[MISDEAL_MESSAGE_MAX / 2];
    misdeal_text drawn = MISDEAL_TEXT(bytes);
    for (size_t index = given_count; index < options->count; index++) {
        misdeal_text_format(&drawn, "\n  option %s = %s", options->items[index].name,
                            options->items[index].value);
    }
    if (drawn.length > 0) {
        misdeal_worker_warn(worker, "draw", "%s refused options that it drew itself: %s%s",
                            worker->plugin->game.name, error->message, drawn.bytes);
    } else {
        misdeal_worker_warn(worker, "deal", "%s refused to deal seed %llu: %s",
                            worker->plugin->game.name, (unsigned long long)worker->opening.seed,
                            error->message);
    }
}

static bool deal(misdeal_worker *worker) {
    misdeal_opening *opening = &worker->opening;
    misdeal_opening_copy(opening, worker->settings->opening);
    opening->seed = misdeal_random(&worker->game.random);
    opening->wishes = worker->settings->wishes;
    const size_t given_count = opening->options.count;
    worker->game.from_deal = true;
    if (worker->search->guided) {
        wish(worker);
        /* Should `draw` crash, the last game is not to blame. */
        misdeal_history_begin(worker->runner->history, opening);
        misdeal_draw_options(worker->plugin, &worker->game.random, opening);
    }
    misdeal_input_error error;
    if (misdeal_runner_open(worker->runner, opening, &error)) {
        return true;
    }
    report_refusal(worker, given_count, &error);
    if (opening->options.count == given_count) {
        return false;
    }
    while (opening->options.count > given_count) {
        misdeal_assignments_remove(&opening->options, opening->options.count - 1);
    }
    return misdeal_runner_open(worker->runner, opening, &error);
}

static bool open_kept(misdeal_worker *worker, const misdeal_kept *kept) {
    misdeal_input_error error;
    misdeal_history_opening(misdeal_kept_history(kept), &worker->opening);
    for (uint32_t index = 0; index < worker->settings->wishes.card_count; index++) {
        /* The options of a game from a file are all spelled out, so wishes cannot change its deal.
         */
        misdeal_wishes_add_card(&worker->opening.wishes, worker->settings->wishes.cards[index]);
    }
    return misdeal_runner_open(worker->runner, &worker->opening, &error);
}

/* Makes moves that were checked when they were first made. */
static bool catch_up(misdeal_runner *runner, const misdeal_kept *kept, uint64_t move_count,
                     misdeal_fault *fault) {
    misdeal_history_reader moves = misdeal_history_moves(misdeal_kept_history(kept));
    const misdeal_move_source source = {misdeal_next_in_history, NULL, &moves};
    runner->wants_events = false;
    const bool intact = misdeal_runner_run(runner, &source, move_count, fault);
    runner->wants_events = true;
    return intact;
}

/* Goes back to a marked position, or to a little before it, where things could go another way. */
static bool resume(misdeal_worker *worker, const misdeal_kept *kept, uint64_t move_count,
                   misdeal_fault *fault) {
    misdeal_stream *random = &worker->game.random;
    const uint64_t back = misdeal_one_in(random, 2) ? 0 : misdeal_any_scale(random, 1, 5);
    move_count -= back < move_count ? back : move_count;
    if (!open_kept(worker, kept) || !catch_up(worker->runner, kept, move_count, fault)) {
        return false;
    }
    misdeal_resumption *resumption = &worker->resumption;
    memcpy(resumption->state, worker->runner->state, worker->plugin->game.state_size);
    resumption->move_count = worker->runner->move_count;
    resumption->is_climb = false;
    for (uint32_t seat = 1; seat <= worker->plugin->game.seats_max; seat++) {
        resumption->policies[seat] = kept->policy;
    }
    resumption->games_left = GAMES_PER_RESUMPTION;
    return true;
}

static bool resume_from_shelf(misdeal_worker *worker, misdeal_fault *fault) {
    misdeal_search *search = worker->search;
    misdeal_mark mark;
    const misdeal_kept *kept =
        misdeal_shelf_pick(&search->shelf, &search->levels, &worker->game.random, &mark);
    /* Being picked counts as being seen, so that a dead end does not stay rare for ever. */
    misdeal_level_count(&search->levels, &worker->slate->raises, mark.feature,
                        misdeal_random(&worker->game.random));
    return resume(worker, kept, mark.move_count, fault);
}

static bool resume_from_start(misdeal_worker *worker, misdeal_fault *fault) {
    misdeal_stream *random = &worker->game.random;
    const misdeal_search *search = worker->search;
    const misdeal_kept *kept =
        search->lessons.games[misdeal_random_below(random, search->start_count)];
    const uint64_t anywhere =
        misdeal_random_below(random, (uint64_t)misdeal_kept_history(kept)->move_count + 1);
    return resume(worker, kept,
                  misdeal_one_in(random, 2) ? misdeal_kept_history(kept)->move_count : anywhere,
                  fault);
}

/* Deals again with the options and wishes that got a game high, but for one now and then. */
static bool deal_like(misdeal_worker *worker, const misdeal_kept *kept) {
    misdeal_stream *random = &worker->game.random;
    misdeal_opening *opening = &worker->opening;
    misdeal_history_opening(misdeal_kept_history(kept), opening);
    opening->seed = misdeal_random(random);
    misdeal_wishes *wishes = &opening->wishes;
    const uint32_t given_count = worker->settings->wishes.card_count;
    if (wishes->card_count > given_count && misdeal_one_in(random, 2)) {
        const uint64_t place =
            given_count + misdeal_random_below(random, wishes->card_count - given_count);
        wishes->cards[place] = wishes->cards[--wishes->card_count];
        wish_for_any(worker);
    }
    const size_t index = (size_t)misdeal_random_below(random, 2 * opening->options.count + 1);
    if (index < opening->options.count &&
        misdeal_assignments_find(&worker->settings->opening->options,
                                 opening->options.items[index].name) == NULL) {
        misdeal_assignments_remove(&opening->options, index);
        misdeal_history_begin(worker->runner->history, opening);
        misdeal_draw_options(worker->plugin, random, opening);
    }
    misdeal_input_error error;
    worker->game.from_deal = misdeal_runner_open(worker->runner, opening, &error);
    return worker->game.from_deal || deal(worker);
}

/* Returns the rung that the next game is to follow, or null. */
static const misdeal_rung *pick_rung(misdeal_worker *worker) {
    misdeal_search *search = worker->search;
    misdeal_stream *random = &worker->game.random;
    const uint64_t share = worker->goal != NULL ? MOVES_PER_GOAL_CLIMB : MOVES_PER_LIST_CLIMB;
    if (worker->ladder_count == 0 || worker->moves_in_climbs >= worker->slate->moves / share) {
        return NULL;
    }
    const misdeal_ladder *ladder =
        &search->ladders[misdeal_random_below(random, worker->ladder_count)];
    const misdeal_rung *rung = misdeal_ladder_pick(ladder, &search->levels, random);
    if (rung != NULL) {
        misdeal_level_count(&search->levels, &worker->slate->raises, rung->wear,
                            misdeal_random(random));
    }
    return rung;
}

static bool has_set_lines(const misdeal_kept *kept) {
    misdeal_opening opening = {0};
    misdeal_history_opening(misdeal_kept_history(kept), &opening);
    const bool has_some = opening.sets.count > 0;
    misdeal_opening_clear(&opening);
    return has_some;
}

static bool climb(misdeal_worker *worker, const misdeal_rung *rung, misdeal_fault *fault) {
    misdeal_stream *random = &worker->game.random;
    const misdeal_kept *kept = misdeal_rung_game(rung);
    /* The options of a trace that the user gave are not the search's to vary. */
    if (worker->search->start_count == 0 && !has_set_lines(kept) && misdeal_one_in(random, 3)) {
        worker->game.is_climb = true;
        worker->game.head_start = misdeal_kept_history(kept)->move_count;
        misdeal_take_policies(worker, rung->policies);
        return deal_like(worker, kept);
    }
    const uint64_t anywhere =
        misdeal_random_below(random, (uint64_t)misdeal_kept_history(kept)->move_count + 1);
    if (!resume(worker, kept,
                misdeal_one_in(random, 4) ? anywhere : misdeal_kept_history(kept)->move_count,
                fault)) {
        return false;
    }
    worker->resumption.is_climb = true;
    memcpy(worker->resumption.policies, rung->policies, sizeof rung->policies);
    return true;
}

/* Most games are cut short, since a long one mostly repeats itself; the rest show the endings. */
static uint64_t draw_length(misdeal_worker *worker) {
    misdeal_stream *random = &worker->game.random;
    if (!worker->search->guided || misdeal_one_in(random, 16)) {
        return UINT64_MAX;
    }
    return worker->game.head_start + misdeal_any_scale(random, worker->game.from_deal ? 64 : 16, 4);
}

/* Returns the most moves that a game may have from its start. */
static uint64_t move_ceiling(misdeal_worker *worker) {
    const misdeal_search *search = worker->search;
    if (search->arrival != NULL) {
        return misdeal_kept_history(search->arrival)->move_count -
               (misdeal_kept_history(search->arrival)->move_count > 0);
    }
    const uint64_t ceiling = worker->settings->max_moves;
    const misdeal_game *game = &worker->plugin->game;
    if (search->run->max_moves_given || game->move_bound == NULL || !worker->game.from_deal ||
        !misdeal_one_in(&worker->game.random, 16)) {
        return ceiling;
    }
    /* A game that fails to end can only be seen to do so beyond the plugin's own bound. */
    misdeal_beat("move_bound");
    const uint64_t bound = game->move_bound(worker->runner->state);
    return bound >= ceiling && bound < MARATHON_MOVES_MAX ? bound + 1 : ceiling;
}

static void set_move_limit(misdeal_worker *worker, uint64_t length) {
    const uint64_t start = worker->runner->move_count;
    uint64_t ceiling = move_ceiling(worker);
    if (worker->search->start_count > 0 && !worker->game.from_deal) {
        /* The moves of the user's own traces do not count against the limit. */
        const uint64_t capacity = worker->move_capacity;
        ceiling = start + ceiling < capacity ? start + ceiling : capacity;
    }
    worker->game.move_limit =
        start < ceiling && length < ceiling - start ? start + length : ceiling;
}

static bool take_position(misdeal_worker *worker, misdeal_fault *fault) {
    const misdeal_search *search = worker->search;
    misdeal_stream *random = &worker->game.random;
    if (worker->resumption.games_left > 0) {
        misdeal_runner_restore(worker->runner, worker->resumption.state,
                               worker->resumption.move_count);
        return true;
    }
    const misdeal_rung *rung = pick_rung(worker);
    if (rung != NULL) {
        return climb(worker, rung, fault);
    }
    /* Half of the other moves are made in new games, and half go on from kept positions. */
    if (search->guided && search->shelf.count > 0 &&
        worker->moves_from_starts > (worker->slate->moves - worker->moves_in_climbs) / 2) {
        return resume_from_shelf(worker, fault);
    }
    worker->game.from_start = true;
    if (search->start_count > 0 && !misdeal_one_in(random, 8)) {
        const bool resumed = resume_from_start(worker, fault);
        worker->resumption.games_left = 0;
        return resumed;
    }
    return deal(worker);
}

bool misdeal_start_game(misdeal_worker *worker, const misdeal_kept *lesson, misdeal_fault *fault) {
    misdeal_playing *game = &worker->game;
    if (lesson != NULL) {
        if (!open_kept(worker, lesson)) {
            return false;
        }
        game->script = misdeal_history_moves(misdeal_kept_history(lesson));
        set_move_limit(worker, (uint64_t)misdeal_kept_history(lesson)->move_count + LESSON_TAIL);
        if (worker->search->start_count > 0 &&
            game->move_limit < misdeal_kept_history(lesson)->move_count) {
            game->move_limit = misdeal_kept_history(lesson)->move_count;
        }
        return true;
    }
    if (!take_position(worker, fault)) {
        return false;
    }
    if (worker->resumption.games_left > 0) {
        worker->resumption.games_left--;
        /* The way of playing that got here may well get further: it is kept once in three times,
         * and in a climb twice. */
        game->is_climb = worker->resumption.is_climb;
        if (misdeal_one_in(&game->random, 3) != game->is_climb) {
            misdeal_take_policies(worker, worker->resumption.policies);
        }
    }
    set_move_limit(worker, draw_length(worker));
    return true;
}
