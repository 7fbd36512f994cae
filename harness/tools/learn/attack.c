/* In a worker: following the search's games, and making their moves again in mutants.
 *
 * A rule that is too simple is mostly broken by a meeting of rare things: a card, and a discount or
 * a shield that is seldom about. Play takes minutes to bring each two together. So the position
 * before a move is also mutated with what other games have shown, and the move is made there,
 * with any answers that it leads to. A mutant may be a position that no game can reach. So it only
 * ever counts against a proposed rule, and what else goes wrong in it is no finding. */
#include "laws/referee.h"
#include "process/process.h"
#include "process/red_zones.h"
#include "search/policy.h"
#include "tools/learn/watch.h"

#include <stdlib.h>

enum {
    MUTANTS_PER_MOVE = 16, /* at most */
    CHANGES_MAX = 8,       /* that are tried for one mutant */
    EXTREME_ONE_IN = 16,   /* of the mutants, for each of the two extreme kinds */
    MOVES_MAX = 12,        /* in one mutant */
    LISTED_MAX = 256,
    OFFERS_ONE_IN = 3, /* to judge them takes longer than all else that a mutant needs */
    MAKING_WORK = 2,   /* to make a mutant takes as long as so many moves */
    /* Some invariants refuse nearly every change, as where each card must be there just once. No
     * more mutants are tried once the refusals exceed an allowance that each success adds to. */
    REFUSED_MIN = 4096,
    REFUSED_PER_MADE = 32,
    CRASHES_MAX = 32 /* in mutants, after which there are no more; nor are there after one hang */
};

typedef struct learn_attack {
    learn_state *state;
    learn_watch *games;
    learn_mutator *mutator; /* may be null, and then the rest is unused */
    learn_watch *mutants;
    misdeal_stream random;
    spec_move wanted;      /* the move that was made in the original */
    bool is_stretched;     /* as by learn_stretch */
    void *before;          /* the mutant's position before the change or the move in hand */
    unsigned char *listed; /* its moves */
} learn_attack;

static learn_attack *new_attack(learn_state *state, misdeal_runner *runner) {
    const misdeal_plugin *plugin = state->plugin;
    learn_attack *attack = misdeal_allocate(1, sizeof *attack);
    attack->state = state;
    attack->games = learn_watch_new(state, runner, NULL);
    attack->mutator = learn_mutator_new(state, &attack->random);
    if (attack->mutator != NULL) {
        attack->mutants = learn_watch_new(state, misdeal_runner_new(plugin, NULL), attack->games);
        attack->random = misdeal_stream_open(misdeal_mix(state->settings->search.opening->seed) +
                                                 state->shared->position_count,
                                             "mutants");
        attack->before = misdeal_state_new(plugin);
        attack->listed = misdeal_allocate(LISTED_MAX, plugin->game.move_size);
    }
    return attack;
}

/* ---- One mutant ---- */

/* Several changes at once try more meetings for each move that is judged. */
static bool make_changes(learn_attack *attack) {
    misdeal_runner *runner = attack->mutants->runner;
    learn_mutations *mutations = &attack->state->shared->mutations;
    const uint64_t made_before = mutations->made_count;
    for (uint64_t left = 1 + misdeal_random_below(&attack->random, CHANGES_MAX); left > 0; left--) {
        misdeal_state_copy(runner->plugin, attack->before, runner->state);
        if (learn_mutate(attack->mutator, runner->state)) {
            mutations->made_count++;
        } else {
            mutations->refused_count++;
            misdeal_runner_restore(runner, attack->before, 0);
        }
    }
    return mutations->made_count > made_before;
}

static bool make_mutant(learn_attack *attack, const void *original) {
    misdeal_runner *runner = attack->mutants->runner;
    const uint64_t roll = misdeal_random_below(&attack->random, EXTREME_ONE_IN);
    misdeal_runner_restore(runner, original, 0);
    attack->is_stretched = roll == 0;
    if (roll == 1) {
        return learn_run_out(attack->mutator, runner->state, attack->wanted.card);
    }
    const bool is_changed = make_changes(attack);
    return attack->is_stretched ? learn_stretch(attack->mutator, runner->state) : is_changed;
}

/* The first move is any that has the verb and the card of the original, since a change may allow
 * another way to play it. If there is none, it is any move, as each later one is. */
static const void *choose(learn_attack *attack, spec_listing listing) {
    const misdeal_runner *runner = attack->mutants->runner;
    const size_t move_size = runner->plugin->game.move_size;
    const unsigned char *chosen =
        listing.moves + misdeal_random_below(&attack->random, listing.count) * move_size;
    uint64_t alike_count = 0;
    for (uint32_t slot = 0; slot < listing.count && runner->move_count == 0; slot++) {
        const unsigned char *listed = listing.moves + slot * move_size;
        const spec_move *move = spec_judge_know(attack->mutants->judge, listed);
        if (move->verb == attack->wanted.verb && move->it == attack->wanted.it &&
            misdeal_one_in(&attack->random, ++alike_count)) {
            chosen = listed;
        }
    }
    return chosen;
}

