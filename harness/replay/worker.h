/* A worker: the child that replays the traces of a file, and perhaps of the files that follow. */
#ifndef MISDEAL_REPLAY_WORKER_H
#define MISDEAL_REPLAY_WORKER_H

#include "replay/passes.h"
#include "replay/source.h"

/* A trace among the files. */
typedef struct misdeal_bookmark {
    uint32_t file, trace;
} misdeal_bookmark;

/* Shared with the worker, so that the parent knows where it ended. */
typedef struct misdeal_replay_progress {
    misdeal_bookmark at;
    bool playing; /* false while reading an opening or loading a plugin */
    misdeal_verdict verdict;
    misdeal_passes passes;
} misdeal_replay_progress;

typedef struct misdeal_replay_job {
    const misdeal_replay_settings *settings;
    const char *const *paths; /* null for a text */
    uint32_t file_count;
    misdeal_bookmark start;
    misdeal_source source; /* of the file to start in */
    misdeal_replay_progress *progress;
} misdeal_replay_job;

/* In a child: replays from the job's start, where its progress must stand, and hands in a verdict
 * for each trace of that file. Leaves the progress at the first trace that it has not judged. */
void misdeal_replay_work(const misdeal_replay_job *job);

/* Makes `verdict` an error with this message. */
void misdeal_verdict_set_error(misdeal_verdict *verdict, uint64_t line, const char *message);

#endif
