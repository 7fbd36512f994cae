/* Playing games inside the server: a candidate trace, or random games that are guided by one. */
#include "base/causes.h"
#include "base/skips.h"
#include "shrink/private.h"

#include <stdlib.h>

static bool tolerate(const misdeal_fault *fault, void *context) {
    const shrink_target *target = context;
    return misdeal_fault_is_skipped(fault) ||
           (!target->comes_first && !shrink_is_target(target, fault) && misdeal_can_go_past(fault));
}

shrink_player *shrink_player_new(const shrink_job *job) {
    const misdeal_plugin *plugin = job->settings->plugin;
    const misdeal_referee_settings settings = {.skipped = job->unchecked,
                                               .timeout = job->timeout,
                                               .tolerate = tolerate,
                                               .context = (void *)&job->target};
    shrink_player *player = misdeal_allocate(1, sizeof *player);
    player->job = job;
    player->runner = misdeal_runner_new(plugin, job->history);
    player->referee = misdeal_referee_new(player->runner, &settings);
    player->spare = misdeal_state_new(plugin);
    return player;
}

static bool open_game(shrink_player *player, const misdeal_opening *opening) {
    const shrink_job *job = player->job;
    const bool fresh_process = job->target.fault.law == MISDEAL_LAW_DETERMINISTIC &&
                               strcmp(job->target.fault.check, "fresh-process") == 0;
    job->shared->work += fresh_process ? shrink_cost(job, WORK_PROCESS) : WORK_OPENING;
    player->fault.law = MISDEAL_NO_LAW;
    player->fault.check[0] = player->fault.subject[0] = '\0';
    misdeal_input_error error;
    return misdeal_runner_open(player->runner, opening, &error) &&
           misdeal_referee_begin(player->referee, fresh_process, &player->fault);
}

static bool finish_game(shrink_player *player) {
    return (player->job->target.fault.law != MISDEAL_LAW_NO_DEADLOCK ||
            misdeal_referee_check_way_on(player->referee, &player->fault)) &&
           misdeal_referee_finish(player->referee, &player->fault);
}

static void copy_position(shrink_player *player) {
    misdeal_state_copy(player->runner->plugin, player->spare, player->runner->state);
}

/* Returns whether `validate` accepts a move in the position that was last copied. */
static bool is_legal(shrink_player *player, misdeal_seat seat, const void *move) {
    const misdeal_runner *runner = player->runner;
    if (seat == 0 || seat > runner->plugin->game.seats_max) {
        return false;
    }
    misdeal_history_consider(runner->history, seat, move);
    const bool valid = misdeal_call_validate(runner->plugin, player->spare, seat, move, NULL);
    misdeal_history_consider(runner->history, 0, NULL);
    return valid;
}

/* ---- The effect of a move ----
 * Without a fixed build, nothing says that a tester's `expect` is still right in a smaller game.
 * The shrinker stays near the original by keeping what the move before it did: a Smithy that took a
 * hand from five cards to six must not become one that takes it from four to six. */

typedef struct digest {
    const misdeal_plugin *plugin;
    const void *before, *after;
    uint64_t sum;
} digest;

static int64_t read_scalar(const digest *move, const void *state, const misdeal_path *path) {
    misdeal_value value;
    misdeal_value_read(move->plugin, state, path, MISDEAL_JUDGE, &value);
    return value.items[0];
}

static bool add_change(const misdeal_path *path, void *context) {
    digest *move = context;
    const misdeal_field *field = misdeal_path_declaration(path);
    if (misdeal_path_is_list(path) || (field->flags & MISDEAL_INTERNAL) != 0) {
        return true;
    }
    const uint64_t before = (uint64_t)read_scalar(move, move->before, path);
    const uint64_t after = (uint64_t)read_scalar(move, move->after, path);
    /* A counter may start anywhere, as long as it moves as far and runs out, or does not. */
    const uint64_t change = field->type == MISDEAL_NUMBER ? (after - before) * 2 + (after == 0)
                                                          : misdeal_mix(before) + after;
    const char *name = path->member != NULL ? field->path : misdeal_path_name(path);
    move->sum += misdeal_mix(misdeal_hash_bytes(name, strlen(name)) + change);
    return true;
}

/* Returns a digest of what a move did to the counters and flags of the game, and of what the path
 * of `check` held before it. */
static uint64_t effect_of_move(const misdeal_plugin *plugin, const void *before, const void *after,
                               const misdeal_line *check) {
    digest move = {plugin, before, after, 0};
    misdeal_beat("get");
    misdeal_each_difference(plugin, before, after, MISDEAL_JUDGE, add_change, &move);
    misdeal_path path;
    if (check->kind == MISDEAL_LINE_EXPECT &&
        misdeal_path_parse(plugin, check->text, &path, NULL) &&
        (path.kind == MISDEAL_PATH_FIELD || path.kind == MISDEAL_PATH_COUNT)) {
        misdeal_value value;
        misdeal_value_read(plugin, before, &path, MISDEAL_JUDGE, &value);
        move.sum += misdeal_hash_bytes(value.items, value.count * sizeof value.items[0]);
    }
    return move.sum;
}

