/* The process that plays the scripts. It serves many requests, and is replaced when it dies.
 * A request is a shrink_request and then a trace; the answer is a trace, or empty for "no". */
#include "shrink/stage.h"

#include <stdlib.h>

/* ---- In the worker ---- */

static void do_task(shrink_stage *stage, const shrink_request *request, shrink_script *script,
                    FILE *answer) {
    const shrinker *shrinking = stage->shrinking;
    if (request->task == TASK_JUMP_TYPED || request->task == TASK_JUMP_EXACT) {
        if (shrink_stage_jump(stage, script, request)) {
            char *text = shrink_script_write(script, NULL);
            fputs(text, answer);
            free(text);
        }
    } else if (request->task == TASK_REHEARSE ? shrink_stage_rehearse(stage, script)
                                              : shrink_stage_improvise(stage, script, request)) {
        misdeal_history_write(shrinking->history, shrinking->settings->plugin,
                              shrinking->target.check == NULL ? &stage->fault : NULL, answer);
    }
}

static void serve(void *context) {
    /* Static, so that a leak checker sees it as in use until the process ends. */
    static shrink_stage stage;
    shrink_stage_build(&stage, context);
    for (misdeal_message message; misdeal_receive_from_parent(&message);) {
        const shrink_request *request = message.bytes;
        shrink_script script =
            shrink_script_read((const char *)(request + 1), message.length - sizeof *request);
        char *text = NULL;
        size_t length = 0;
        FILE *answer = misdeal_memory_stream(&text, &length);
        do_task(&stage, request, &script, answer);
        fclose(answer);
        misdeal_pause_watchdog();
        misdeal_send_to_parent(0, text, length);
        free(text);
        shrink_script_clear(&script);
    }
}

/* ---- In the parent ---- */

void shrink_dismiss_worker(shrinker *shrinking) {
    misdeal_child_free(shrinking->worker);
    shrinking->worker = NULL;
}

static bool hire_worker(shrinker *shrinking) {
    /* A call that takes longer than this in a rehearsal is given up on. */
    static const double patience = 0.5;
    if (shrinking->worker == NULL) {
        const bool seeks_hang = shrinking->target.fault.law == MISDEAL_LAW_HANG;
        const misdeal_child_settings settings = {
            .timeout = seeks_hang || shrinking->timeout < patience ? shrinking->timeout : patience,
            .quiet = true,
            .hasty = true,
            .impatient = true};
        shrinking->tally->work += WORK_PROCESS;
        shrinking->worker = misdeal_child_start(serve, shrinking, &settings, NULL);
    }
    return shrinking->worker != NULL;
}

static void send_request(shrinker *shrinking, const shrink_request *request,
                         const shrink_script *script) {
    char *trace = shrink_script_write(script, NULL);
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&bytes, &length);
    fwrite(request, sizeof *request, 1, stream);
    fputs(trace, stream);
    fclose(stream);
    misdeal_child_send(shrinking->worker, 0, bytes, length);
    free(bytes);
    free(trace);
}

/* Returns the game that the worker died of, to free(), if that death is the target; or null. */
static char *hold_inquest(shrinker *shrinking, const shrink_request *request) {
    misdeal_fault fault;
    misdeal_child_fault(shrinking->worker, &fault);
    shrink_dismiss_worker(shrinking);
    shrinking->tally->work += fault.law == MISDEAL_LAW_HANG ? WORK_HANG : 0;
    if (request->task > TASK_IMPROVISE || !shrink_is_target(&shrinking->target, &fault)) {
        return NULL;
    }
    misdeal_history_blame(shrinking->history, &fault);
    shrinking->tally->work += WORK_PROCESS;
    return misdeal_history_text(shrinking->history, shrinking->settings->plugin, &fault);
}

/* Returns the worker's answer, to free(), or null. */
static char *await_answer(shrinker *shrinking, const shrink_request *request) {
    static const double stop_check_seconds = 0.2;
    while (misdeal_stop_signal() == 0) {
        size_t which = 0;
        misdeal_message message;
        const misdeal_child_news news =
            misdeal_children_wait(&shrinking->worker, 1, stop_check_seconds, &which, &message);
        if (news == MISDEAL_CHILD_MESSAGE) {
            return message.length > 0 ? misdeal_copy_string(message.bytes) : NULL;
        }
        if (news != MISDEAL_CHILD_SILENT) {
            return hold_inquest(shrinking, request);
        }
    }
    shrink_dismiss_worker(shrinking);
    return NULL;
}

bool shrink_ask(shrinker *shrinking, const shrink_request *request, const shrink_script *script,
                shrink_script *result) {
    shrinking->tally->work += WORK_REQUEST + script->moves.count;
    if (!hire_worker(shrinking)) {
        return false;
    }
    send_request(shrinking, request, script);
    char *answer = await_answer(shrinking, request);
    if (shrinking->target.fault.law == MISDEAL_LAW_DETERMINISTIC) {
        /* What one game left in the plugin's static variables must not reach the next. */
        shrink_dismiss_worker(shrinking);
    }
    if (answer == NULL) {
        return false;
    }
    *result = shrink_script_read(answer, strlen(answer));
    free(answer);
    if (!shrinking->spells_out_options && request->task <= TASK_IMPROVISE) {
        const uint64_t seed = result->opening.seed;
        misdeal_opening_copy(&result->opening, &script->opening);
        result->opening.seed = seed;
    }
    return true;
}
