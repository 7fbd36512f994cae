/* Replaying whole files in a child, and going on with the next trace if the plugin dies.
 *
 * Where no law is checked, the child goes on to further files while their traces pass. One that
 * does not pass is left to a new child, so that no failure is owed to an earlier file. */
#include "process/load.h"
#include "replay/replayer.h"
#include "replay/source.h"

#include <stdlib.h>

enum { VERDICT_MESSAGE, PASSES_MESSAGE };

/* Waking the parent costs more than checking the hashes of a short trace, so such passes are sent
 * many at a time. They wait in shared memory, where the parent finds the last of them. */
enum { PASS_MAX = 256, MOVES_BETWEEN_MESSAGES = 1 << 16 };

/* A good verdict says all that it has to say before this. */
enum { GOOD_VERDICT_SIZE = offsetof(misdeal_verdict, move) };

/* A trace among the files. */
typedef struct bookmark {
    uint32_t file, trace;
} bookmark;

/* Shared with the child, so that the parent knows where it ended. */
typedef struct progress {
    bookmark at;
    bool playing; /* false while reading an opening or loading a plugin */
    misdeal_verdict verdict;
    uint32_t pass_count;
    unsigned char passes[PASS_MAX][GOOD_VERDICT_SIZE];
} progress;

typedef struct file_replay {
    const misdeal_replay_settings *settings;
    const char *const *paths; /* null for a text */
    uint32_t file_count;
    bookmark next;         /* where the next child starts */
    misdeal_source source; /* of that file */
    progress *progress;
    misdeal_status status;
    misdeal_verdict *worst;
    uint64_t untold_moves; /* in the child: of the passes that wait */
    /* In the child: the game of the last trace. */
    char game[MISDEAL_GAME_NAME_MAX];
    misdeal_plugin *named;
    misdeal_replay_kit kit;
} file_replay;

static void set_error(misdeal_verdict *verdict, uint64_t line, const char *message) {
    *verdict = (misdeal_verdict){.status = MISDEAL_ERROR, .line = line};
    misdeal_fault_set(&verdict->fault, MISDEAL_NO_LAW, "", "", "%s", message);
}

/* ---- In the child ---- */

static void put_game_away(file_replay *replay) {
    misdeal_replay_kit_clear(&replay->kit);
    misdeal_plugin_close(replay->named);
    replay->named = NULL;
}

static bool get_game_ready(file_replay *replay, const char *game, misdeal_text *error) {
    const misdeal_plugin *plugin = replay->settings->plugin;
    if (replay->kit.table != NULL && (plugin != NULL || strcmp(game, replay->game) == 0)) {
        return true;
    }
    put_game_away(replay);
    if (plugin == NULL) {
        plugin = replay->named = misdeal_plugin_load_here(game, error);
    }
    if (plugin != NULL) {
        snprintf(replay->game, sizeof replay->game, "%s", game);
        replay->kit = misdeal_replay_kit_new(plugin);
    }
    return plugin != NULL;
}

static void replay_trace(file_replay *replay, misdeal_reader *reader,
                         const misdeal_opening *opening) {
    misdeal_verdict *verdict = &replay->progress->verdict;
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    verdict->line = opening->game_line;
    if (!get_game_ready(replay, opening->game, &error)) {
        set_error(verdict, opening->game_line, buffer);
        return;
    }
    replay->progress->playing = true;
    misdeal_replay_with(&replay->kit, reader, opening, replay->settings, verdict);
    replay->progress->playing = false;
}

static bool has_too_many_moves(const file_replay *replay, misdeal_source *source,
                               misdeal_input_error *error) {
    misdeal_rest();
    FILE *stream = misdeal_source_stream(source);
    const bool has_too_many =
        misdeal_has_too_many_moves(stream, source->size, replay->settings->fallback, error);
    fclose(stream);
    return has_too_many;
}

static bool checks_only_hashes(const misdeal_replay_settings *settings) {
    return settings->no_laws && settings->observer == NULL;
}

