/* Compares the builds on given traces. A replay on the old build turns each into a script, with its
 * shorthands expanded and its `reject` lines as probes. */
#include "tools/diff/comparison.h"

#include <stdlib.h>

typedef struct step_message {
    diff_step step;
    char text[];
} step_message;

typedef struct conversion {
    misdeal_diff *diff;
    diff_step *steps; /* of the trace in hand; they own their texts */
    size_t count, capacity;
    misdeal_status status;
} conversion;

/* Returns whether the replay ended at a move that the old build refused, or died of being asked.
 * The new build may take it, so it becomes a probe, whose text points into the verdict. */
static bool find_unmade_move(const misdeal_verdict *verdict, diff_step *probe) {
    const char *move = verdict->move;
    const misdeal_seat seat = misdeal_take_seat(&move);
    *probe = (diff_step){
        .kind = DIFF_PROBE, .seat = seat, .text = misdeal_skip_spaces(move), .line = verdict->line};
    return seat != 0 && verdict->move_number > verdict->move_count;
}

/* ---- In the child ---- */

static void send_step(diff_step step) {
    const size_t size = sizeof(step_message) + strlen(step.text) + 1;
    step_message *message = misdeal_allocate(size, 1);
    message->step = step;
    memcpy(message->text, step.text, strlen(step.text));
    misdeal_pause_watchdog();
    misdeal_send_to_parent(MISDEAL_OBSERVER_MESSAGE, message, size);
    free(message);
}

static bool opened(misdeal_runner *runner, void *context) {
    const conversion *work = context;
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, runner->opening);
    char *text = diff_opening_text(work->diff, &opening);
    send_step((diff_step){.kind = DIFF_OPEN, .text = text, .line = opening.first_line});
    free(text);
    misdeal_opening_clear(&opening);
    return true;
}

