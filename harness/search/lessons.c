/* Reading traces into lessons. Only their openings and moves count: hashes and checks are passed
 * over, and a game is followed as far as its moves are legal. So a corpus outlives changes of
 * rules.
 */
#include "search/lessons.h"
#include "base/files.h"
#include "run/options.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LESSON_MOVES_MAX = 100000,
    LESSONS_SIZE_MAX = 24 << 20, /* bytes, so that a job's memory stays bounded */
    MESSAGE_LESSON = MISDEAL_OBSERVER_MESSAGE
};

typedef struct reading {
    misdeal_search *search;
    const misdeal_fuzz_settings *settings;
    bool is_corpus;
    const char *file;
    misdeal_text *error;
    bool usable;
    size_t stale_count;       /* traces of the corpus that cannot be read to their end */
    misdeal_history *history; /* of the trace being read; it outlives a crash */
    bool is_wanted;           /* in the child */
} reading;

/* Returns whether a game that is spelled out has the options and the rules that the user fixed. */
static bool fits_run(const misdeal_fuzz_settings *settings, const misdeal_opening *game) {
    misdeal_opening fixed = {0};
    misdeal_opening_copy(&fixed, settings->opening);
    misdeal_opening_spell_out(&fixed, settings->plugin);
    bool fits = game->rules <= fixed.rules;
    for (size_t index = 0; index < settings->opening->options.count && fits; index++) {
        const char *name = settings->opening->options.items[index].name;
        const char *wanted = misdeal_assignments_find(&fixed.options, name);
        const char *actual = misdeal_assignments_find(&game->options, name);
        fits = wanted != NULL && actual != NULL && strcmp(wanted, actual) == 0;
    }
    misdeal_opening_clear(&fixed);
    return fits;
}

static bool begin_lesson(misdeal_runner *runner, void *context) {
    reading *read = context;
    misdeal_opening opening = {0};
    misdeal_opening_copy(&opening, runner->opening);
    misdeal_opening_spell_out(&opening, runner->plugin);
    read->is_wanted = !read->is_corpus || fits_run(read->settings, &opening);
    misdeal_history_begin(read->history, &opening);
    misdeal_opening_clear(&opening);
    return read->is_wanted;
}

static void add_move(misdeal_runner *runner, const misdeal_line *line, misdeal_seat seat,
                     const void *move, void *context) {
    (void)line;
    reading *read = context;
    if (runner->move_count < LESSON_MOVES_MAX) {
        misdeal_history_cut(read->history, runner->move_count);
        misdeal_history_add(read->history, seat, move);
    }
}

static void end_lesson(misdeal_runner *runner, const misdeal_verdict *verdict, void *context) {
    (void)verdict;
    reading *read = context;
    if (runner != NULL && read->is_wanted) {
        const uint64_t length = read->history->move_count;
        misdeal_kept *kept = misdeal_kept_new(
            read->history, length < runner->move_count ? length : runner->move_count);
        misdeal_send_to_parent(MESSAGE_LESSON, kept, kept->size);
        free(kept);
    }
    read->is_wanted = false;
    misdeal_history_cut(read->history, 0);
}

static void shelve(reading *read, misdeal_kept *kept) {
    misdeal_search *search = read->search;
    if (misdeal_kept_history(kept)->move_count == LESSON_MOVES_MAX) {
        misdeal_run_warn(search->run, "%s: only the first %d moves are used", read->file,
                         LESSON_MOVES_MAX);
    }
    misdeal_shelf_add(&search->lessons, kept);
}

static void receive_lesson(const misdeal_message *message, void *context) {
    shelve(context, misdeal_kept_copy(message->bytes));
}

static void hear_verdict(const misdeal_verdict *verdict, void *context) {
    reading *read = context;
    const misdeal_plugin *plugin = read->settings->plugin;
    const bool died =
        verdict->status == MISDEAL_FAILED &&
        (verdict->fault.law == MISDEAL_LAW_CRASH || verdict->fault.law == MISDEAL_LAW_HANG);
    if (died && read->history->move_count > 0) {
        shelve(read, misdeal_kept_new(read->history, read->history->move_count));
        misdeal_history_cut(read->history, 0);
    }
    const bool is_ours = verdict->game[0] == '\0' || strcmp(verdict->game, plugin->game.name) == 0;
    read->stale_count += verdict->status == MISDEAL_ERROR && is_ours && read->is_corpus;
    if (verdict->status == MISDEAL_ERROR && is_ours && !read->is_corpus && read->usable &&
        misdeal_stop_signal() == 0) {
        misdeal_text_add(read->error, read->file);
        if (verdict->line > 0) {
            misdeal_text_format(read->error, ":%" PRIu64, verdict->line);
        }
        read->usable = misdeal_refuse(read->error, ": %s", verdict->fault.message);
    }
}

static bool read_file(const char *file, void *context) {
    reading *read = context;
    misdeal_search *search = read->search;
    if (search->lessons.size > LESSONS_SIZE_MAX) {
        misdeal_run_warn(search->run, "%s: there is no room for this trace and those after it",
                         file);
        return false;
    }
    const misdeal_observer observer = {.opened = begin_lesson,
                                       .moving = add_move,
                                       .closed = end_lesson,
                                       .receive = receive_lesson};
    const misdeal_replay_settings settings = {
        .plugin = read->settings->plugin,
        .ignore_hashes = true,
        .no_laws = true,
        .partial = true,
        .lenient = true,
        .child = {.timeout = read->settings->timeout, .quiet = true, .hasty = true},
        .observer = &observer,
        .report = hear_verdict,
        .context = read};
    const size_t count = search->lessons.count;
    read->file = file;
    misdeal_replay_file(file, &settings);
    if (read->is_corpus && search->lessons.count > count) {
        search->corpus_files = misdeal_make_room(search->corpus_files, search->corpus_file_count,
                                                 &search->corpus_file_capacity, sizeof(char *));
        search->corpus_files[search->corpus_file_count++] = misdeal_copy_string(file);
    }
    return read->usable && misdeal_stop_signal() == 0;
}

bool misdeal_lessons_read(misdeal_search *search, misdeal_text *error) {
    const misdeal_fuzz_settings *settings = &search->run->settings;
    reading read = {.search = search,
                    .settings = settings,
                    .error = error,
                    .usable = true,
                    .history = misdeal_history_share(settings->plugin, LESSON_MOVES_MAX)};
    for (size_t index = 0; index < settings->from_count && read.usable; index++) {
        const size_t count = search->lessons.count;
        const char *path = settings->from[index];
        read.usable = misdeal_files_each(path, ".trace", read_file, &read, error) && read.usable;
        if (read.usable && search->lessons.count == count && misdeal_stop_signal() == 0 &&
            search->lessons.size <= LESSONS_SIZE_MAX) {
            read.usable = misdeal_refuse(error, "%s: there is no trace of %s to start from", path,
                                         settings->plugin->game.name);
        }
    }
    search->start_count = search->lessons.count;
    read.is_corpus = true;
    if (read.usable && settings->corpus != NULL) {
        read.usable = misdeal_folder_make(settings->corpus, error) &&
                      misdeal_files_each(settings->corpus, ".trace", read_file, &read, error);
    }
    if (read.stale_count > 0 && misdeal_stop_signal() == 0) {
        misdeal_run_warn(search->run,
                         "%s: traces that cannot be used in full: %zu (`misdeal replay` says why)",
                         settings->corpus, read.stale_count);
    }
    misdeal_history_free(read.history);
    return read.usable;
}