static bool next_move(void *context, misdeal_runner *runner, misdeal_seated_move *next,
                      misdeal_fault *fault) {
    (void)fault;
    learn_attack *attack = context;
    const uint64_t total =
        misdeal_call_list(runner->plugin, runner->state, 0, attack->listed, LISTED_MAX);
    const spec_listing listing = {attack->listed, total < LISTED_MAX ? (uint32_t)total : LISTED_MAX,
                                  total <= LISTED_MAX};
    if (total == 0 || next->seat == 0) {
        return false;
    }
    if (attack->is_stretched || runner->move_count > 0 ||
        misdeal_one_in(&attack->random, OFFERS_ONE_IN)) {
        learn_watch_position(attack->mutants, listing);
    }
    if (attack->is_stretched) {
        return false;
    }
    memcpy(next->move.bytes, choose(attack, listing), runner->plugin->game.move_size);
    misdeal_state_copy(runner->plugin, attack->before, runner->state);
    return true;
}

static bool note_move(void *context, misdeal_runner *runner, const misdeal_seated_move *made,
                      bool held) {
    learn_attack *attack = context;
    attack->state->shared->mutations.work++;
    /* Where the game itself finds that it has gone wrong, the mutant was impossible. */
    if (!held || misdeal_broken_invariant(runner->plugin, runner->state, NULL) != NULL) {
        return false;
    }
    learn_watch_move(attack->mutants, (misdeal_step){.before = attack->before,
                                                     .after = runner->state,
                                                     .move = made->move.bytes,
                                                     .seat = made->seat});
    const spec_scope scope = spec_judge_scope(attack->mutants->judge, runner->state);
    return spec_source(&scope, NULL, NULL) != 0;
}

/* ---- Which moves get mutants ---- */

/* Each kind of outcome gets the same number, as far as play has it often enough. That number rises
 * whenever mutants have had less work than the search. */
static void play_mutants(learn_attack *attack, const misdeal_step *step) {
    learn_shared *shared = attack->state->shared;
    learn_mutations *mutations = &shared->mutations;
    if (attack->games->outcome_kind == 0 || attack->state->mutant_deaths.were_too_many ||
        mutations->refused_count > REFUSED_MIN + REFUSED_PER_MADE * mutations->made_count) {
        return;
    }
    mutations->quota += mutations->work < shared->position_count;
    uint64_t *count = learn_counter(shared, attack->games->outcome_kind +
                                                (attack->state->round << 8U | LEARN_SALT_MUTANT));
    if (count == NULL || *count >= mutations->quota) {
        return;
    }
    attack->wanted = *spec_judge_know(attack->games->judge, step->move);
    const misdeal_move_source source = {next_move, note_move, attack};
    misdeal_runner *runner = attack->mutants->runner;
    mutations->is_under_way = true;
    learn_mutator_aim(attack->mutator, step);
    for (unsigned index = 0; index < MUTANTS_PER_MOVE && *count < mutations->quota; index++) {
        ++*count;
        mutations->work += MAKING_WORK;
        misdeal_fault fault;
        if (make_mutant(attack, step->before)) {
            learn_watch_begin(attack->mutants, attack->games->is_sound);
            if (!misdeal_runner_run(runner, &source, MOVES_MAX, &fault) &&
                fault.law == MISDEAL_LAW_CRASH) {
                misdeal_die_of(&fault);
            }
        }
    }
    /* Or the game that the search is playing would get the blame. */
    misdeal_die_if_overrun(runner->guarded);
    mutations->is_under_way = false;
}

/* ---- The watcher ---- */

static void watch_position(const learn_attack *attack, const misdeal_referee *referee) {
    const misdeal_first_moves first = misdeal_referee_moves(referee);
    learn_watch_position(attack->games,
                         (spec_listing){first.moves, first.count, first.count == first.total});
}

void learn_began(misdeal_runner *runner, struct misdeal_referee *referee, bool is_sound,
                 void *context) {
    learn_state *state = context;
    state->attack = state->attack != NULL ? state->attack : new_attack(state, runner);
    state->shared->game_count++;
    learn_watch_begin(state->attack->games, is_sound);
    watch_position(state->attack, referee);
}

void learn_moved(misdeal_runner *runner, struct misdeal_referee *referee, void *context) {
    (void)runner;
    learn_attack *attack = ((learn_state *)context)->attack;
    const misdeal_step step = misdeal_referee_last_step(referee);
    learn_watch_move(attack->games, step);
    watch_position(attack, referee);
    if (attack->mutator == NULL) {
        return;
    }
    if (attack->games->is_sound && misdeal_one_in(&attack->random, 2)) {
        learn_mutator_observe(attack->mutator, step.before);
    }
    play_mutants(attack, &step);
}

bool learn_caused(const misdeal_fault *death, void *context) {
    learn_state *state = context;
    learn_shared *shared = state->shared;
    const bool was_mutant = shared->mutations.is_under_way;
    if (was_mutant) {
        misdeal_mutant_deaths *deaths = &state->mutant_deaths;
        deaths->first = deaths->count++ == 0 ? *death : deaths->first;
        deaths->were_too_many = deaths->count >= CRASHES_MAX || death->law == MISDEAL_LAW_HANG;
    }
    state->trial_deaths += shared->is_trying && !was_mutant;
    shared->mutations.is_under_way = shared->is_trying = false;
    return was_mutant;
}
