/* Looking for a shorter game by playing new ones.
 *
 * Taking a move out of a card game changes every later shuffle, so that most of the moves after it
 * become illegal. What survives is which moves matter. Each improvised game therefore ranks the
 * moves of the script, with those round the fault on top and some left out, and always makes the
 * legal one of highest rank. As the script shrinks, only the moves that matter are left in it. */
#include "run/bots.h"
#include "shrink/stage.h"

#include <stdlib.h>

enum {
    REPERTOIRE_MAX = 256,
    FINALE_MOVES = 4 /* so many moves before a fault are taken to matter */
};

typedef enum priority { LEFT_OUT, LAST_RESORT, ORDINARY, URGENT } priority;

/* A move that the script makes, by whichever seat. */
typedef struct part {
    misdeal_move move;
    const char *text;
    size_t uses;
    bool matters;
    uint64_t rank; /* in the game being played; its priority is in the top bits */
} part;

typedef struct repertoire {
    part parts[REPERTOIRE_MAX];
    size_t count;
    const part *commonest; /* in most games the move that only passes the turn on */
    const part *ranked[REPERTOIRE_MAX];
    size_t ranked_count;
} repertoire;

static part *find_part(repertoire *known, const char *text) {
    for (part *found = known->parts; found < known->parts + known->count; found++) {
        if (strcmp(found->text, text) == 0) {
            return found;
        }
    }
    return NULL;
}

/* Returns whether a move names the card at fault, or one that the last moves name. */
static bool shares_card(const shrink_stage *stage, const shrink_script *script, const char *text) {
    const misdeal_plugin *plugin = stage->runner->plugin;
    const char *start = NULL;
    const misdeal_card_id card = shrink_next_card(plugin, &text, &start);
    if (card == 0) {
        return false;
    }
    const char *name = misdeal_card_name(plugin, card);
    bool shares = strcmp(stage->shrinking->target.fault.subject, name) == 0;
    for (size_t age = 0; age < FINALE_MOVES && age < script->moves.count; age++) {
        shares |= strstr(script->moves.items[script->moves.count - 1 - age].value, name) != NULL;
    }
    return shares;
}

static void learn(repertoire *known, const shrink_stage *stage, const shrink_script *script) {
    for (size_t age = 0; age < script->moves.count; age++) {
        const char *text = script->moves.items[script->moves.count - 1 - age].value;
        part *learned = find_part(known, text);
        if (learned == NULL) {
            if (known->count == REPERTOIRE_MAX ||
                !misdeal_call_parse(stage->runner->plugin, text, &known->parts[known->count].move,
                                    NULL)) {
                continue;
            }
            learned = &known->parts[known->count++];
            learned->text = text;
            learned->matters = age < FINALE_MOVES || shares_card(stage, script, text);
        }
        learned->uses++;
        if (known->commonest == NULL || learned->uses > known->commonest->uses) {
            known->commonest = learned;
        }
    }
}

static bool one_in(misdeal_stream *random, uint64_t count) {
    return misdeal_random_below(random, count) == 0;
}

static priority draw_priority(const repertoire *known, const part *drawn, uint64_t quarters_kept,
                              misdeal_stream *random) {
    if (drawn == known->commonest && drawn->uses > 1) {
        return LAST_RESORT;
    }
    if (drawn->matters && !one_in(random, 3)) {
        return URGENT;
    }
    return misdeal_random_below(random, 4) < quarters_kept ? ORDINARY : LEFT_OUT;
}

static void rank_parts(repertoire *known, misdeal_stream *random) {
    const uint64_t quarters_kept = 1 + misdeal_random_below(random, 4);
    known->ranked_count = 0;
    for (part *drawn = known->parts; drawn < known->parts + known->count; drawn++) {
        const priority level = draw_priority(known, drawn, quarters_kept, random);
        if (level == LEFT_OUT) {
            continue;
        }
        drawn->rank = (uint64_t)level << 62U | misdeal_random(random) >> 2U;
        size_t place = known->ranked_count++;
        for (; place > 0 && known->ranked[place - 1]->rank < drawn->rank; place--) {
            known->ranked[place] = known->ranked[place - 1];
        }
        known->ranked[place] = drawn;
    }
}

/* Returns false if the seat has no move at all. A `wayward` player overlooks some legal moves. */
static bool choose(shrink_stage *stage, const repertoire *known, misdeal_seat seat, bool wayward,
                   misdeal_stream *random, misdeal_move *move) {
    for (size_t place = 0; place < known->ranked_count; place++) {
        const misdeal_move *wanted = &known->ranked[place]->move;
        stage->shrinking->tally->work += place % 16 == 15;
        if (shrink_stage_allows(stage, seat, wanted->bytes) && !(wayward && one_in(random, 6))) {
            *move = *wanted;
            return true;
        }
    }
    return misdeal_bot_choose(stage->runner, NULL, random, move, &stage->fault);
}

/* Returns false if a law is broken. */
static bool play_game(shrink_stage *stage, const repertoire *known, const misdeal_opening *opening,
                      uint64_t move_limit, misdeal_stream *random) {
    const misdeal_runner *runner = stage->runner;
    const bool wayward = one_in(random, 3);
    bool lawful = shrink_stage_open(stage, opening);
    while (lawful && runner->move_count < move_limit &&
           !misdeal_is_over(runner->plugin, runner->state)) {
        const misdeal_seat seat = misdeal_to_move(runner->plugin, runner->state);
        misdeal_move move;
        lawful = seat != 0 && choose(stage, known, seat, wayward, random, &move) &&
                 shrink_stage_play(stage, seat, move.bytes);
    }
    return lawful && misdeal_referee_finish(stage->referee, &stage->fault);
}

/* Most games get a new seed. Some leave an option to its default, such as the number of seats. */
static void vary_opening(misdeal_opening *opening, bool may_drop_option, misdeal_stream *random) {
    if (!one_in(random, 4)) {
        opening->seed = 1 + misdeal_random_below(random, SHRINK_SEED_MAX);
    }
    if (may_drop_option && opening->options.count > 0 && one_in(random, 4)) {
        misdeal_assignments_remove(&opening->options,
                                   (size_t)misdeal_random_below(random, opening->options.count));
    }
}

bool shrink_stage_improvise(shrink_stage *stage, const shrink_script *script,
                            const shrink_request *request) {
    const shrinker *shrinking = stage->shrinking;
    repertoire *known = misdeal_allocate(1, sizeof *known);
    learn(known, stage, script);
    misdeal_opening opening = {0};
    bool failed = false;
    while (!failed && shrinking->tally->work < request->work_limit) {
        misdeal_stream random = misdeal_stream_open(shrinking->tally->improvised++, "improvise");
        rank_parts(known, &random);
        misdeal_opening_copy(&opening, &script->opening);
        vary_opening(&opening, shrinking->spells_out_options, &random);
        failed = !play_game(stage, known, &opening, request->move_count, &random) &&
                 shrink_is_target(&shrinking->target, &stage->fault);
    }
    misdeal_opening_clear(&opening);
    free(known);
    return failed;
}