static void send_passes(file_replay *replay) {
    progress *shared = replay->progress;
    const size_t size = (size_t)shared->pass_count * GOOD_VERDICT_SIZE;
    shared->pass_count = 0;
    replay->untold_moves = 0;
    if (size > 0) {
        misdeal_send_to_parent(PASSES_MESSAGE, shared->passes, size);
    }
}

static void hand_in_verdict(file_replay *replay) {
    progress *shared = replay->progress;
    const misdeal_verdict *verdict = &shared->verdict;
    if (verdict->status != MISDEAL_OK) {
        send_passes(replay);
        misdeal_send_to_parent(VERDICT_MESSAGE, verdict, sizeof *verdict);
        return;
    }
    memcpy(shared->passes[shared->pass_count++], verdict, GOOD_VERDICT_SIZE);
    replay->untold_moves += verdict->move_count;
    if (!checks_only_hashes(replay->settings) || shared->pass_count == PASS_MAX ||
        replay->untold_moves >= MOVES_BETWEEN_MESSAGES) {
        send_passes(replay);
    }
}

/* Replays a file from the bookmark's trace on. Returns false if it leaves one to a new child. */
static bool replay_traces(file_replay *replay, misdeal_source *source) {
    bookmark *at = &replay->progress->at;
    misdeal_verdict *verdict = &replay->progress->verdict;
    misdeal_input_error error;
    const bool is_refused = at->trace == 0 && has_too_many_moves(replay, source, &error);
    FILE *stream = misdeal_source_stream(source);
    misdeal_reader *reader = misdeal_reader_new(stream, replay->settings->fallback);
    misdeal_opening opening = {0};
    const bool has_more = !replay->settings->first_only && !is_refused;
    bool going = true;
    for (uint32_t index = 0; going && (index == 0 || has_more); index++) {
        misdeal_rest();
        const misdeal_reading reading =
            is_refused ? MISDEAL_READ_ERROR : misdeal_reader_next_trace(reader, &opening, &error);
        if (reading == MISDEAL_READ_FINISHED) {
            break;
        }
        if (index < at->trace) {
            continue;
        }
        if (reading == MISDEAL_READ_ERROR) {
            set_error(verdict, error.line, error.message);
        } else {
            replay_trace(replay, reader, &opening);
        }
        misdeal_rest();
        going = verdict->status == MISDEAL_OK || at->file == replay->next.file;
        if (going) {
            verdict->file_index = at->file;
            verdict->index = at->trace++;
            hand_in_verdict(replay);
        }
    }
    misdeal_opening_clear(&opening);
    misdeal_reader_free(reader);
    fclose(stream);
    return going;
}

/* Only a regular file can be opened again by the parent, should this child leave it. */
static bool open_further_file(const file_replay *replay, uint32_t file, misdeal_source *source) {
    return file < replay->file_count && checks_only_hashes(replay->settings) &&
           misdeal_source_open_regular(source, replay->paths[file]);
}

static void replay_in_child(void *context) {
    file_replay *replay = context;
    bookmark *at = &replay->progress->at;
    misdeal_source source = replay->source;
    while (replay_traces(replay, &source)) {
        misdeal_source_close(&source);
        *at = (bookmark){.file = at->file + 1};
        if (!open_further_file(replay, at->file, &source)) {
            break;
        }
    }
    put_game_away(replay);
}

/* ---- In the parent ---- */

static void report(file_replay *replay, const misdeal_verdict *verdict) {
    if (replay->worst != NULL && (verdict->index == 0 || verdict->status > replay->status)) {
        *replay->worst = *verdict;
    }
    replay->status = verdict->status > replay->status ? verdict->status : replay->status;
    if (replay->settings->report != NULL) {
        replay->settings->report(verdict, replay->settings->context);
    }
}

