/* The process that plays the candidates. It serves many requests, and is replaced when it dies.
 * A request is a shrink_request and then a trace's text. The answer is a trace's text, or no
 * message at all for "no". */
#include "run/options.h"
#include "shrink/private.h"

#include <stdlib.h>

/* A call that takes longer than this in the server is given up on. */
static const double call_seconds_max = 0.5;

/* ---- In the server ---- */

typedef struct typed_position {
    const misdeal_runner *runner;
    misdeal_assignments sets;
    char value_text[MISDEAL_VALUE_TEXT_MAX];
} typed_position;

static bool add_if_settable(const misdeal_path *path, void *context) {
    typed_position *typed = context;
    const misdeal_plugin *plugin = typed->runner->plugin;
    if ((misdeal_path_declaration(path)->flags & MISDEAL_SETTABLE) == 0) {
        return true;
    }
    misdeal_value value;
    misdeal_value_read(plugin, typed->runner->state, path, MISDEAL_JUDGE, &value);
    char name_bytes[MISDEAL_PATH_TEXT_MAX];
    misdeal_text name = MISDEAL_TEXT(name_bytes);
    misdeal_text text = MISDEAL_TEXT(typed->value_text);
    misdeal_path_format(plugin, path, &name);
    misdeal_value_format(plugin, path, &value, &text);
    misdeal_assignments_add(&typed->sets, name.bytes, text.bytes, 0);
    return true;
}

/* Sets all that a typed test may. What it may not, such as an open question, is lost. */
static void jump_as_typed(const misdeal_runner *runner, misdeal_opening *opening) {
    typed_position *typed = misdeal_allocate(1, sizeof *typed);
    typed->runner = runner;
    misdeal_beat("get");
    misdeal_path_each(runner->plugin, runner->state, add_if_settable, typed);
    misdeal_assignments_clear(&opening->sets);
    opening->sets = typed->sets;
    opening->exact = false;
    free(typed);
}

/* Answers with `set` lines that give the position after the first moves, and the other moves. */
static void jump(shrink_player *player, misdeal_trace *trace, const shrink_request *request) {
    /* The position is wanted even if it is the one that breaks a law. */
    shrink_play_moves(player, trace, (size_t)request->move_count);
    const misdeal_runner *runner = player->runner;
    if (runner->move_count != request->move_count) {
        return;
    }
    if (request->task == TASK_JUMP_TYPED) {
        jump_as_typed(runner, &trace->opening);
    } else {
        misdeal_opening_jump_to(&trace->opening, runner->plugin, runner->state);
    }
    misdeal_pause_watchdog();
    misdeal_trace_remove(trace, 0, (size_t)request->move_count);
    char *text = misdeal_trace_text(trace);
    misdeal_send_to_parent(0, text, strlen(text));
    free(text);
}

static void send_played(const shrink_job *job) {
    FILE *answer = misdeal_message_to_parent(0);
    misdeal_history_write(job->history, job->settings->plugin,
                          job->target.check == NULL ? &job->player->fault : NULL, answer);
    misdeal_pause_watchdog();
    fclose(answer);
}

static void serve(const misdeal_message *message, void *context) {
    shrink_job *job = context;
    if (job->player == NULL) {
        job->player = shrink_player_new(job);
    }
    const shrink_request *request = message->bytes;
    misdeal_trace trace = {0};
    shrink_read(&trace, (const char *)(request + 1));
    if (request->task > TASK_GUIDED) {
        jump(job->player, &trace, request);
    } else if (request->task == TASK_PLAY
                   ? shrink_play_trace(job->player, &trace)
                   : shrink_play_guided(job->player, &trace, request->move_count,
                                        request->work_limit)) {
        send_played(job);
    }
    misdeal_pause_watchdog();
    misdeal_trace_clear(&trace);
}

/* ---- In the parent ---- */

void shrink_stop_server(shrink_job *job) {
    misdeal_child_free(job->server);
    job->server = NULL;
}

static bool start_server(shrink_job *job) {
    const bool seeks_hang = job->target.fault.law == MISDEAL_LAW_HANG;
    const misdeal_child_settings settings = {
        .timeout = seeks_hang || job->timeout < call_seconds_max ? job->timeout : call_seconds_max,
        .quiet = true,
        .skips_report = true,
        .impatient = true};
    job->shrinker.work += shrink_cost(job, WORK_PROCESS);
    job->server = misdeal_server_start(serve, job, &settings, NULL);
    return job->server != NULL;
}

static void send_request(shrink_job *job, const shrink_request *request,
                         const misdeal_trace *trace) {
    char *text = misdeal_trace_text(trace);
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&bytes, &length);
    fwrite(request, sizeof *request, 1, stream);
    fputs(text, stream);
    fclose(stream);
    misdeal_child_send(job->server, 0, bytes, length);
    free(bytes);
    free(text);
}

static void receive_answer(const misdeal_message *message, void *context) {
    *(char **)context = misdeal_copy_string(message->bytes);
}

/* Returns the game that the server died of, to free(), if that death is the target; or null. */
static char *fatal_game(shrink_job *job, shrink_task task, misdeal_fault *death) {
    job->shrinker.work += death->law == MISDEAL_LAW_HANG ? shrink_cost(job, WORK_HANG) : 0;
    if (task > TASK_GUIDED || !shrink_is_target(&job->target, death)) {
        return NULL;
    }
    misdeal_history_blame(job->history, death);
    job->shrinker.work += shrink_cost(job, WORK_PROCESS);
    return misdeal_history_text(job->history, job->settings->plugin, death);
}

/* Returns the server's answer, to free(), or null. */
static char *exchange(shrink_job *job, const shrink_request *request, const misdeal_trace *trace) {
    char *answer = NULL;
    misdeal_fault death;
    job->shared->work = job->shrinker.work;
    send_request(job, request, trace);
    const misdeal_isolation ended =
        misdeal_server_await(job->server, receive_answer, &answer, &death);
    /* What one game left in the plugin's static variables must not reach the next. */
    if (ended != MISDEAL_ISOLATION_FINISHED || job->target.fault.law == MISDEAL_LAW_DETERMINISTIC) {
        shrink_stop_server(job);
    }
    job->shrinker.work = job->shared->work;
    return ended == MISDEAL_ISOLATION_DIED && answer == NULL
               ? fatal_game(job, request->task, &death)
               : answer;
}

bool shrink_ask(shrink_job *job, shrink_request request, const misdeal_trace *trace,
                misdeal_trace *result) {
    job->shrinker.work += shrink_cost(job, WORK_REQUEST + trace->count);
    char *answer = job->server != NULL || start_server(job) ? exchange(job, &request, trace) : NULL;
    if (answer == NULL) {
        return false;
    }
    shrink_read(result, answer);
    free(answer);
    if (!job->spells_out_options && request.task <= TASK_GUIDED) {
        const uint64_t seed = result->opening.seed;
        misdeal_opening_copy(&result->opening, &trace->opening);
        result->opening.seed = seed;
    }
    return true;
}
