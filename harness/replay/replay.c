/* The parent's side of replaying files: it starts a worker, reports the verdicts, and goes on with
 * the next trace in a new worker if the plugin dies. */
#include "replay/worker.h"

typedef struct file_replay {
    misdeal_replay_job job; /* of the next worker */
    misdeal_status status;
    misdeal_verdict *worst;
} file_replay;

static void report(const misdeal_verdict *verdict, void *context) {
    file_replay *replay = context;
    const misdeal_replay_settings *settings = replay->job.settings;
    if (replay->worst != NULL && (verdict->index == 0 || verdict->status > replay->status)) {
        *replay->worst = *verdict;
    }
    replay->status = verdict->status > replay->status ? verdict->status : replay->status;
    if (settings->report != NULL) {
        settings->report(verdict, settings->context);
    }
}

static void work(void *context) {
    const file_replay *replay = context;
    misdeal_replay_work(&replay->job);
}

static void receive(const misdeal_message *message, void *context) {
    file_replay *replay = context;
    const misdeal_observer *observer = replay->job.settings->observer;
    if (message->kind == MISDEAL_VERDICT_MESSAGE) {
        report(message->bytes, replay);
    } else if (message->kind == MISDEAL_PASSES_MESSAGE) {
        misdeal_passes_each(message->bytes, message->length, report, replay);
    } else if (observer != NULL && observer->receive != NULL) {
        observer->receive(message, replay->job.settings->context);
    }
}

/* Runs one child, and returns where the next should start. */
static misdeal_bookmark replay_on(file_replay *replay) {
    const misdeal_replay_job *job = &replay->job;
    misdeal_replay_progress *shared = job->progress;
    shared->at = job->start;
    shared->playing = false;
    shared->verdict.line = 0;
    shared->passes.length = 0;
    shared->passes.move_count = 0;
    misdeal_fault fault;
    const misdeal_isolation isolation =
        misdeal_isolate(work, receive, replay, &job->settings->child, &fault);
    misdeal_passes_each(shared->passes.bytes, shared->passes.length, report, replay);
    const misdeal_bookmark at = shared->at;
    if (isolation == MISDEAL_ISOLATION_FINISHED || at.file != job->start.file) {
        return at;
    }
    misdeal_verdict verdict = shared->verdict;
    const bool died_playing = isolation == MISDEAL_ISOLATION_DIED && shared->playing;
    if (died_playing) {
        verdict.status = MISDEAL_FAILED;
        verdict.fault = fault;
        verdict.fault.move_count = verdict.move_count;
    } else {
        misdeal_verdict_set_error(&verdict, isolation == MISDEAL_ISOLATION_DIED ? verdict.line : 0,
                                  fault.message);
    }
    verdict.file_index = at.file;
    verdict.index = at.trace;
    report(&verdict, replay);
    return died_playing && !job->settings->first_only ? (misdeal_bookmark){at.file, at.trace + 1}
                                                      : (misdeal_bookmark){.file = at.file + 1};
}

/* Replays the open file, and perhaps some that follow it. */
static void replay_source(file_replay *replay) {
    misdeal_replay_job *job = &replay->job;
    job->progress = misdeal_share(sizeof *job->progress);
    for (const uint32_t file = job->start.file; job->start.file == file;) {
        job->start = replay_on(replay);
    }
    misdeal_unshare(job->progress, sizeof *job->progress);
    misdeal_source_close(&job->source);
}

static void replay_next_file(file_replay *replay) {
    misdeal_replay_job *job = &replay->job;
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    if (misdeal_source_open(&job->source, job->paths[job->start.file], &error)) {
        replay_source(replay);
        return;
    }
    misdeal_verdict verdict;
    misdeal_verdict_set_error(&verdict, 0, buffer);
    verdict.file_index = job->start.file;
    report(&verdict, replay);
    job->start = (misdeal_bookmark){.file = job->start.file + 1};
}

misdeal_status misdeal_replay_files(const char *const *paths, uint32_t count,
                                    const misdeal_replay_settings *settings) {
    file_replay replay = {.job = {.settings = settings, .paths = paths, .file_count = count}};
    while (replay.job.start.file < count && misdeal_stop_signal() == 0) {
        replay_next_file(&replay);
    }
    return replay.job.start.file < count ? MISDEAL_ERROR : replay.status;
}

misdeal_status misdeal_replay_file(const char *path, const misdeal_replay_settings *settings) {
    file_replay replay = {.job = {.settings = settings, .paths = &path, .file_count = 1}};
    replay_next_file(&replay);
    return replay.status;
}

misdeal_status misdeal_replay_text(const char *text, size_t length,
                                   const misdeal_replay_settings *settings,
                                   misdeal_verdict *worst) {
    file_replay replay = {
        .job = {.settings = settings, .file_count = 1, .source = misdeal_source_over(text, length)},
        .worst = worst};
    replay_source(&replay);
    return replay.status;
}