/* ---- Playing a trace ---- */

typedef struct legal_moves {
    shrink_player *player;
    const misdeal_trace *trace;
    size_t next, end;
} legal_moves;

static bool next_legal_move(void *context, misdeal_runner *runner, misdeal_seated_move *next,
                            misdeal_fault *fault) {
    (void)fault;
    legal_moves *left = context;
    const shrink_job *job = left->player->job;
    copy_position(left->player);
    while (left->next < left->end) {
        const misdeal_line *line = &left->trace->lines[left->next++];
        /* To have an engine refuse a move costs as much as to make one, so its list decides. */
        const misdeal_engine *engine = runner->plugin->engine;
        job->shared->work += engine == NULL;
        if (misdeal_call_parse(runner->plugin, line->text, next->move.bytes, NULL) &&
            (engine == NULL || engine->find_listed(runner->state, line->seat, &next->move)) &&
            is_legal(left->player, line->seat, next->move.bytes)) {
            next->seat = line->seat;
            runner->shuffles = line->shuffles;
            job->shared->work += job->move_cost;
            return true;
        }
    }
    return false;
}

bool shrink_play_moves(shrink_player *player, const misdeal_trace *trace, size_t move_count) {
    legal_moves moves = {.player = player, .trace = trace, .end = move_count};
    const misdeal_move_source source = {.next = next_legal_move, .context = &moves};
    return open_game(player, &trace->opening) &&
           misdeal_runner_run(player->runner, &source, move_count, &player->fault);
}

/* The last move is a `try`, which may show a law by the way in which it is refused. Returns false
 * if a law is broken. */
static bool try_move(shrink_player *player, const misdeal_line *line) {
    misdeal_move move;
    if (!misdeal_runner_parse(player->runner, line->text, &move, NULL)) {
        return true;
    }
    copy_position(player);
    if (!is_legal(player, line->seat, move.bytes)) {
        return misdeal_referee_refuse(player->referee, line->seat, move.bytes, &player->fault);
    }
    player->job->shared->work += player->job->move_cost;
    player->runner->shuffles = line->shuffles;
    return misdeal_runner_play(player->runner, line->seat, move.bytes, &player->fault);
}

static bool make_move_before_check(shrink_player *player, const misdeal_line *line) {
    const misdeal_runner *runner = player->runner;
    const uint64_t count_before = runner->move_count;
    if (!try_move(player, line) || runner->move_count == count_before) {
        return false;
    }
    /* The fixed build may come to a shuffle that this one misses, and it will judge the trace. */
    if (line->shuffles != NULL && player->job->settings->good != NULL) {
        misdeal_history_state_shuffles(runner->history, line->shuffles);
    }
    player->job->shared->effect =
        effect_of_move(runner->plugin, player->spare, runner->state, player->job->target.check);
    return true;
}

bool shrink_play_trace(shrink_player *player, const misdeal_trace *trace) {
    const shrink_target *target = &player->job->target;
    const misdeal_line *last = trace->count > 0 ? &trace->lines[trace->count - 1] : NULL;
    const bool lawful = shrink_play_moves(player, trace, trace->count - (last != NULL));
    if (target->check != NULL) {
        return lawful && (last == NULL || make_move_before_check(player, last));
    }
    return !(lawful && (last == NULL || try_move(player, last)) && finish_game(player)) &&
           shrink_is_target(target, &player->fault);
}

bool shrink_play_guided(shrink_player *player, const misdeal_trace *trace, uint64_t move_limit,
                        uint64_t work_limit) {
    const shrink_job *job = player->job;
    misdeal_guide *guide =
        misdeal_guide_new(player->runner->plugin, trace, job->target.fault.subject,
                          &job->shared->work, job->move_cost);
    const misdeal_move_source source = {.next = misdeal_next_by_guide, .context = guide};
    bool failed = false;
    while (!failed && job->shared->work < work_limit && !misdeal_shrinker_is_late(&job->shrinker)) {
        const misdeal_opening *opening =
            misdeal_guide_begin(guide, job->shared->guided_games++, job->spells_out_options);
        const bool lawful =
            open_game(player, job->settings->keeps_deal ? &trace->opening : opening) &&
            misdeal_runner_run(player->runner, &source, move_limit, &player->fault) &&
            finish_game(player);
        failed = !lawful && shrink_is_target(&job->target, &player->fault);
    }
    misdeal_guide_free(guide);
    return failed;
}
