/* The pass that asks for guided games, and the choice of their moves. */
#include "shrink/guided.h"
#include "run/bots.h"
#include "run/cost.h"

#include <stdlib.h>

enum {
    GUIDED_SEED_MAX = 999,
    GUIDED_MOVES_MIN = 3,
    /* They end after so much work without a shorter game. */
    GUIDED_WORK = 30000,
    GUIDED_WORK_PER_MOVE = 2000,
    GUIDED_GAMES_MIN = 32 /* however slow the game */
};

static uint64_t guided_work_limit(const misdeal_shrinker *shrinker, const misdeal_plugin *plugin) {
    const uint64_t move_count = shrinker->best->count;
    const uint64_t share = misdeal_budget(plugin, GUIDED_WORK + GUIDED_WORK_PER_MOVE * move_count);
    const uint64_t least = GUIDED_GAMES_MIN * move_count;
    const uint64_t end = shrinker->work + (share > least ? share : least);
    /* A half of what is left stays for the other passes. */
    const uint64_t latest = (shrinker->work + shrinker->work_limit) / 2;
    return end < latest ? end : latest;
}

void misdeal_shrink_by_guided_games(misdeal_shrinker *shrinker, const misdeal_plugin *plugin,
                                    misdeal_guided_search *search) {
    const misdeal_trace *best = shrinker->best;
    uint64_t work_limit = guided_work_limit(shrinker, plugin);
    while (best->count > GUIDED_MOVES_MIN && shrinker->work < work_limit &&
           misdeal_shrinker_goes_on(shrinker)) {
        /* Each gain costs a replay, so small ones are left until the game is short. A short
         * seed is a gain too. */
        const size_t gain = best->opening.seed > GUIDED_SEED_MAX ? 0 : 1;
        misdeal_trace played = {0};
        if (!search(shrinker, best->count - gain - best->count / 16, work_limit, &played) ||
            !misdeal_trace_is_simpler(&played, best)) {
            misdeal_trace_clear(&played);
        } else if (misdeal_shrinker_adopt(shrinker, &played)) {
            work_limit = guided_work_limit(shrinker, plugin);
        }
    }
}

/* ---- Ranking a trace's moves ---- */

misdeal_card_id misdeal_next_card_name(const misdeal_plugin *plugin, const char **cursor,
                                       const char **name) {
    while (**cursor != '\0') {
        *name = misdeal_skip_spaces(*cursor);
        const misdeal_card_id card = misdeal_take_card(cursor, plugin->game.cards);
        if (card != 0) {
            return card;
        }
        do {
            ++*cursor;
        } while (misdeal_is_word_character((*cursor)[-1]) && **cursor != '\0');
    }
    return 0;
}

enum {
    KNOWN_MOVE_MAX = 256,
    LAST_MOVES = 4 /* so many moves at the end are taken to matter */
};

typedef enum priority { LEFT_OUT, LAST_RESORT, ORDINARY, URGENT } priority;

/* A move that the trace makes, by whichever seat. */
typedef struct known_move {
    misdeal_move move;
    const char *text;
    size_t uses;
    bool matters;
    uint64_t rank; /* in the game being played; its priority is in the top bits */
} known_move;

typedef struct move_ranking {
    known_move moves[KNOWN_MOVE_MAX];
    size_t count;
    const known_move *commonest; /* in most games the move that only passes the turn on */
    const known_move *ranked[KNOWN_MOVE_MAX];
    size_t ranked_count;
} move_ranking;

static known_move *find_known(move_ranking *ranking, const char *text) {
    for (known_move *found = ranking->moves; found < ranking->moves + ranking->count; found++) {
        if (strcmp(found->text, text) == 0) {
            return found;
        }
    }
    return NULL;
}

/* Returns whether a move names the subject, or one that the last moves name. */
static bool shares_card(const misdeal_plugin *plugin, const misdeal_trace *trace,
                        const char *subject, const char *text) {
    const char *start = NULL;
    const misdeal_card_id card = misdeal_next_card_name(plugin, &text, &start);
    if (card == 0) {
        return false;
    }
    const char *name = misdeal_card_name(plugin, card);
    bool shares = strcmp(subject, name) == 0;
    for (size_t age = 0; age < LAST_MOVES && age < trace->count; age++) {
        shares |= strstr(trace->lines[trace->count - 1 - age].text, name) != NULL;
    }
    return shares;
}

static void learn(move_ranking *ranking, const misdeal_plugin *plugin, const misdeal_trace *trace,
                  const char *subject) {
    for (size_t age = 0; age < trace->count; age++) {
        const char *text = trace->lines[trace->count - 1 - age].text;
        known_move *learned = find_known(ranking, text);
        if (learned == NULL) {
            if (ranking->count == KNOWN_MOVE_MAX ||
                !misdeal_call_parse(plugin, text, &ranking->moves[ranking->count].move, NULL)) {
                continue;
            }
            learned = &ranking->moves[ranking->count++];
            learned->text = text;
            learned->matters = age < LAST_MOVES || shares_card(plugin, trace, subject, text);
        }
        learned->uses++;
        if (ranking->commonest == NULL || learned->uses > ranking->commonest->uses) {
            ranking->commonest = learned;
        }
    }
}

