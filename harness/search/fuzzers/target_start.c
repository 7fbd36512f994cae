/* Starting a fuzz target, and its errands: turning an input into a trace, and traces into inputs.
 */
#include "base/files.h"
#include "process/process.h"
#include "search/fuzzers/seeds.h"
#include "search/fuzzers/target.h"

#include <stdlib.h>

static const char usage[] =
    "A misdeal fuzz target. `misdeal fuzz GAME --engine NAME` runs it for you.\n"
    "Beside the fuzzer's own arguments it takes:\n"
    "  --plugin=FILE               the instrumented game, unless one is linked in\n"
    "  --trace=INPUT               print the game of an input as a trace, and exit\n"
    "  --seeds=FOLDER --from=PATH  make inputs from a trace or a folder of them, and exit\n";

/* Each is null unless it was given. */
typedef struct request {
    const char *plugin, *trace, *seeds, *from;
    const char *board, *job; /* from `misdeal fuzz` */
    bool wants_help;
} request;

static bool read_argument(const char *argument, request *asked, misdeal_text *error) {
    const struct {
        const char *prefix;
        const char **value;
    } flags[] = {{"--plugin=", &asked->plugin}, {"--trace=", &asked->trace},
                 {"--seeds=", &asked->seeds},   {"--from=", &asked->from},
                 {"--board=", &asked->board},   {"--job=", &asked->job}};
    for (size_t index = 0; index < sizeof flags / sizeof *flags; index++) {
        const size_t length = strlen(flags[index].prefix);
        if (strncmp(argument, flags[index].prefix, length) == 0) {
            *flags[index].value = argument + length;
            return true;
        }
    }
    if (strcmp(argument, "--help") == 0) {
        asked->wants_help = true;
        return true;
    }
    return strncmp(argument, "--", 2) != 0 ||
           misdeal_refuse(error, "unknown argument '%s'; try --help", argument);
}

static bool load(misdeal_target *target, const request *asked, const misdeal_game *linked,
                 misdeal_text *error) {
    if (asked->plugin == NULL && linked == NULL) {
        return misdeal_refuse(error, "no game is linked in: give --plugin=FILE");
    }
    target->plugin = asked->plugin != NULL ? misdeal_plugin_load_here(asked->plugin, error)
                                           : misdeal_plugin_adopt(linked, error);
    if (target->plugin == NULL) {
        return false;
    }
    if (asked->board == NULL) {
        target->terms = misdeal_allocate(1, sizeof *target->terms);
        target->terms->max_moves = MISDEAL_FUZZ_MOVES_DEFAULT;
        return true;
    }
    target->coverage = misdeal_coverage_new(target->plugin, 0);
    target->board = misdeal_board_join(asked->board, target->coverage, error);
    if (target->board == NULL) {
        return false;
    }
    const unsigned long job = asked->job != NULL ? strtoul(asked->job, NULL, 10) : 0;
    target->slot = &target->board->slots[job % target->board->job_count];
    target->terms = &target->board->terms;
    return true;
}

/* ---- From an input to a trace ---- */

typedef struct inquest {
    misdeal_player *player;
    misdeal_input input;
    misdeal_fault broken_law;
} inquest;

/* The target that died got as far as it did by going past every broken law on its way. */
static bool go_past(const misdeal_fault *fault, void *context) {
    (void)fault, (void)context;
    return true;
}

static void play_again(void *context) {
    inquest *look = context;
    misdeal_fault fault;
    if (!misdeal_player_play(look->player, &look->input, &fault)) {
        misdeal_send_to_parent(0, &fault, sizeof fault);
    }
}

static void hear_broken_law(const misdeal_message *message, void *context) {
    memcpy(&((inquest *)context)->broken_law, message->bytes, sizeof(misdeal_fault));
}

/* Plays the input in a child, and returns its trace, to free(). `fault` may get no law. */
static char *trace_of_input(const misdeal_target *target, const misdeal_input *input,
                            misdeal_fault *fault) {
    inquest look = {.player = misdeal_player_new(target->plugin, target->terms,
                                                 target->board != NULL ? go_past : NULL, NULL),
                    .input = *input};
    const misdeal_history *history = look.player->runner->history;
    const misdeal_child_settings child = {.timeout = target->terms->timeout,
                                          .quiet = target->board != NULL};
    if (misdeal_isolate(play_again, hear_broken_law, &look, &child, fault) ==
        MISDEAL_ISOLATION_DIED) {
        misdeal_history_blame(history, fault);
    } else {
        *fault = look.broken_law;
    }
    char *trace =
        misdeal_history_text(history, target->plugin, fault->law != MISDEAL_NO_LAW ? fault : NULL);
    misdeal_player_free(look.player);
    return trace;
}

