/* The two stages of shrinking a failure: a shorter game from the deal, and then a jump to near its
 * end. Beside the general passes they use three that know of games: guided games, other seats and
 * other cards. */
#include "shrink/private.h"

#include <stdlib.h>

enum {
    MOVE_PASSES = MISDEAL_SHRINK_LINES | MISDEAL_SHRINK_MOVE_ITEMS,
    WORK_OF_GAME = 2000000,
    WORK_OF_GETTING_AHEAD = 200000,
    WORK_OF_SCENARIO = 1000000,
    WORK_OF_MILLISECOND = 1000,
    JUMP_MOVES_MAX = 80, /* the furthest before the fault that a jump may land */
    /* A typed position reads better and is surer to be a legal one, and so is worth some moves. */
    TYPED_MOVES_WANTED = 5,
    TYPED_MOVES_MAX = 15, /* if that is less to read than an exact position */
    LINES_PER_MOVE = 2    /* a reader has to work out what a move does, but not a `set` line */
};

/* ---- Guided games ---- */

static bool search_guided(misdeal_shrinker *shrinker, uint64_t move_limit, uint64_t work_limit,
                          misdeal_trace *played) {
    shrink_job *job = shrinker->context;
    return shrink_ask(job, (shrink_request){TASK_GUIDED, move_limit, work_limit}, &job->best,
                      played);
}

static void play_guided_games(shrink_job *job) {
    if (job->target.check == NULL) {
        misdeal_shrink_by_guided_games(&job->shrinker, job->settings->plugin, search_guided);
    }
}

/* ---- Other seats ---- */

/* Returns the seat that moves first; or without moves, the first that a `set` line gives. */
static misdeal_seat leading_seat(const misdeal_trace *trace) {
    misdeal_seat seat = trace->count > 0 ? trace->lines[0].seat : 0;
    for (size_t index = 0; seat == 0 && index < trace->opening.sets.count; index++) {
        const char *value = trace->opening.sets.items[index].value;
        seat = misdeal_take_seat(&value);
    }
    return seat;
}

/* Has p1 change places with the seat that moves first. */
static bool swap_seats(shrink_job *job) {
    const misdeal_trace *best = &job->best;
    if (job->target.check != NULL || leading_seat(best) <= 1) {
        return false;
    }
    const char other = (char)('0' + leading_seat(best));
    char *text = shrink_write(best, NULL);
    for (char *at = text + 1; *at != '\0'; at++) {
        if (at[0] == 'p' && (at[1] == '1' || at[1] == other) &&
            !misdeal_is_word_character(at[-1]) && !misdeal_is_word_character(at[2])) {
            at[1] = (char)(at[1] == other ? '1' : other);
        }
    }
    misdeal_trace candidate = {0};
    shrink_read(&candidate, text);
    free(text);
    /* The seats are only other names, so the trace need not be simpler yet. */
    misdeal_trace played = {0};
    const bool fails = shrink_ask(job, (shrink_request){.task = TASK_PLAY}, &candidate, &played);
    misdeal_trace_clear(&candidate);
    if (fails && leading_seat(&played) <= 1) {
        return misdeal_shrinker_adopt(&job->shrinker, &played);
    }
    misdeal_trace_clear(&played);
    return false;
}

/* ---- Other cards ----
 * A card of an option that is only there to be picked gives way to one that every game has, so that
 * `gain_card Thief` no longer needs a Thief in the kingdom. */

/* An option with more items than this is a whole pack, in which each card is needed. */
enum { OPTION_ITEMS_MAX = 8, STAND_INS_MAX = 64 };

/* Returns `text` with the name of `wanted` for that of `unwanted`, to free(). */
static char *rename_card(const misdeal_plugin *plugin, const char *text, misdeal_card_id unwanted,
                         misdeal_card_id wanted) {
    char *renamed = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&renamed, &length);
    const char *cursor = text;
    const char *name = NULL;
    for (misdeal_card_id card; (card = misdeal_next_card_name(plugin, &cursor, &name)) != 0;) {
        if (card == unwanted) {
            fprintf(stream, "%.*s%s", (int)(name - text), text, misdeal_card_name(plugin, wanted));
            text = cursor;
        }
    }
    fputs(text, stream);
    fclose(stream);
    return renamed;
}

/* Takes over `replacement`. */
static void replace_string(const char **string, const char *replacement) {
    free((void *)*string);
    *string = replacement;
}

