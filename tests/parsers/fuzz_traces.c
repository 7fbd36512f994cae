/* The input is a trace file. Its traces are replayed in this process, and wherever one ends, the
 * position is written out and played on: what `set` lines were allowed to make must be safe. */
#include "common.h"
#include "replay/replayer.h"
#include "run/options.h"

#include <stdlib.h>

enum { FURTHER_MOVES = 8 };

/* Making a workspace takes longer than most replays. */
static misdeal_replay_workspace workspaces[GAME_MAX];

static void play_on(misdeal_runner *runner, const misdeal_verdict *verdict, void *context) {
    (void)context;
    require(verdict->status == MISDEAL_OK || verdict->fault.message[0] != '\0',
            "a trace fails without a reason");
    require(verdict->fault.law != MISDEAL_LAW_CRASH, "%s", verdict->fault.message);
    if (runner != NULL) {
        misdeal_opening position = {0};
        misdeal_opening_jump_to(&position, runner->plugin, runner->state);
        misdeal_opening_clear(&position);
        misdeal_stream random = misdeal_stream_open(misdeal_runner_hash(runner), "moves");
        play_randomly(runner, &random, FURTHER_MOVES);
    }
}

static void replay(misdeal_reader *reader, const misdeal_opening *opening) {
    for (size_t game = 0; game < table_count; game++) {
        if (strcmp(opening->game, tables[game]->plugin->game.name) == 0) {
            /* No changed recording would get past its hashes, and the laws judge only the game. */
            const misdeal_replay_settings settings = {.plugin = tables[game]->plugin,
                                                      .ignore_hashes = true,
                                                      .no_laws = true,
                                                      .lenient = true,
                                                      .observer =
                                                          &(misdeal_observer){.closed = play_on}};
            misdeal_verdict verdict;
            if (workspaces[game].runner == NULL) {
                workspaces[game] = misdeal_replay_workspace_new(settings.plugin);
            }
            misdeal_replay_with(&workspaces[game], reader, opening, &settings, &(misdeal_aim){0},
                                &verdict);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    /* Half of the inputs are read as with `--game`, which admits moves without a header. */
    misdeal_opening fallback = {0};
    snprintf(fallback.game, sizeof fallback.game, "%s", tables[0]->plugin->game.name);
    FILE *stream = stream_over(bytes, size);
    misdeal_reader *reader = misdeal_reader_new(stream, size % 2 == 0 ? &fallback : NULL);
    misdeal_opening opening = {0};
    misdeal_input_error error;
    misdeal_reading reading;
    while ((reading = misdeal_reader_next_trace(reader, &opening, &error)) !=
           MISDEAL_READ_FINISHED) {
        if (reading == MISDEAL_READ_OK) {
            replay(reader, &opening);
        } else {
            require(error.message[0] != '\0', "a trace is refused without a reason");
        }
    }
    misdeal_opening_clear(&opening);
    misdeal_reader_free(reader);
    fclose(stream);
    return 0;
}