static bool post_death(misdeal_board *board, const char *file, misdeal_fault *fault,
                       const char *trace, misdeal_text *error) {
    if (fault->law == MISDEAL_NO_LAW) {
        /* A busy machine is enough to make a whole game look slow. */
        if (strstr(strrchr(file, '/'), MISDEAL_POST_STALL) != NULL) {
            return true;
        }
        misdeal_fault_set(fault, MISDEAL_LAW_CRASH, "unrepeatable", "",
                          "the plugin died in this game, but only after playing others");
    }
    return misdeal_board_post_fault(board, fault, trace, error);
}

static misdeal_status explain(const misdeal_target *target, const char *file, FILE *results,
                              misdeal_text *error) {
    size_t size = 0;
    char *bytes = misdeal_file_read(file, MISDEAL_INPUT_SIZE_MAX, &size, error);
    if (bytes == NULL) {
        return MISDEAL_ERROR;
    }
    const misdeal_input input = misdeal_input_split((const uint8_t *)bytes, size);
    misdeal_fault fault;
    char *trace = trace_of_input(target, &input, &fault);
    misdeal_status status = MISDEAL_OK;
    if (target->board != NULL) {
        status = post_death(target->board, file, &fault, trace, error) ? MISDEAL_OK : MISDEAL_ERROR;
    } else if (fault.law != MISDEAL_NO_LAW) {
        misdeal_target_write_fault(&fault, trace, results);
        status = MISDEAL_FAILED;
    } else {
        fputs(trace, results);
    }
    free(trace);
    free(bytes);
    return status;
}

/* ---- From traces to inputs ---- */

static misdeal_status make_seeds(const misdeal_target *target, const request *asked,
                                 misdeal_text *error) {
    if (asked->seeds == NULL || asked->from == NULL) {
        misdeal_refuse(error, "--seeds=FOLDER and --from=PATH go together");
        return MISDEAL_ERROR;
    }
    const misdeal_opening any_opening = {0};
    misdeal_run run = {.settings = {.plugin = target->plugin,
                                    .opening = &any_opening,
                                    .from = &asked->from,
                                    .from_count = 1}};
    misdeal_search *search = misdeal_search_new(&run, false);
    const bool made =
        misdeal_lessons_read(search, error) && misdeal_seeds_write(search, asked->seeds, error);
    misdeal_search_free(search);
    return made ? MISDEAL_OK : MISDEAL_ERROR;
}

/* ---- Starting ---- */

static void close_target(misdeal_target *target) {
    if (target->board == NULL) {
        free(target->terms);
    }
    misdeal_board_close(target->board);
    misdeal_coverage_free(target->coverage);
    misdeal_plugin_close(target->plugin);
    free(target);
}

misdeal_target *misdeal_target_open(int argument_count, char *const *arguments,
                                    const misdeal_game *linked, FILE *results, FILE *log,
                                    int *status) {
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(bytes);
    request asked = {0};
    bool usable = true;
    for (int index = 1; index < argument_count && usable; index++) {
        usable = read_argument(arguments[index], &asked, &error);
    }
    misdeal_target *target = misdeal_allocate(1, sizeof *target);
    target->log = log;
    if (asked.wants_help) {
        fputs(usage, results);
        *status = MISDEAL_OK;
    } else if (!usable || !load(target, &asked, linked, &error)) {
        *status = MISDEAL_ERROR;
    } else if (asked.trace != NULL) {
        *status = (int)explain(target, asked.trace, results, &error);
    } else if (asked.seeds != NULL || asked.from != NULL) {
        *status = (int)make_seeds(target, &asked, &error);
    } else {
        misdeal_target_prepare(target);
        return target;
    }
    if (*status == MISDEAL_ERROR) {
        fprintf(log, "misdeal: %s\n", error.bytes);
    }
    close_target(target);
    return NULL;
}
