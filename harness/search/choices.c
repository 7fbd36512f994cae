/* Choosing the next move: from a lesson, by a bot, by a policy's weights, or evenly. */
#include "search/chance.h"
#include "search/worker.h"

enum { ATTEMPT_MAX = 8 };

static misdeal_policy new_policy(misdeal_worker *worker) {
    const misdeal_search *search = worker->search;
    misdeal_stream *random = &worker->game.random;
    if (search->shelf.count == 0 || misdeal_one_in(random, 3)) {
        return misdeal_policy_draw(worker->plugin, random);
    }
    const misdeal_kept *parent = misdeal_shelf_recent(&search->shelf, random);
    return misdeal_policy_inherit(worker->plugin, &parent->policy, random);
}

static void draw_policies(misdeal_worker *worker) {
    misdeal_playing *game = &worker->game;
    /* In half of the stretches all seats play alike, as it takes two to let a thing happen. */
    const bool alike = misdeal_one_in(&game->random, 2);
    game->policies[1] = new_policy(worker);
    for (uint32_t seat = 2; seat <= worker->plugin->game.seats_max; seat++) {
        game->policies[seat] = alike ? game->policies[1] : new_policy(worker);
    }
    game->stretch_end = worker->runner->move_count + misdeal_any_scale(&game->random, 16, 7);
}

void misdeal_take_policies(misdeal_worker *worker, const misdeal_policy *policies) {
    misdeal_playing *game = &worker->game;
    for (uint32_t seat = 1; seat <= worker->plugin->game.seats_max; seat++) {
        game->policies[seat] = policies[seat];
        if (misdeal_one_in(&game->random, 2)) {
            game->policies[seat] =
                misdeal_policy_inherit(worker->plugin, &policies[seat], &game->random);
            game->policies[seat].salt =
                misdeal_one_in(&game->random, 2) ? policies[seat].salt : game->policies[seat].salt;
        }
    }
    game->stretch_end = UINT64_MAX;
}

static bool choose_by_script(misdeal_worker *worker, misdeal_chosen_move *choice) {
    misdeal_seated_move next;
    if (!misdeal_next_in_history(&worker->game.script, worker->runner, &next, NULL) ||
        next.seat != worker->game.seat) {
        worker->game.script.moves_left = 0;
        return false;
    }
    choice->move = next.move;
    misdeal_classify_choice(&worker->chooser, choice);
    return true;
}

static bool propose(misdeal_worker *worker, bool evenly, misdeal_chosen_move *choice) {
    misdeal_playing *game = &worker->game;
    choice->total = 0;
    if (game->script.moves_left > 0 && choose_by_script(worker, choice)) {
        return true;
    }
    if (evenly) {
        return misdeal_choose_uniformly(&worker->chooser, choice);
    }
    if (worker->runner->move_count >= game->stretch_end) {
        draw_policies(worker);
    }
    return misdeal_policy_choose(&game->policies[game->seat], &worker->chooser, choice);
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
            !misdeal_runner_validate(worker->runner, worker->game.seat, &choice->move, NULL)) {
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
    worker->game.seat = misdeal_to_move(worker->plugin, worker->runner->state);
    if (worker->game.seat == 0 || worker->game.seat > worker->plugin->game.seats_max) {
        return false;
    }
    return worker->search->ledger.broken == 0 ? propose(worker, !worker->search->guided, choice)
                                              : choose_warily(worker, choice);
}
