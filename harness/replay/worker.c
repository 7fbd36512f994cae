/* The child's side of replaying files.
 *
 * Where no law is checked, it goes on to further files while their traces pass. One that does not
 * pass is left to a new child, so that no failure is owed to an earlier file. */
#include "replay/worker.h"
#include "shared/move_limit.h"

#include "replay/replayer.h"
#include "shared/load.h"

typedef struct replay_worker {
    const misdeal_replay_settings *settings;
    misdeal_replay_progress *progress;
    bool is_past_first_file;
    /* The game of the last trace. */
    char game[MISDEAL_GAME_NAME_MAX];
    misdeal_plugin *named;
    misdeal_replay_kit kit;
} replay_worker;

void misdeal_verdict_set_error(misdeal_verdict *verdict, uint64_t line, const char *message) {
    *verdict = (misdeal_verdict){.status = MISDEAL_ERROR, .line = line};
    misdeal_fault_set(&verdict->fault, MISDEAL_NO_LAW, "", "", "%s", message);
}

static void put_game_away(replay_worker *worker) {
    misdeal_replay_kit_clear(&worker->kit);
    misdeal_plugin_close(worker->named);
    worker->named = NULL;
}

static bool get_game_ready(replay_worker *worker, const char *game, misdeal_text *error) {
    const misdeal_plugin *plugin = worker->settings->plugin;
    if (worker->kit.table != NULL && (plugin != NULL || strcmp(game, worker->game) == 0)) {
        return true;
    }
    put_game_away(worker);
    if (plugin == NULL) {
        plugin = worker->named = misdeal_plugin_load_here(game, error);
    }
    if (plugin != NULL) {
        snprintf(worker->game, sizeof worker->game, "%s", game);
        worker->kit = misdeal_replay_kit_new(plugin);
    }
    return plugin != NULL;
}

static void replay_trace(replay_worker *worker, misdeal_reader *reader,
                         const misdeal_opening *opening) {
    misdeal_verdict *verdict = &worker->progress->verdict;
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    verdict->line = opening->game_line;
    if (!get_game_ready(worker, opening->game, &error)) {
        misdeal_verdict_set_error(verdict, opening->game_line, buffer);
        verdict->seen_by = misdeal_all_but(0);
        return;
    }
    worker->kit.explains = !worker->is_past_first_file;
    worker->progress->playing = true;
    misdeal_replay_with(&worker->kit, reader, opening, worker->settings, verdict);
    worker->progress->playing = false;
}

static bool has_too_many_moves(const replay_worker *worker, misdeal_source *source,
                               misdeal_input_error *error) {
    if (!misdeal_has_room_for_too_many_moves(source->size)) {
        return false;
    }
    misdeal_rest();
    FILE *stream = misdeal_source_stream(source);
    const bool has_too_many =
        misdeal_has_too_many_moves(stream, source->size, worker->settings->fallback, error);
    fclose(stream);
    return has_too_many;
}

static bool checks_only_hashes(const misdeal_replay_settings *settings) {
    return settings->no_laws && settings->observer == NULL;
}

static void hand_in_verdict(const replay_worker *worker) {
    misdeal_replay_progress *shared = worker->progress;
    if (shared->verdict.status != MISDEAL_OK) {
        misdeal_passes_send(&shared->passes);
        misdeal_send_to_parent(MISDEAL_VERDICT_MESSAGE, &shared->verdict, sizeof shared->verdict);
        return;
    }
    misdeal_passes_add(&shared->passes, &shared->verdict);
    if (!checks_only_hashes(worker->settings)) {
        misdeal_passes_send(&shared->passes);
    }
}

/* Replays a file from the bookmark's trace on. Returns false if it leaves one to a new child. */
static bool replay_traces(replay_worker *worker, misdeal_source *source) {
    misdeal_bookmark *at = &worker->progress->at;
    misdeal_verdict *verdict = &worker->progress->verdict;
    misdeal_input_error error;
    const bool is_refused = at->trace == 0 && has_too_many_moves(worker, source, &error);
    FILE *stream = misdeal_source_stream(source);
    misdeal_reader *reader = misdeal_reader_new(stream, worker->settings->fallback);
    const misdeal_observer *observer = worker->settings->observer;
    if (observer != NULL && observer->commented != NULL) {
        misdeal_reader_watch_comments(reader, observer->commented, worker->settings->context);
    }
    misdeal_opening opening = {0};
    const bool has_more = !worker->settings->first_only && !is_refused;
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
            misdeal_verdict_set_error(verdict, error.line, error.message);
        } else {
            replay_trace(worker, reader, &opening);
        }
        misdeal_rest();
        going = verdict->status == MISDEAL_OK || !worker->is_past_first_file;
        if (going) {
            verdict->file_index = at->file;
            verdict->index = at->trace++;
            hand_in_verdict(worker);
        }
    }
    misdeal_opening_clear(&opening);
    misdeal_reader_free(reader);
    fclose(stream);
    return going;
}

/* Only a regular file can be opened again by the parent, should this child leave it. */
static bool open_further_file(const misdeal_replay_job *job, uint32_t file,
                              misdeal_source *source) {
    return file < job->file_count && checks_only_hashes(job->settings) &&
           misdeal_source_open_regular(source, job->paths[file]);
}

void misdeal_replay_work(const misdeal_replay_job *job) {
    replay_worker worker = {.settings = job->settings, .progress = job->progress};
    misdeal_bookmark *at = &job->progress->at;
    misdeal_source source = job->source;
    while (replay_traces(&worker, &source)) {
        misdeal_source_close(&source);
        *at = (misdeal_bookmark){.file = at->file + 1};
        if (!open_further_file(job, at->file, &source)) {
            break;
        }
        worker.is_past_first_file = true;
    }
    put_game_away(&worker);
}