static bool try_replacing(shrink_job *job, misdeal_card_id unwanted, misdeal_card_id wanted) {
    const misdeal_plugin *plugin = job->settings->plugin;
    misdeal_trace candidate = misdeal_trace_copy(&job->best);
    for (size_t index = 0; index < candidate.count; index++) {
        const char **move = &candidate.lines[index].text;
        replace_string(move, rename_card(plugin, *move, unwanted, wanted));
    }
    for (size_t index = 0; index < candidate.opening.sets.count; index++) {
        const char **value = &candidate.opening.sets.items[index].value;
        replace_string(value, rename_card(plugin, *value, unwanted, wanted));
        /* Copies that now stand side by side are counted together. */
        replace_string(value, misdeal_list_without(*value, 0, 0));
    }
    for (size_t index = 0; index < candidate.opening.options.count; index++) {
        const char **value = &candidate.opening.options.items[index].value;
        replace_string(value,
                       misdeal_list_without_item(*value, misdeal_card_name(plugin, unwanted)));
    }
    const bool improved = misdeal_shrinker_try(&job->shrinker, &candidate);
    misdeal_trace_clear(&candidate);
    return improved;
}

static bool replace_card(shrink_job *job, const char *option, misdeal_card_id unwanted) {
    const misdeal_plugin *plugin = job->settings->plugin;
    for (uint32_t card = 1; card <= plugin->card_count && card <= STAND_INS_MAX; card++) {
        if (strstr(option, misdeal_card_name(plugin, (misdeal_card_id)card)) == NULL &&
            try_replacing(job, unwanted, (misdeal_card_id)card)) {
            return true;
        }
    }
    return false;
}

static bool replace_cards(shrink_job *job) {
    const misdeal_assignments *options = &job->best.opening.options;
    /* A tester's check may well be about the very card. */
    for (size_t index = 0; job->target.check == NULL && index < options->count; index++) {
        const char *option = options->items[index].value;
        const size_t item_count = misdeal_list_count(option);
        const char *cursor = item_count > 1 && item_count <= OPTION_ITEMS_MAX ? option : "";
        const char *name = NULL;
        for (misdeal_card_id card;
             (card = misdeal_next_card_name(job->settings->plugin, &cursor, &name)) != 0;) {
            if (replace_card(job, option, card)) {
                return true;
            }
        }
    }
    return false;
}

/* ---- The stages ---- */

/* Finds the cheapest laws under which the server sees the target. Returns false if there are none.
 */
static bool choose_laws(shrink_job *job) {
    const misdeal_law_set expensive = MISDEAL_EXPENSIVE_LAWS;
    const misdeal_law_set own = misdeal_law_bit(job->target.fault.law);
    job->unchecked = job->settings->skipped | (expensive & ~own);
    job->move_cost = (expensive & own) != 0 ? WORK_MOVE_UNDER_ONE_LAW : 1;
    if (shrink_fails(job, &job->best)) {
        return true;
    }
    /* A crash in a callback that only an expensive law calls, for instance. */
    shrink_stop_server(job);
    job->unchecked = job->settings->skipped;
    job->move_cost = WORK_MOVE_UNDER_ALL_LAWS;
    return shrink_fails(job, &job->best);
}

static bool run_passes(shrink_job *job, unsigned passes) {
    return misdeal_shrink_once(&job->shrinker, passes);
}

static void shorten_game(shrink_job *job) {
    misdeal_shrinker_allow(&job->shrinker, job->settings->plugin, WORK_OF_GAME);
    job->any_seed = !job->spells_out_options && shrink_fails_with_any_seed(job, &job->best);
    const bool keeps_deal = job->settings->keeps_deal;
    do {
        play_guided_games(job);
    } while (run_passes(job, MOVE_PASSES | MISDEAL_SHRINK_SETS |
                                 (keeps_deal ? 0 : MISDEAL_SHRINK_OPTIONS)));
    run_passes(job, keeps_deal ? 0 : MISDEAL_SHRINK_SEED);
}

/* Looks for a game, even a longer one, in which no other fault comes before the target. */
static void get_ahead_of_others(shrink_job *job) {
    misdeal_shrinker *shrinker = &job->shrinker;
    if (job->target.comes_first || job->target.fault.law == MISDEAL_LAW_HANG) {
        return;
    }
    misdeal_shrinker_allow(shrinker, job->settings->plugin, WORK_OF_GETTING_AHEAD);
    shrink_stop_server(job);
    job->target.comes_first = true;
    job->any_seed = false;
    misdeal_trace played = {0};
    const bool is_ahead =
        search_guided(shrinker, 2 * job->best.count + 8, shrinker->work_limit, &played) &&
        misdeal_shrinker_adopt(shrinker, &played);
    misdeal_trace_clear(&played);
    if (is_ahead) {
        shorten_game(job);
    } else {
        shrink_stop_server(job);
        job->target.comes_first = false;
    }
}