static bool one_in(misdeal_stream *random, uint64_t count) {
    return misdeal_random_below(random, count) == 0;
}

static priority draw_priority(const move_ranking *ranking, const known_move *drawn,
                              uint64_t quarters_kept, misdeal_stream *random) {
    if (drawn == ranking->commonest && drawn->uses > 1) {
        return LAST_RESORT;
    }
    if (drawn->matters && !one_in(random, 3)) {
        return URGENT;
    }
    return misdeal_random_below(random, 4) < quarters_kept ? ORDINARY : LEFT_OUT;
}

static void rank_moves(move_ranking *ranking, misdeal_stream *random) {
    const uint64_t quarters_kept = 1 + misdeal_random_below(random, 4);
    ranking->ranked_count = 0;
    for (known_move *drawn = ranking->moves; drawn < ranking->moves + ranking->count; drawn++) {
        const priority level = draw_priority(ranking, drawn, quarters_kept, random);
        if (level == LEFT_OUT) {
            continue;
        }
        drawn->rank = (uint64_t)level << 62U | misdeal_random(random) >> 2U;
        size_t place = ranking->ranked_count++;
        for (; place > 0 && ranking->ranked[place - 1]->rank < drawn->rank; place--) {
            ranking->ranked[place] = ranking->ranked[place - 1];
        }
        ranking->ranked[place] = drawn;
    }
}

/* ---- Playing by the ranks ---- */

struct misdeal_guide {
    const misdeal_plugin *plugin;
    const misdeal_trace *trace;
    uint64_t *work;
    uint64_t move_cost;
    void *spare; /* a copy of the position, so that an impure `validate` leaves the game alone */
    move_ranking ranking;
    /* Of the game in hand. */
    misdeal_opening opening;
    misdeal_stream random;
    bool overlooks; /* some legal moves, so as not to be stuck with the best ranked one */
};

misdeal_guide *misdeal_guide_new(const misdeal_plugin *plugin, const misdeal_trace *trace,
                                 const char *subject, uint64_t *work, uint64_t move_cost) {
    misdeal_guide *guide = misdeal_allocate(1, sizeof *guide);
    guide->plugin = plugin;
    guide->trace = trace;
    guide->work = work;
    guide->move_cost = move_cost;
    guide->spare = misdeal_state_new(plugin);
    learn(&guide->ranking, plugin, trace, subject);
    return guide;
}

void misdeal_guide_free(misdeal_guide *guide) {
    misdeal_state_free(guide->spare);
    misdeal_opening_clear(&guide->opening);
    free(guide);
}

const misdeal_opening *misdeal_guide_begin(misdeal_guide *guide, uint64_t number,
                                           bool may_drop_option) {
    misdeal_opening *opening = &guide->opening;
    misdeal_stream *random = &guide->random;
    *random = misdeal_stream_open(number, "improvise");
    rank_moves(&guide->ranking, random);
    misdeal_opening_copy(opening, &guide->trace->opening);
    if (!one_in(random, 4)) {
        opening->seed = 1 + misdeal_random_below(random, GUIDED_SEED_MAX);
    }
    if (may_drop_option && opening->options.count > 0 && one_in(random, 4)) {
        misdeal_assignments_remove(&opening->options,
                                   (size_t)misdeal_random_below(random, opening->options.count));
    }
    guide->overlooks = one_in(random, 3);
    return opening;
}

bool misdeal_next_by_guide(void *guide, misdeal_runner *runner, misdeal_seated_move *next,
                           misdeal_fault *fault) {
    misdeal_guide *self = guide;
    if (next->seat == 0) {
        return false;
    }
    *self->work += self->move_cost;
    misdeal_runner copy = *runner;
    copy.state = misdeal_state_copy(self->plugin, self->spare, runner->state);
    for (size_t place = 0; place < self->ranking.ranked_count; place++) {
        const misdeal_move *wanted = &self->ranking.ranked[place]->move;
        const misdeal_engine *engine = self->plugin->engine;
        *self->work += place % 16 == 15 && engine == NULL;
        /* To ask an engine costs as much as a move, so its list decides. */
        const bool is_legal = engine != NULL
                                  ? engine->lists(runner->state, next->seat, wanted->bytes)
                                  : misdeal_runner_validate(&copy, next->seat, wanted->bytes, NULL);
        if (is_legal && !(self->overlooks && one_in(&self->random, 6))) {
            next->move = *wanted;
            return true;
        }
    }
    return misdeal_bot_choose(runner, NULL, &self->random, &next->move, fault);
}
