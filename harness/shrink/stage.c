/* Playing scripts under as few laws as it takes to show the target. */
#include "shrink/stage.h"

static bool tolerate(const misdeal_fault *fault, void *context) {
    const shrink_target *target = context;
    return !target->comes_first && !shrink_is_target(target, fault);
}

void shrink_stage_build(shrink_stage *stage, const shrinker *shrinking) {
    const misdeal_plugin *plugin = shrinking->settings->plugin;
    const misdeal_referee_settings settings = {.skipped = shrinking->unrehearsed,
                                               .timeout = shrinking->timeout,
                                               .tolerate = tolerate,
                                               .context = (void *)&shrinking->target};
    stage->shrinking = shrinking;
    stage->runner = misdeal_runner_new(plugin, shrinking->history);
    stage->referee = misdeal_referee_new(stage->runner, &settings);
    stage->spare = misdeal_state_new(plugin);
}

static void copy_position(shrink_stage *stage) {
    memcpy(stage->spare, stage->runner->state, stage->runner->plugin->game.state_size);
}

static bool needs_fresh_process(const shrink_target *target) {
    return target->fault.law == MISDEAL_LAW_DETERMINISTIC &&
           strcmp(target->fault.check, "fresh-process") == 0;
}

bool shrink_stage_open(shrink_stage *stage, const misdeal_opening *opening) {
    const bool fresh_process = needs_fresh_process(&stage->shrinking->target);
    stage->shrinking->tally->work += fresh_process ? WORK_PROCESS : WORK_OPENING;
    stage->fault.law = MISDEAL_NO_LAW;
    stage->fault.check[0] = stage->fault.subject[0] = '\0';
    misdeal_input_error error;
    if (!misdeal_runner_open(stage->runner, opening, &error) ||
        !misdeal_referee_begin(stage->referee, fresh_process, &stage->fault)) {
        return false;
    }
    copy_position(stage);
    return true;
}

bool shrink_stage_allows(shrink_stage *stage, misdeal_seat seat, const void *move) {
    const misdeal_game *game = &stage->runner->plugin->game;
    if (seat == 0 || seat > game->seats_max) {
        return false;
    }
    misdeal_history_consider(stage->runner->history, seat, move);
    misdeal_beat("validate");
    const bool valid = game->validate(stage->spare, seat, move, NULL);
    misdeal_history_consider(stage->runner->history, 0, NULL);
    return valid;
}

bool shrink_stage_play(shrink_stage *stage, misdeal_seat seat, const void *move) {
    stage->shrinking->tally->work += stage->shrinking->move_price;
    if (!misdeal_runner_play(stage->runner, seat, move, &stage->fault)) {
        return false;
    }
    copy_position(stage);
    return true;
}

/* Parses a move of the script, and returns whether it is legal now. */
static bool read_legal_move(shrink_stage *stage, const shrink_script *script, size_t index,
                            misdeal_move *move) {
    stage->shrinking->tally->work++;
    return misdeal_call_parse(stage->runner->plugin, script->moves.items[index].value, move,
                              NULL) &&
           shrink_stage_allows(stage, shrink_script_seat(script, index), move->bytes);
}

bool shrink_stage_run(shrink_stage *stage, const shrink_script *script, size_t move_count) {
    if (!shrink_stage_open(stage, &script->opening)) {
        return false;
    }
    for (size_t index = 0; index < move_count; index++) {
        misdeal_move move;
        if (read_legal_move(stage, script, index, &move) &&
            !shrink_stage_play(stage, shrink_script_seat(script, index), move.bytes)) {
            return false;
        }
    }
    return true;
}

/* The last move is a `try`, which may show a law by the way in which it is refused. */
static bool try_last_move(shrink_stage *stage, const shrink_script *script) {
    const size_t last = script->moves.count - 1;
    const misdeal_seat seat = shrink_script_seat(script, last);
    misdeal_move move;
    if (!misdeal_call_parse(stage->runner->plugin, script->moves.items[last].value, &move, NULL)) {
        return true;
    }
    return shrink_stage_allows(stage, seat, move.bytes)
               ? shrink_stage_play(stage, seat, move.bytes)
               : misdeal_referee_refuse(stage->referee, seat, move.bytes, &stage->fault);
}

static bool make_move_before_check(shrink_stage *stage, const shrink_script *script) {
    const misdeal_runner *runner = stage->runner;
    const size_t last = script->moves.count - 1;
    misdeal_move move;
    if (!read_legal_move(stage, script, last, &move) ||
        !misdeal_runner_play(stage->runner, shrink_script_seat(script, last), move.bytes,
                             &stage->fault)) {
        return false;
    }
    stage->shrinking->tally->effect =
        shrink_effect(runner->plugin, stage->spare, runner->state, stage->shrinking->target.check);
    return true;
}

bool shrink_stage_rehearse(shrink_stage *stage, const shrink_script *script) {
    const shrink_target *target = &stage->shrinking->target;
    const size_t move_count = script->moves.count;
    const bool lawful = shrink_stage_run(stage, script, move_count > 0 ? move_count - 1 : 0);
    if (target->check != NULL) {
        return lawful && (move_count == 0 || make_move_before_check(stage, script));
    }
    return !(lawful && (move_count == 0 || try_last_move(stage, script)) &&
             misdeal_referee_finish(stage->referee, &stage->fault)) &&
           shrink_is_target(target, &stage->fault);
}
