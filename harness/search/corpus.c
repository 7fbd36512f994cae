/* Choosing the games of a corpus, and writing them in place of the old ones. */
#include "base/files.h"
#include "findings/corpus_files.h"
#include "search/classifier.h"
#include "search/lessons.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { CORPUS_MOVES_MAX = 1000, MESSAGE_TRACE = 1 };

/* ---- Choosing, in a child ---- */

typedef struct candidate {
    const misdeal_kept *kept; /* null once it is chosen */
    uint64_t rank;
} candidate;

static int by_rank(const void *left, const void *right) {
    const uint64_t left_rank = ((const candidate *)left)->rank;
    const uint64_t right_rank = ((const candidate *)right)->rank;
    return (left_rank > right_rank) - (left_rank < right_rank);
}

/* Returns the games of the shelf that are small enough, the rarest and then the shortest first. */
static candidate *rank_games(const misdeal_search *search, size_t *count) {
    candidate *candidates = misdeal_allocate(search->shelf.count + 1, sizeof *candidates);
    *count = 0;
    for (size_t index = 0; index < search->shelf.count; index++) {
        const misdeal_kept *kept = search->shelf.games[index];
        const uint64_t level = misdeal_kept_level(kept, &search->levels);
        if (misdeal_kept_history(kept)->move_count <= CORPUS_MOVES_MAX) {
            candidates[(*count)++] = (candidate){
                kept,
                level << 48U | (uint64_t)misdeal_kept_history(kept)->move_count << 32U | index};
        }
    }
    qsort(candidates, *count, sizeof *candidates, by_rank);
    return candidates;
}

static void cover(const misdeal_kept *kept, misdeal_runner *runner, misdeal_classifier *classifier,
                  misdeal_coverage *coverage) {
    misdeal_opening opening = {0};
    misdeal_history_opening(misdeal_kept_history(kept), &opening);
    misdeal_input_error error;
    misdeal_fault fault;
    bool goes_on = misdeal_runner_open(runner, &opening, &error);
    misdeal_history_reader place = misdeal_history_moves(misdeal_kept_history(kept));
    for (uint32_t index = 0; index < misdeal_kept_history(kept)->move_count && goes_on; index++) {
        misdeal_seated_move next;
        const misdeal_seat seat = misdeal_history_read(&place, &next) ? next.seat : 0;
        const misdeal_move move = next.move;
        goes_on = misdeal_runner_validate(runner, seat, &move, NULL);
        if (goes_on) {
            const misdeal_move_class class =
                misdeal_classifier_ask(classifier, runner->state, &move);
            goes_on = misdeal_runner_play(runner, seat, &move, &fault);
            misdeal_coverage_note_move(coverage, class, &runner->events);
        }
    }
    misdeal_opening_clear(&opening);
}

static void send_trace(const misdeal_plugin *plugin, candidate *chosen) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    misdeal_history_write(misdeal_kept_history(chosen->kept), plugin, NULL, stream);
    fclose(stream);
    misdeal_send_to_parent(MESSAGE_TRACE, text, length);
    free(text);
    chosen->kept = NULL;
}

/* First come the games that add to the coverage, and then the rarest of the rest. */
static void choose_games(void *context) {
    const misdeal_search *search = context;
    const misdeal_plugin *plugin = search->run->settings.plugin;
    size_t count = 0;
    candidate *candidates = rank_games(search, &count);
    misdeal_runner *runner = misdeal_runner_new(plugin, NULL);
    runner->wants_events = true;
    misdeal_classifier *classifier = misdeal_classifier_new(plugin);
    misdeal_coverage *coverage = misdeal_coverage_new(plugin, 0);
    size_t sent = 0;
    uint64_t points = 0;
    for (size_t index = 0; index < count && sent < MISDEAL_CORPUS_RUN_MAX; index++) {
        cover(candidates[index].kept, runner, classifier, coverage);
        if (misdeal_coverage_points(coverage) > points) {
            points = misdeal_coverage_points(coverage);
            send_trace(plugin, &candidates[index]);
            sent++;
        }
    }
    for (size_t index = 0; index < count && sent < MISDEAL_CORPUS_RUN_MAX; index++) {
        if (candidates[index].kept != NULL) {
            send_trace(plugin, &candidates[index]);
            sent++;
        }
    }
    misdeal_coverage_free(coverage);
    free(classifier);
    misdeal_runner_free(runner);
    free(candidates);
}