static void report_passes(file_replay *replay, const void *passes, size_t count) {
    misdeal_verdict verdict = {0};
    for (size_t index = 0; index < count && index < PASS_MAX; index++) {
        memcpy(&verdict, (const char *)passes + index * GOOD_VERDICT_SIZE, GOOD_VERDICT_SIZE);
        report(replay, &verdict);
    }
}

static void receive(const misdeal_message *message, void *context) {
    file_replay *replay = context;
    const misdeal_observer *observer = replay->settings->observer;
    if (message->kind == VERDICT_MESSAGE) {
        report(replay, message->bytes);
    } else if (message->kind == PASSES_MESSAGE) {
        report_passes(replay, message->bytes, message->length / GOOD_VERDICT_SIZE);
    } else if (observer != NULL && observer->receive != NULL) {
        observer->receive(message, replay->settings->context);
    }
}

/* Runs one child, and returns where the next should start. */
static bookmark replay_on(file_replay *replay) {
    progress *shared = replay->progress;
    shared->at = replay->next;
    shared->playing = false;
    shared->verdict.line = 0;
    shared->pass_count = 0;
    misdeal_fault fault;
    const misdeal_isolation isolation =
        misdeal_isolate(replay_in_child, receive, replay, &replay->settings->child, &fault);
    report_passes(replay, shared->passes, shared->pass_count);
    const bookmark at = shared->at;
    if (isolation == MISDEAL_ISOLATION_FINISHED || at.file != replay->next.file) {
        return at;
    }
    misdeal_verdict verdict = shared->verdict;
    const bool died_playing = isolation == MISDEAL_ISOLATION_DIED && shared->playing;
    if (died_playing) {
        verdict.status = MISDEAL_FAILED;
        verdict.fault = fault;
        verdict.fault.move_count = verdict.move_count;
    } else {
        set_error(&verdict, isolation == MISDEAL_ISOLATION_DIED ? verdict.line : 0, fault.message);
    }
    verdict.file_index = at.file;
    verdict.index = at.trace;
    report(replay, &verdict);
    return died_playing && !replay->settings->first_only ? (bookmark){at.file, at.trace + 1}
                                                         : (bookmark){.file = at.file + 1};
}

/* Replays the open file, and perhaps some that follow it. */
static void replay_source(file_replay *replay) {
    replay->progress = misdeal_share(sizeof *replay->progress);
    for (const uint32_t file = replay->next.file; replay->next.file == file;) {
        replay->next = replay_on(replay);
    }
    misdeal_unshare(replay->progress, sizeof *replay->progress);
    misdeal_source_close(&replay->source);
}

static void replay_next_file(file_replay *replay) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    if (misdeal_source_open(&replay->source, replay->paths[replay->next.file], &error)) {
        replay_source(replay);
        return;
    }
    misdeal_verdict verdict;
    set_error(&verdict, 0, buffer);
    verdict.file_index = replay->next.file;
    report(replay, &verdict);
    replay->next = (bookmark){.file = replay->next.file + 1};
}

misdeal_status misdeal_replay_files(const char *const *paths, uint32_t count,
                                    const misdeal_replay_settings *settings) {
    file_replay replay = {.settings = settings, .paths = paths, .file_count = count};
    while (replay.next.file < count && misdeal_stop_signal() == 0) {
        replay_next_file(&replay);
    }
    return replay.next.file < count ? MISDEAL_ERROR : replay.status;
}

misdeal_status misdeal_replay_file(const char *path, const misdeal_replay_settings *settings) {
    file_replay replay = {.settings = settings, .paths = &path, .file_count = 1};
    replay_next_file(&replay);
    return replay.status;
}

misdeal_status misdeal_replay_text(const char *text, size_t length,
                                   const misdeal_replay_settings *settings,
                                   misdeal_verdict *worst) {
    file_replay replay = {.settings = settings,
                          .file_count = 1,
                          .source = misdeal_source_over(text, length),
                          .worst = worst};
    replay_source(&replay);
    return replay.status;
}