/* Jumps to the latest position from which the best trace still fails, keeping `moves_kept`. */
static bool jump(shrink_job *job, shrink_task task, size_t moves_kept) {
    const size_t move_count = job->best.count;
    for (size_t left = moves_kept < move_count ? moves_kept : move_count;
         left <= move_count && left <= JUMP_MOVES_MAX && misdeal_shrinker_goes_on(&job->shrinker);
         left++) {
        const shrink_request request = {.task = task, .move_count = move_count - left};
        misdeal_trace landed = {0};
        misdeal_trace played = {0};
        const bool fails = shrink_ask(job, request, &job->best, &landed) &&
                           shrink_ask(job, (shrink_request){.task = TASK_PLAY}, &landed, &played);
        misdeal_trace_clear(&landed);
        if (fails && misdeal_shrinker_adopt(&job->shrinker, &played)) {
            return true;
        }
    }
    return false;
}

static size_t moves_to_keep(const shrink_job *job, shrink_task task) {
    /* An exact position may itself be the fault's work, and would then fail on a fixed build too.
     * So the move that leads to the failing position stays, and the witness after it. */
    if (task == TASK_JUMP_EXACT) {
        return 1 + (job->best_fault.witness_seat != 0);
    }
    return job->target.check != NULL || job->best_fault.witness_seat != 0;
}

/* Replaces the best trace by a scenario. Returns false, leaving it, if no jump keeps the fault. */
static bool make_scenario(shrink_job *job, shrink_task task) {
    const misdeal_engine *engine = job->settings->plugin->engine;
    if (engine != NULL && (!engine->can_set || task == TASK_JUMP_EXACT)) {
        return false;
    }
    misdeal_shrinker_allow(&job->shrinker, job->settings->plugin, WORK_OF_SCENARIO);
    job->any_seed = false;
    if (!jump(job, task, moves_to_keep(job, task))) {
        return false;
    }
    /* With fewer moves in the way, a later position may do. */
    for (size_t before = SIZE_MAX; job->best.count < before;) {
        before = job->best.count;
        if (run_passes(job, MOVE_PASSES)) {
            jump(job, task, moves_to_keep(job, task));
        }
    }
    swap_seats(job);
    /* A line that the deal happens to make needless is one that the reader still needs. */
    job->any_seed = shrink_fails_with_any_seed(job, &job->best);
    run_passes(job, MISDEAL_SHRINK_SEED);
    bool improved = true;
    while (improved && misdeal_shrinker_goes_on(&job->shrinker)) {
        /* Options go first, or a deck of just the right cards might stand in for a hand. */
        improved = run_passes(job, MISDEAL_SHRINK_OPTIONS | MISDEAL_SHRINK_SETS);
        improved |= run_passes(job, MOVE_PASSES);
        improved = improved || replace_cards(job) || swap_seats(job);
    }
    return true;
}

/* A best trace that has been set aside. */
typedef struct result {
    bool exists;
    misdeal_trace trace;
    misdeal_fault fault;
    bool comes_first;
} result;

static void keep_best(const shrink_job *job, result *kept) {
    misdeal_trace_clear(&kept->trace);
    kept->exists = job->best_passes_good;
    kept->trace = misdeal_trace_copy(&job->best);
    kept->fault = job->best_fault;
    kept->comes_first = job->target.comes_first;
}

static void go_back_to(shrink_job *job, const result *kept) {
    misdeal_trace_clear(&job->best);
    job->best = misdeal_trace_copy(&kept->trace);
    job->best_fault = kept->fault;
    job->best_passes_good = kept->exists;
    if (job->target.comes_first != kept->comes_first) {
        job->target.comes_first = kept->comes_first;
        shrink_stop_server(job);
    }
}

static size_t reading_effort(const misdeal_trace *trace) {
    return LINES_PER_MOVE * trace->count + trace->opening.sets.count;
}

static bool beats_typed(const misdeal_trace *exact, const misdeal_trace *typed) {
    return exact->count < typed->count &&
           (typed->count > TYPED_MOVES_MAX || reading_effort(exact) < reading_effort(typed));
}

static void run_stages(shrink_job *job, result *from_deal, result *scenario) {
    const misdeal_opening *opening = &job->best.opening;
    job->spells_out_options = opening->sets.count == 0 && !opening->exact;
    job->best_passes_good = shrink_passes_good(job, &job->best);
    if (!choose_laws(job)) {
        keep_best(job, from_deal);
        return;
    }
    job->keeps_effect = job->target.check != NULL && job->settings->good == NULL;
    job->effect = job->shared->effect;
    shorten_game(job);
    get_ahead_of_others(job);
    keep_best(job, from_deal);

    job->spells_out_options = false;
    shrink_stop_server(job);
    if (make_scenario(job, TASK_JUMP_TYPED)) {
        keep_best(job, scenario);
    }
    if (scenario->exists && scenario->trace.count <= TYPED_MOVES_WANTED) {
        return;
    }
    go_back_to(job, from_deal);
    if (make_scenario(job, TASK_JUMP_EXACT) &&
        (!scenario->exists || beats_typed(&job->best, &scenario->trace))) {
        keep_best(job, scenario);
    }
}

