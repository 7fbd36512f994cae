/* Replay and record on nothing but libc, for machines that lack the program's other libraries.
 *
 *     portable replay PATH
 *     portable record GAME SEED */
#include "base/files.h"
#include "tools/match.h"

#include <inttypes.h>

typedef struct tally {
    const char *file;
    uint64_t passed, failed;
} tally;

static void count_verdict(const misdeal_verdict *verdict, void *context) {
    tally *traces = context;
    if (verdict->status == MISDEAL_OK) {
        traces->passed++;
        return;
    }
    traces->failed++;
    printf("%s:%" PRIu64 ": %s\n%s\n", traces->file, verdict->line, verdict->fault.message,
           verdict->fault.detail);
}

static bool replay_file(const char *file, void *context) {
    tally *traces = context;
    traces->file = file;
    /* Hashes and typed checks are what could differ between machines; laws are slow to emulate. */
    const misdeal_replay_settings settings = {
        .no_laws = true, .report = count_verdict, .context = traces};
    misdeal_replay_file(file, &settings);
    return true;
}

static bool replay(const char *path, misdeal_text *error) {
    tally traces = {0};
    const bool read = misdeal_files_each(path, ".trace", replay_file, &traces, error);
    printf("%" PRIu64 " passed, %" PRIu64 " failed\n", traces.passed, traces.failed);
    return read && traces.passed > 0 && traces.failed == 0;
}

static bool record(const char *game, const char *seed, misdeal_text *error) {
    misdeal_opening opening = {0};
    misdeal_plugin *plugin =
        misdeal_seed_parse(seed, &opening.seed, error) ? misdeal_plugin_load(game, error) : NULL;
    if (plugin == NULL) {
        return false;
    }
    const misdeal_match match = {.plugin = plugin,
                                 .opening = &opening,
                                 .max_moves = MISDEAL_MAX_MOVES_DEFAULT,
                                 .history =
                                     misdeal_history_share(plugin, MISDEAL_MAX_MOVES_DEFAULT)};
    misdeal_fault fault;
    const misdeal_status status = misdeal_record(&match, false, stdout, &fault);
    misdeal_history_free(match.history);
    misdeal_plugin_close(plugin);
    return status == MISDEAL_OK || misdeal_refuse(error, "%s", fault.message);
}

int main(int argc, char **argv) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    bool succeeded = false;
    if (argc == 3 && strcmp(argv[1], "replay") == 0) {
        succeeded = replay(argv[2], &error);
    } else if (argc == 4 && strcmp(argv[1], "record") == 0) {
        succeeded = record(argv[2], argv[3], &error);
    } else {
        misdeal_text_add(&error, "usage: portable replay PATH | portable record GAME SEED");
    }
    if (error.length > 0) {
        fprintf(stderr, "%s\n", buffer);
    }
    return succeeded ? 0 : 1;
}
