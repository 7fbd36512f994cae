/* Follows a replay, and works out which of its lines are out of date. The child that replays sends
 * each change to the parent, which patches a copy of the file as they come. */
#include "replay/update.h"
#include "replay/patcher.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

/* A move's `saw` lines are held until the next move; past this many they are dealt with singly. */
enum { SAW_LINE_MAX = 16384 };

typedef struct patch_message {
    uint64_t line;
    char text[];
} patch_message;

/* A path that the last move changed. */
typedef struct change {
    misdeal_path path;
    bool has_line;
} change;

typedef struct updater {
    /* In the parent. */
    const misdeal_replay_settings *settings;
    misdeal_patcher *patcher;
    uint64_t line_count;
    /* In the child. */
    misdeal_runner *runner;
    void *before;       /* the state before the last line that made moves */
    uint64_t move_line; /* that line, or 0 */
    bool hash_differs;  /* on that line */
    misdeal_assignments saw;
    change *changes;
    size_t change_count, change_capacity;
} updater;

static void send_patch(uint64_t line, misdeal_patch_kind kind, const char *text) {
    const size_t size = sizeof(patch_message) + strlen(text) + 1;
    patch_message *message = misdeal_allocate(size, 1);
    message->line = line;
    memcpy(message->text, text, strlen(text) + 1);
    misdeal_pause_watchdog();
    misdeal_send_to_parent(MISDEAL_OBSERVER_MESSAGE + kind, message, size);
    free(message);
}

/* ---- `saw` lines ---- */

