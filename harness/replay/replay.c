/* Replaying a whole file in a child, and going on with its next trace if the plugin dies. */
#include "process/load.h"
#include "replay/source.h"

#include <misdeal/harness/replay.h>
#include <stdlib.h>

enum { VERDICT_MESSAGE };

/* Shared with the child, so that the parent knows where it died. */
typedef struct progress {
    bool playing; /* false while reading an opening or loading a plugin */
    misdeal_verdict verdict;
} progress;

typedef struct file_replay {
    const misdeal_replay_settings *settings;
    misdeal_source source;
    progress *progress;
    uint32_t reported; /* verdicts so far, which a new child reads past */
    misdeal_status status;
    misdeal_verdict *worst;
} file_replay;

static void set_error(misdeal_verdict *verdict, uint64_t line, const char *message) {
    *verdict = (misdeal_verdict){.status = MISDEAL_ERROR, .line = line};
    misdeal_fault_set(&verdict->fault, MISDEAL_NO_LAW, "", "", "%s", message);
}

static void replay_trace(const file_replay *replay, misdeal_reader *reader,
                         const misdeal_opening *opening) {
    misdeal_verdict *verdict = &replay->progress->verdict;
    misdeal_replay_settings settings = *replay->settings;
    misdeal_plugin *named = NULL;
    if (settings.plugin == NULL) {
        char buffer[MISDEAL_MESSAGE_MAX];
        misdeal_text error = MISDEAL_TEXT(buffer);
        verdict->line = opening->game_line;
        settings.plugin = named = misdeal_plugin_load_here(opening->game, &error);
        if (named == NULL) {
            set_error(verdict, opening->game_line, buffer);
            return;
        }
    }
    replay->progress->playing = true;
    misdeal_replay_here(reader, opening, &settings, verdict);
    replay->progress->playing = false;
    misdeal_plugin_close(named);
}

static void replay_in_child(void *context) {
    file_replay *replay = context;
    misdeal_verdict *verdict = &replay->progress->verdict;
    FILE *stream = misdeal_source_stream(&replay->source);
    misdeal_reader *reader = misdeal_reader_new(stream, replay->settings->fallback);
    misdeal_opening opening = {0};
    for (uint32_t index = 0; index == 0 || !replay->settings->first_only; index++) {
        misdeal_input_error error;
        misdeal_rest();
        const misdeal_reading reading = misdeal_reader_next_trace(reader, &opening, &error);
        if (reading == MISDEAL_READ_FINISHED) {
            break;
        }
        if (index < replay->reported) {
            continue;
        }
        if (reading == MISDEAL_READ_ERROR) {
            set_error(verdict, error.line, error.message);
        } else {
            replay_trace(replay, reader, &opening);
        }
        misdeal_rest();
        misdeal_send_to_parent(VERDICT_MESSAGE, verdict, sizeof *verdict);
    }
    misdeal_opening_clear(&opening);
    misdeal_reader_free(reader);
    fclose(stream);
}

static void report(file_replay *replay, misdeal_verdict *verdict) {
    verdict->index = replay->reported++;
    if (replay->worst != NULL && (verdict->index == 0 || verdict->status > replay->status)) {
        *replay->worst = *verdict;
    }
    replay->status = verdict->status > replay->status ? verdict->status : replay->status;
    if (replay->settings->report != NULL) {
        replay->settings->report(verdict, replay->settings->context);
    }
}

static void receive(const misdeal_message *message, void *context) {
    file_replay *replay = context;
    const misdeal_observer *observer = replay->settings->observer;
    if (message->kind == VERDICT_MESSAGE) {
        misdeal_verdict verdict = *(const misdeal_verdict *)message->bytes;
        report(replay, &verdict);
    } else if (observer != NULL && observer->receive != NULL) {
        observer->receive(message, replay->settings->context);
    }
}

/* Runs one child. Returns whether another should take over from it. */
static bool replay_rest(file_replay *replay) {
    misdeal_fault fault;
    replay->progress->playing = false;
    replay->progress->verdict.line = 0;
    const misdeal_isolation isolation =
        misdeal_isolate(replay_in_child, receive, replay, &replay->settings->child, &fault);
    if (isolation == MISDEAL_ISOLATION_FINISHED) {
        return false;
    }
    misdeal_verdict verdict = replay->progress->verdict;
    const bool died_playing = isolation == MISDEAL_ISOLATION_DIED && replay->progress->playing;
    if (died_playing) {
        verdict.status = MISDEAL_FAILED;
        verdict.fault = fault;
        verdict.fault.move_count = verdict.move_count;
    } else {
        set_error(&verdict, isolation == MISDEAL_ISOLATION_DIED ? verdict.line : 0, fault.message);
    }
    report(replay, &verdict);
    return died_playing && !replay->settings->first_only;
}

static misdeal_status replay_source(file_replay *replay) {
    replay->progress = misdeal_share(sizeof *replay->progress);
    while (replay_rest(replay)) {
    }
    misdeal_unshare(replay->progress, sizeof *replay->progress);
    misdeal_source_close(&replay->source);
    return replay->status;
}

misdeal_status misdeal_replay_file(const char *path, const misdeal_replay_settings *settings) {
    file_replay replay = {.settings = settings};
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    if (!misdeal_source_open(&replay.source, path, &error)) {
        misdeal_verdict verdict;
        set_error(&verdict, 0, buffer);
        report(&replay, &verdict);
        return MISDEAL_ERROR;
    }
    return replay_source(&replay);
}

misdeal_status misdeal_replay_text(const char *text, size_t length,
                                   const misdeal_replay_settings *settings,
                                   misdeal_verdict *worst) {
    file_replay replay = {
        .settings = settings, .source = misdeal_source_over(text, length), .worst = worst};
    return replay_source(&replay);
}
