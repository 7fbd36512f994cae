/* Choosing the next move: from a lesson, by a bot, by a style's weights, or evenly. */
#include "run/bots.h"
#include "run/move_copy.h"
#include "search/chance.h"
#include "search/tally.h"
#include "search/worker.h"

enum { ATTEMPT_MAX = 8, BOT_MOVES_PER_DRAW = 16 };

static misdeal_style new_style(misdeal_worker *worker) {
    const misdeal_search *search = worker->search;
    misdeal_stream *random = &worker->game.random;
    if (search->shelf.count == 0 || misdeal_one_in(random, 3)) {
        return misdeal_style_draw(worker->plugin, random);
    }
    const misdeal_kept *parent = misdeal_shelf_recent(&search->shelf, random);
    return misdeal_style_inherit(worker->plugin, &parent->style, random);
}

static void restyle(misdeal_worker *worker) {
    misdeal_playing *game = &worker->game;
    /* In half of the stretches all seats play alike, as it takes two to let a thing happen. */
    const bool alike = misdeal_one_in(&game->random, 2);
    game->styles[1] = new_style(worker);
    for (uint32_t seat = 2; seat <= worker->plugin->game.seats_max; seat++) {
        game->styles[seat] = alike ? game->styles[1] : new_style(worker);
    }
    game->stretch_end = worker->runner->move_count + misdeal_any_scale(&game->random, 16, 7);
}

void misdeal_take_styles(misdeal_worker *worker, const misdeal_style *styles) {
    misdeal_playing *game = &worker->game;
    for (uint32_t seat = 1; seat <= worker->plugin->game.seats_max; seat++) {
        game->styles[seat] = styles[seat];
        if (misdeal_one_in(&game->random, 2)) {
            game->styles[seat] =
                misdeal_style_inherit(worker->plugin, &styles[seat], &game->random);
            game->styles[seat].salt =
                misdeal_one_in(&game->random, 2) ? styles[seat].salt : game->styles[seat].salt;
        }
    }
    game->stretch_end = UINT64_MAX;
}

static misdeal_move_class offer(misdeal_worker *worker, const void *move) {
    const misdeal_move_class class =
        misdeal_classifier_ask(worker->classifier, worker->runner->state, move);
    misdeal_coverage_note_offer(worker->coverage, class);
    return class;
}

/* Returns the legal moves, or a run of them if they are many. */
static misdeal_first_moves list_candidates(misdeal_worker *worker) {
    misdeal_first_moves listed = misdeal_referee_moves(worker->referee);
    if (listed.total <= MISDEAL_CANDIDATE_MAX) {
        return listed;
    }
    /* The ends of a list hold its extremes, such as "all" and "none", so they come up more often.
     */
    misdeal_stream *random = &worker->game.random;
    const uint64_t last_run = listed.total - MISDEAL_CANDIDATE_MAX;
    const uint64_t place = misdeal_random_below(random, 4);
    const uint64_t first =
        place < 2 ? place * last_run : misdeal_random_below(random, last_run + 1);
    if (first + MISDEAL_CANDIDATE_MAX <= listed.count) {
        listed.moves += first * worker->plugin->game.move_size;
    } else {
        misdeal_call_list(worker->plugin, worker->runner->state, first, worker->candidates,
                          MISDEAL_CANDIDATE_MAX);
        listed.moves = worker->candidates;
    }
    listed.count = MISDEAL_CANDIDATE_MAX;
    return listed;
}

static uint32_t pick_by_weight(const float *weights, uint32_t count, misdeal_stream *random) {
    float sums[MISDEAL_CANDIDATE_MAX];
    float sum = 0;
    for (uint32_t index = 0; index < count; index++) {
        sum += weights[index];
        sums[index] = sum;
    }
    const float point = sum * (float)(misdeal_random(random) >> 40U) * 0x1p-24F;
    uint32_t picked = 0;
    for (uint32_t index = 0; index + 1 < count; index++) {
        picked += sums[index] <= point;
    }
    return picked;
}

static bool choose_by_weight(misdeal_worker *worker, const misdeal_style *style,
                             misdeal_chosen_move *choice) {
    const size_t move_size = worker->plugin->game.move_size;
    const misdeal_first_moves listed = list_candidates(worker);
    const uint32_t count = listed.count;
    choice->total = listed.total;
    if (count == 0) {
        return false;
    }
    misdeal_move_class classes[MISDEAL_CANDIDATE_MAX];
    misdeal_classifier_ask_all(worker->classifier, worker->runner->state, listed.moves, count,
                               classes);
    misdeal_coverage_note_offers(worker->coverage, classes, count);
    uint32_t picked = 0;
    if (count > 1) {
        const misdeal_candidates candidates = {classes, listed.moves, move_size, count};
        float weights[MISDEAL_CANDIDATE_MAX];
        misdeal_style_weigh(style, &worker->search->levels, &worker->opening.wishes, candidates,
                            weights);
        picked = pick_by_weight(weights, count, &worker->game.random);
    }
    misdeal_move_copy(choice->move.bytes, listed.moves + picked * move_size, move_size);
    choice->class = classes[picked];
    return true;
}