/* Sends a path's present value, or for a new line the whole of it. */
static void send_value(const updater *work, uint64_t line, misdeal_patch_kind kind,
                       const misdeal_path *path) {
    const misdeal_plugin *plugin = work->runner->plugin;
    char bytes[MISDEAL_VALUE_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(bytes);
    misdeal_value value;
    misdeal_beat("fields");
    if (kind != MISDEAL_PATCH_VALUE) {
        misdeal_text_add(&text, "saw ");
        misdeal_path_format(plugin, path, &text);
        misdeal_text_add(&text, " = ");
    }
    misdeal_value_read(plugin, work->runner->state, path, MISDEAL_JUDGE, &value);
    misdeal_value_format(plugin, path, &value, &text);
    char *printable = misdeal_printable(bytes, false);
    send_patch(line, kind, printable);
    free(printable);
}

static bool saw_holds(const updater *work, size_t index) {
    const misdeal_line line = {.kind = MISDEAL_LINE_SAW,
                               .text = work->saw.items[index].name,
                               .value = work->saw.items[index].value};
    return misdeal_condition_holds(work->runner, &line, NULL) == MISDEAL_TRUE;
}

static bool note_change(const misdeal_path *path, void *context) {
    updater *work = context;
    /* As in a recording, what a later revision added is no part of this game. */
    const uint32_t rules = work->runner->rules;
    if (path->field->since > rules || misdeal_path_declaration(path)->since > rules) {
        return true;
    }
    work->changes = misdeal_make_room(work->changes, work->change_count, &work->change_capacity,
                                      sizeof *work->changes);
    work->changes[work->change_count++] = (change){*path, false};
    return true;
}

/* Stores a `saw` line's path, and its place among the changes or else their number. */
static bool place_saw(const updater *work, size_t index, misdeal_path *path, size_t *place) {
    *place = work->change_count;
    if (!misdeal_path_parse(work->runner->plugin, work->saw.items[index].name, path, NULL)) {
        return false;
    }
    for (*place = 0; *place < work->change_count; ++*place) {
        if (misdeal_path_equal(&work->changes[*place].path, path)) {
            break;
        }
    }
    return true;
}

/* Gives the changes up to `end` that have no line yet a new one. */
static void add_lines(updater *work, size_t end, uint64_t line, misdeal_patch_kind kind) {
    for (size_t place = 0; place < end; place++) {
        if (!work->changes[place].has_line) {
            work->changes[place].has_line = true;
            send_value(work, line, kind, &work->changes[place].path);
        }
    }
}

/* Makes the held lines what a new recording would have, touching as few as it can. */
static void rewrite_saw_lines(updater *work) {
    misdeal_path path;
    size_t place = 0;
    work->change_count = 0;
    if (work->move_line != 0) {
        misdeal_each_difference(work->runner->plugin, work->before, work->runner->state,
                                MISDEAL_JUDGE, note_change, work);
    }
    for (size_t index = 0; index < work->saw.count; index++) {
        if (place_saw(work, index, &path, &place) && place < work->change_count) {
            work->changes[place].has_line = true;
        }
    }
    for (size_t index = 0; index < work->saw.count; index++) {
        const uint64_t line = work->saw.lines[index];
        const bool is_path = place_saw(work, index, &path, &place);
        const bool is_change = place < work->change_count;
        add_lines(work, is_change ? place : 0, line, MISDEAL_PATCH_BEFORE);
        /* No recorder writes a count, or a line before the first move. Somebody wants those. */
        const bool stays =
            is_change || (is_path && (path.kind != MISDEAL_PATH_FIELD || work->move_line == 0));
        if (stays && saw_holds(work, index)) {
            continue;
        }
        if (stays && path.kind != MISDEAL_PATH_MOVE) {
            send_value(work, line, MISDEAL_PATCH_VALUE, &path);
        } else {
            send_patch(line, MISDEAL_PATCH_REMOVE, "");
        }
    }
    add_lines(work, work->change_count, work->saw.lines[work->saw.count - 1], MISDEAL_PATCH_AFTER);
}

/* Deals with the held lines, before the position changes. */
static void settle_saw_lines(updater *work) {
    bool is_stale = work->hash_differs;
    for (size_t index = 0; index < work->saw.count && !is_stale; index++) {
        is_stale = !saw_holds(work, index);
    }
    if (is_stale && work->saw.count > 0) {
        misdeal_beat("fields");
        rewrite_saw_lines(work);
    }
    misdeal_assignments_clear(&work->saw);
    work->hash_differs = false;
    work->move_line = 0;
}

/* ---- Following the replay ---- */

static bool opened(misdeal_runner *runner, void *context) {
    updater *work = context;
    work->runner = runner;
    work->before = misdeal_state_new(runner->plugin);
    return true;
}

static void moving(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                   const void *move, void *context) {
    (void)seat, (void)move;
    updater *work = context;
    if (line->number != work->move_line) {
        settle_saw_lines(work);
        work->move_line = line->number;
        misdeal_state_copy(runner->plugin, work->before, runner->state);
    }
}

static void line_done(misdeal_runner *runner, const misdeal_line *line, void *context) {
    updater *work = context;
    if (work->saw.count == SAW_LINE_MAX || (line->has_hash && line->number != work->move_line)) {
        settle_saw_lines(work);
    }
    if (line->kind == MISDEAL_LINE_SAW) {
        misdeal_assignments_add(&work->saw, line->text, line->value, line->number);
    } else if (line->has_hash && line->hash != misdeal_runner_hash(runner)) {
        char hashes[sizeof "@0123456789abcdef@0123456789abcdef"];
        snprintf(hashes, sizeof hashes, "@%016" PRIx64 "@%016" PRIx64, line->hash,
                 misdeal_runner_hash(runner));
        send_patch(line->number, MISDEAL_PATCH_HASH, hashes);
        work->hash_differs = true;
    }
}

static void closed(misdeal_runner *runner, const misdeal_verdict *verdict, void *context) {
    updater *work = context;
    if (runner == NULL) {
        return;
    }
    if (verdict->status != MISDEAL_OK) {
        misdeal_assignments_clear(&work->saw);
    }
    settle_saw_lines(work);
    misdeal_state_free(work->before);
    free(work->changes);
    work->changes = NULL;
    work->change_capacity = 0;
}

static void receive(const misdeal_message *message, void *context) {
    updater *work = context;
    const patch_message *patch = message->bytes;
    work->line_count++;
    misdeal_patcher_apply(work->patcher, patch->line,
                          (misdeal_patch_kind)(message->kind - MISDEAL_OBSERVER_MESSAGE),
                          patch->text);
}

static void report(const misdeal_verdict *verdict, void *context) {
    const misdeal_replay_settings *settings = ((updater *)context)->settings;
    if (settings->report != NULL) {
        settings->report(verdict, settings->context);
    }
}

misdeal_status misdeal_update_file(const char *path, const misdeal_replay_settings *settings,
                                   uint64_t *line_count) {
    static const misdeal_observer observer = {.opened = opened,
                                              .moving = moving,
                                              .line_done = line_done,
                                              .closed = closed,
                                              .receive = receive};
    updater work = {.settings = settings, .patcher = misdeal_patcher_new(path)};
    misdeal_replay_settings following = *settings;
    following.ignore_hashes = true;
    following.observer = &observer;
    following.report = report;
    following.context = &work;

    misdeal_verdict refusal = {.status = MISDEAL_OK};
    misdeal_text error = MISDEAL_TEXT(refusal.fault.message);
    misdeal_status status = MISDEAL_OK;
    struct stat file;
    if (strcmp(path, "-") == 0 || (stat(path, &file) == 0 && !S_ISREG(file.st_mode))) {
        misdeal_refuse(&error, "only a file can be updated, not a pipe or standard input");
    } else if ((status = misdeal_replay_file(path, &following)) == MISDEAL_OK &&
               misdeal_stop_signal() == 0) {
        misdeal_patcher_commit(work.patcher, &error);
    }
    misdeal_patcher_free(work.patcher);
    if (error.length > 0) {
        status = refusal.status = MISDEAL_ERROR;
        report(&refusal, &work);
    }
    *line_count = status == MISDEAL_OK && misdeal_stop_signal() == 0 ? work.line_count : 0;
    return status;
}