/* ---- Writing, in the parent ---- */

typedef struct new_files {
    char **names;
    size_t count, capacity;
} new_files;

/* Writes a trace, and spares a file of the old corpus that is the same. */
static bool write_trace(const misdeal_search *search, const misdeal_message *message, bool *stays,
                        new_files *added, misdeal_text *error) {
    const misdeal_fuzz_settings *settings = &search->run->settings;
    char *file = misdeal_format_string("%s/%s-%016" PRIx64 ".trace", settings->corpus,
                                       settings->plugin->game.name,
                                       misdeal_hash_bytes(message->bytes, message->length));
    for (size_t index = 0; index < search->corpus_file_count; index++) {
        stays[index] = stays[index] ||
                       strcmp(strrchr(search->corpus_files[index], '/'), strrchr(file, '/')) == 0;
    }
    if (access(file, F_OK) == 0) {
        free(file);
        return true;
    }
    added->names = misdeal_make_room(added->names, added->count, &added->capacity, sizeof file);
    added->names[added->count++] = file;
    return misdeal_file_write(file, MISDEAL_OUTPUT_CORPUS, message->bytes, message->length, error);
}

/* Part of a new corpus would take the last of a full disk from the run's summary and reports. */
static void settle(new_files *added, bool all_written) {
    for (size_t index = 0; index < added->count; index++) {
        if (!all_written) {
            misdeal_file_remove(added->names[index], MISDEAL_OUTPUT_CORPUS);
        }
        free(added->names[index]);
    }
    free(added->names);
}

bool misdeal_corpus_write(const misdeal_search *search, misdeal_text *error) {
    const misdeal_fuzz_settings *settings = &search->run->settings;
    /* A run that ended before it had played the old corpus knows less than that does. */
    if (search->lessons_learned < search->lessons.count) {
        return true;
    }
    /* Unlike misdeal_isolate, this goes on after a signal, which should lose nothing. */
    const misdeal_child_settings quietly = {
        .timeout = settings->timeout, .quiet = true, .hasty = true};
    misdeal_child *child = misdeal_child_start(choose_games, (void *)search, &quietly, error);
    if (child == NULL) {
        return false;
    }
    bool *stays = misdeal_allocate(search->corpus_file_count + 1, sizeof *stays);
    new_files added = {0};
    bool written = true;
    misdeal_child_news news = MISDEAL_CHILD_SILENT;
    while (written && (news == MISDEAL_CHILD_SILENT || news == MISDEAL_CHILD_MESSAGE)) {
        size_t which = 0;
        misdeal_message message;
        news = misdeal_children_wait(&child, 1, -1, &which, &message);
        written =
            news != MISDEAL_CHILD_MESSAGE || write_trace(search, &message, stays, &added, error);
    }
    misdeal_child_free(child);
    settle(&added, written);
    for (size_t index = 0; index < search->corpus_file_count; index++) {
        const char *file = search->corpus_files[index];
        if (news == MISDEAL_CHILD_FINISHED && !stays[index] &&
            misdeal_is_corpus_file(file, settings->plugin->game.name)) {
            misdeal_file_remove(file, MISDEAL_OUTPUT_CORPUS);
        }
    }
    free(stays);
    /* Runs that share the folder each leave their own games there. */
    size_t count = 0;
    return written && misdeal_corpus_join(NULL, 0, settings->corpus, &count, error);
}