static bool choose_evenly(misdeal_worker *worker, misdeal_chosen_move *choice) {
    const size_t move_size = worker->plugin->game.move_size;
    const void *state = worker->runner->state;
    const misdeal_first_moves listed = misdeal_referee_moves(worker->referee);
    choice->total = listed.total;
    if (choice->total == 0) {
        return false;
    }
    const uint64_t picked = misdeal_random_below(&worker->game.random, choice->total);
    for (size_t index = 0; index < listed.count; index++) {
        const void *move = listed.moves + index * move_size;
        const misdeal_move_class class = offer(worker, move);
        if (index == picked) {
            misdeal_move_copy(choice->move.bytes, move, move_size);
            choice->class = class;
        }
    }
    if (picked >= listed.count) {
        memset(choice->move.bytes, 0, move_size);
        misdeal_call_list(worker->plugin, state, picked, choice->move.bytes, 1);
        choice->class = offer(worker, &choice->move);
    }
    return true;
}

/* A bot's mistake is no fault of the rules, and no replay could show it. */
static bool choose_by_bot(misdeal_worker *worker, const misdeal_bot *bot,
                          misdeal_chosen_move *choice) {
    misdeal_fault fault;
    if (!misdeal_bot_choose(worker->runner, bot, &worker->game.random, &choice->move, &fault)) {
        misdeal_worker_warn(worker, bot->name, "%s", fault.message);
        return false;
    }
    choice->class = offer(worker, &choice->move);
    return true;
}

static bool choose_by_script(misdeal_worker *worker, misdeal_chosen_move *choice) {
    misdeal_seated_move next;
    if (!misdeal_next_in_history(&worker->game.script, worker->runner, &next, NULL) ||
        next.seat != choice->seat) {
        worker->game.script.moves_left = 0;
        return false;
    }
    choice->move = next.move;
    choice->class = offer(worker, &choice->move);
    return true;
}

static bool propose(misdeal_worker *worker, bool evenly, misdeal_chosen_move *choice) {
    misdeal_playing *game = &worker->game;
    choice->total = 0;
    if (game->script.moves_left > 0 && choose_by_script(worker, choice)) {
        return true;
    }
    if (evenly) {
        return choose_evenly(worker, choice);
    }
    if (worker->runner->move_count >= game->stretch_end) {
        restyle(worker);
    }
    const misdeal_style *style = &game->styles[choice->seat];
    const misdeal_manner *manner = &style->manner;
    if (manner->bot != 0 &&
        misdeal_random_below(&game->random, BOT_MOVES_PER_DRAW) >= manner->bot_lapses &&
        choose_by_bot(worker, &worker->plugin->game.bots[manner->bot - 1], choice)) {
        return true;
    }
    return choose_by_weight(worker, style, choice);
}

static bool settle_on(misdeal_worker *worker, const misdeal_chosen_move *choice) {
    const misdeal_ledger *ledger = &worker->search->ledger;
    const misdeal_hazard *hazard = misdeal_ledger_hazard(ledger, misdeal_kind_of(choice->class));
    worker->slate->last_move_bit = misdeal_move_bit(&choice->move, worker->plugin->game.move_size);
    /* A move that was picked for looking safe says nothing for the rest of its kind. */
    if (hazard != NULL && !(hazard->fatal && misdeal_ledger_shuns(ledger, hazard))) {
        worker->slate->hazard_plays[hazard - ledger->hazards]++;
    }
    return true;
}

/* Looks for a move that is not shunned. With no way round, as in a game of one verb, it still makes
 * a move unlike those that have killed a worker, or one that comes sooner in the game. */
static bool choose_warily(misdeal_worker *worker, misdeal_chosen_move *choice) {
    const misdeal_ledger *ledger = &worker->search->ledger;
    const bool distrusts_list = ((ledger->broken | worker->settings->skipped) &
                                 misdeal_law_bit(MISDEAL_LAW_LISTED_IS_VALID)) != 0;
    misdeal_chosen_move last_resort;
    bool has_last_resort = false;
    for (unsigned attempt = 1; attempt <= ATTEMPT_MAX; attempt++) {
        if (!propose(worker, !worker->search->guided || attempt > 2, choice)) {
            return false;
        }
        if (distrusts_list &&
            !misdeal_runner_validate(worker->runner, choice->seat, &choice->move, NULL)) {
            continue;
        }
        const misdeal_hazard *hazard =
            misdeal_ledger_hazard(ledger, misdeal_kind_of(choice->class));
        if (hazard == NULL || !misdeal_ledger_shuns(ledger, hazard)) {
            return settle_on(worker, choice);
        }
        /* A broken law costs no more than ending the game would. */
        const uint64_t bit = misdeal_move_bit(&choice->move, worker->plugin->game.move_size);
        if (!hazard->fatal ||
            !misdeal_hazard_has_met(hazard, bit, worker->runner->move_count + 1)) {
            last_resort = *choice;
            has_last_resort = true;
        }
        if (choice->total == 1) {
            break;
        }
        worker->game.script.moves_left = 0;
    }
    if (has_last_resort) {
        *choice = last_resort;
    }
    return has_last_resort && settle_on(worker, choice);
}

bool misdeal_choose(misdeal_worker *worker, misdeal_chosen_move *choice) {
    choice->seat = misdeal_to_move(worker->plugin, worker->runner->state);
    if (choice->seat == 0 || choice->seat > worker->plugin->game.seats_max) {
        return false;
    }
    return worker->search->ledger.broken == 0 ? propose(worker, !worker->search->guided, choice)
                                              : choose_warily(worker, choice);
}