static void moving(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                   const void *move, void *context) {
    (void)context;
    char bytes[MISDEAL_MOVE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_call_format(runner->plugin, move, &text);
    send_step((diff_step){.kind = DIFF_MOVE, .seat = seat, .text = bytes, .line = line->number});
}

static void line_done(misdeal_runner *runner, const misdeal_line *line, void *context) {
    (void)runner, (void)context;
    if (line->kind == MISDEAL_LINE_REJECT) {
        send_step((diff_step){
            .kind = DIFF_PROBE, .seat = line->seat, .text = line->text, .line = line->number});
    }
}

/* A line after a refused `try` becomes a void step, which tells the parent that it was not played.
 */
static void warned(misdeal_runner *runner, const misdeal_verdict *verdict, void *context) {
    (void)runner, (void)context;
    if (verdict->fault.law == MISDEAL_LAW_NOT_REACHED) {
        send_step((diff_step){.kind = DIFF_VOID, .text = "", .line = verdict->line});
    }
}

/* A refused `try` is a good verdict, of which the parent gets no details. */
static void closed(misdeal_runner *runner, const misdeal_verdict *verdict, void *context) {
    (void)runner, (void)context;
    diff_step probe;
    if (verdict->status == MISDEAL_OK && find_unmade_move(verdict, &probe)) {
        send_step(probe);
    }
    if (verdict->unplayed_line != 0) {
        send_step((diff_step){.kind = DIFF_VOID, .text = "", .line = verdict->unplayed_line});
    }
}

/* ---- In the parent ---- */

static void add_step(conversion *work, diff_step step, const char *text) {
    step.text = misdeal_copy_string(text);
    work->steps = misdeal_make_room(work->steps, work->count, &work->capacity, sizeof step);
    work->steps[work->count++] = step;
}

static void receive(const misdeal_message *message, void *context) {
    const step_message *sent = message->bytes;
    add_step(context, sent->step, sent->text);
}

/* Returns the first step of the trace that the comparison did not take, or null. */
static const diff_step *first_uncompared(const conversion *work, const diff_script *script) {
    for (size_t index = 0; index < work->count; index++) {
        /* A refused shorthand is no move, and so is passed over as a probe. */
        const diff_step_kind kind = work->steps[index].kind;
        if (index >= script->done || kind == DIFF_VOID ||
            (kind != DIFF_PROBE && script->steps[index].kind != kind)) {
            return &work->steps[index];
        }
    }
    return NULL;
}

/* Makes `verdict` an error if it is good, and yet a step was not compared. */
static misdeal_status compare_steps(const conversion *work, misdeal_verdict *verdict) {
    diff_script *script = diff_script_new(work->count);
    memcpy(script->steps, work->steps, work->count * sizeof *work->steps);
    script->count = work->count;
    const misdeal_child_settings child = {.timeout = work->diff->settings.timeout, .hasty = true};
    const misdeal_status status =
        diff_judge(work->diff, script, diff_lead(work->diff, script, false, &child));
    const diff_step *missed = status != MISDEAL_FAILED ? first_uncompared(work, script) : NULL;
    if (missed != NULL && verdict->status == MISDEAL_OK) {
        verdict->status = MISDEAL_ERROR;
        verdict->line = missed->line;
        verdict->move_number = 0;
        verdict->move[0] = '\0';
        const char *cause = missed->kind == DIFF_VOID ? "it follows a `try` that is refused"
                                                      : "the old build cannot read what it writes";
        const bool was_cut = script->fault.law != MISDEAL_NO_LAW || status == MISDEAL_ERROR;
        misdeal_fault_set(&verdict->fault, MISDEAL_NO_LAW, "", "", "this line was not compared: %s",
                          was_cut ? script->fault.message : cause);
    }
    diff_script_free(script);
    return status;
}

static misdeal_status compare_trace(conversion *work, const misdeal_verdict *verdict) {
    const misdeal_diff_settings *settings = &work->diff->settings;
    misdeal_verdict told = *verdict;
    misdeal_status status = MISDEAL_ERROR;
    if (work->count == 0 || verdict->status == MISDEAL_ERROR) {
        told.status = MISDEAL_ERROR;
    } else {
        diff_step probe;
        if (verdict->status != MISDEAL_OK && find_unmade_move(verdict, &probe)) {
            add_step(work, probe, probe.text);
        }
        status = compare_steps(work, &told);
    }
    if (status == MISDEAL_FAILED || told.status == MISDEAL_OK) {
        return status;
    }
    if (settings->report != NULL) {
        settings->report(&told, settings->context);
    }
    return MISDEAL_ERROR;
}

static void report(const misdeal_verdict *verdict, void *context) {
    conversion *work = context;
    if (misdeal_diff_difference(work->diff) == NULL) {
        const misdeal_status status = compare_trace(work, verdict);
        work->status = status > work->status ? status : work->status;
    }
    while (work->count > 0) {
        free((void *)work->steps[--work->count].text);
    }
}

/* Takes the traces of the file at `path`, or if that is null those of `text`. */
static misdeal_status compare_traces(misdeal_diff *diff, const char *path, const char *text) {
    static const misdeal_observer observer = {.opened = opened,
                                              .moving = moving,
                                              .line_done = line_done,
                                              .warned = warned,
                                              .closed = closed,
                                              .receive = receive};
    conversion work = {.diff = diff};
    const misdeal_replay_settings settings = {
        .plugin = diff->old_build.plugin,
        .fallback = diff->settings.fallback,
        .ignore_hashes = true,
        .no_laws = true,
        .partial = true,
        .lenient = true,
        .child = {.timeout = diff->settings.timeout, .quiet = true, .hasty = true},
        .observer = &observer,
        .report = report,
        .context = &work};
    if (path != NULL) {
        misdeal_replay_file(path, &settings);
    } else {
        misdeal_replay_text(text, strlen(text), &settings, NULL);
    }
    free(work.steps);
    return work.status;
}

misdeal_status misdeal_diff_file(misdeal_diff *diff, const char *path) {
    return compare_traces(diff, path, "");
}

misdeal_status diff_compare_text(misdeal_diff *diff, const char *text) {
    return compare_traces(diff, NULL, text);
}