/* Replays the results as a user will, for a sanitizer's whole report and for a hang's whole wait.
 * Returns false if what seemed to hang was only slow. */
static bool confirm(shrink_job *job, result *from_deal, result *scenario, double timeout) {
    const misdeal_law law = job->target.fault.law;
    if (!misdeal_law_is_fatal(law)) {
        return true;
    }
    misdeal_fault fault;
    job->timeout = timeout;
    job->target.comes_first = from_deal->comes_first;
    if (shrink_replay(job, &from_deal->trace, &fault)) {
        from_deal->fault = fault;
    } else if (law == MISDEAL_LAW_HANG && misdeal_stop_signal() == 0) {
        return false;
    }
    /* The same call has just been seen to hang for the whole timeout. */
    job->timeout = law == MISDEAL_LAW_HANG ? timeout / 10 : timeout;
    if (scenario->exists && shrink_replay(job, &scenario->trace, &fault)) {
        scenario->fault = law == MISDEAL_LAW_HANG ? from_deal->fault : fault;
    } else {
        scenario->exists = scenario->exists && misdeal_stop_signal() != 0;
    }
    return true;
}

static misdeal_shrunk publish(const shrink_job *job, const result *kept) {
    if (!kept->exists) {
        return (misdeal_shrunk){0};
    }
    return (misdeal_shrunk){.trace = shrink_write(&kept->trace, job->target.check),
                            .move_count = kept->trace.count,
                            .fault = kept->fault,
                            .is_behind = !kept->comes_first};
}

typedef enum outcome { SHRUNK, UNUSABLE, ONLY_SLOW } outcome;

static outcome shrink_to_target(shrink_job *job, double timeout, misdeal_shrunk *from_deal,
                                misdeal_shrunk *scenario, misdeal_input_error *error) {
    job->history = misdeal_history_share(job->settings->plugin, job->best.count + 1);
    job->shared = misdeal_share(sizeof *job->shared);
    job->shrinker = shrink_shrinker(job);
    if (job->settings->seconds_max > 0 && shrink_cost(job, WORK_OF_MILLISECOND) == 1) {
        job->shrinker.deadline = misdeal_wall_seconds() + job->settings->seconds_max;
    }
    result *results = misdeal_allocate(2, sizeof *results);
    run_stages(job, &results[0], &results[1]);
    shrink_stop_server(job);
    outcome ended = SHRUNK;
    if (!confirm(job, &results[0], &results[1], timeout)) {
        *error = (misdeal_input_error){0, "the trace does not hang again once it is cut short"};
        ended = ONLY_SLOW;
    } else if (!results[0].exists) {
        *error = (misdeal_input_error){0, "the trace does not pass on the fixed build either"};
        ended = UNUSABLE;
    } else {
        *from_deal = publish(job, &results[0]);
        *scenario = publish(job, &results[1]);
    }
    misdeal_trace_clear(&results[0].trace);
    misdeal_trace_clear(&results[1].trace);
    free(results);
    misdeal_unshare(job->shared, sizeof *job->shared);
    misdeal_history_free(job->history);
    return ended;
}

bool misdeal_shrink(const char *text, size_t length, const misdeal_shrink_settings *settings,
                    misdeal_shrunk *from_deal, misdeal_shrunk *scenario,
                    misdeal_input_error *error) {
    const double timeout = settings->timeout > 0 ? settings->timeout : MISDEAL_TIMEOUT_DEFAULT;
    shrink_job *job = misdeal_allocate(1, sizeof *job);
    outcome ended = ONLY_SLOW;
    /* Hangs first get a short timeout. If that proves too short, all is done again. */
    for (int round = 0; round < 2 && ended == ONLY_SLOW; round++) {
        *job = (shrink_job){.settings = settings, .timeout = timeout, .waits_for_hangs = round > 0};
        ended = shrink_find_target(job, text, length, error)
                    ? shrink_to_target(job, timeout, from_deal, scenario, error)
                    : UNUSABLE;
        misdeal_trace_clear(&job->best);
        misdeal_trace_clear(&job->input);
    }
    free(job);
    return ended == SHRUNK;
}
