/* `misdeal record`. */
#include "front/cli/commands.h"
#include "front/cli/match.h"
#include "front/common/json.h"
#include "front/common/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* A folder is written in batches, whose games share a child and a wait for the disk. */
enum { BATCH_SIZE = 256 };

/* Files that are open, for consecutive seeds from the opening's. */
typedef struct batch {
    size_t count;
    char *paths[BATCH_SIZE];
    misdeal_draft drafts[BATCH_SIZE];
    misdeal_recording recordings[BATCH_SIZE];
} batch;

typedef struct record_run {
    cli_arguments *arguments;
    misdeal_match match;
    bool changes;
    misdeal_fault fault;
    batch batch;
} record_run;

/* Starts the fault afresh as an error, and returns where to write its message. */
static misdeal_text error_text(record_run *run) {
    misdeal_fault_set(&run->fault, MISDEAL_NO_LAW, "", "", "%s", "");
    return MISDEAL_TEXT(run->fault.message);
}

/* Takes over `path`. */
static bool add_file(record_run *run, char *path) {
    batch *files = &run->batch;
    misdeal_draft *draft = &files->drafts[files->count];
    misdeal_text error = error_text(run);
    if (!misdeal_draft_open(draft, path, &error)) {
        free(path);
        return false;
    }
    files->paths[files->count] = path;
    files->recordings[files->count++] = (misdeal_recording){.trace = draft->stream};
    return true;
}

/* Puts a whole recording in place, and moves on to the next seed. */
static bool keep_file(record_run *run, size_t index) {
    batch *files = &run->batch;
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    if (!misdeal_draft_commit(&files->drafts[index], &error)) {
        return misdeal_fault_set(&run->fault, MISDEAL_NO_LAW, "", "", "%s", buffer);
    }
    if (run->arguments->json) {
        front_json_print(json_pack("{s:o, s:o, s:I}", "file", front_json_text(files->paths[index]),
                                   "seed", front_json_seed(run->arguments->opening.seed), "moves",
                                   (json_int_t)files->recordings[index].move_count));
    }
    run->arguments->opening.seed++;
    return true;
}

/* Records the batch's games, and empties it. A game that fails after others is left to start the
 * next batch, so that no finding is owed to an earlier game. */
static misdeal_status record_batch(record_run *run) {
    batch *files = &run->batch;
    misdeal_status status = misdeal_record_many(&run->match, run->changes, files->recordings,
                                                files->count, &run->fault);
    size_t whole_count = 0;
    while (whole_count < files->count && files->recordings[whole_count].is_whole) {
        whole_count++;
    }
    if (whole_count > 0 && whole_count < files->count && misdeal_stop_signal() == 0) {
        status = MISDEAL_OK;
    }
    misdeal_drafts_settle(files->drafts, whole_count);
    bool kept = true;
    for (size_t index = 0; index < files->count; index++) {
        if (kept && index < whole_count) {
            kept = keep_file(run, index);
        } else {
            misdeal_draft_abandon(&files->drafts[index]);
        }
        free(files->paths[index]);
    }
    files->count = 0;
    return kept ? status : MISDEAL_ERROR;
}

static misdeal_status record_file(record_run *run, const char *path) {
    return add_file(run, misdeal_copy_string(path)) ? record_batch(run) : MISDEAL_ERROR;
}

/* Opens files for up to `games` games. One that cannot be opened is left to start the next batch.
 */
static bool fill_batch(record_run *run, const char *folder, uint64_t games) {
    const misdeal_opening *opening = &run->arguments->opening;
    const long spare = sysconf(_SC_OPEN_MAX) / 4; /* descriptors */
    const size_t size = spare > 0 && spare < BATCH_SIZE ? (size_t)spare : BATCH_SIZE;
    bool opened = true;
    while (opened && run->batch.count < games && run->batch.count < size) {
        opened =
            add_file(run, misdeal_format_string("%s/%s-%" PRIu64 ".trace", folder, opening->game,
                                                opening->seed + run->batch.count));
    }
    return run->batch.count > 0;
}

static misdeal_status record_folder(record_run *run, const char *folder, uint64_t games) {
    misdeal_text error = error_text(run);
    misdeal_status status = misdeal_folder_make(folder, &error) ? MISDEAL_OK : MISDEAL_ERROR;
    const misdeal_opening *opening = &run->arguments->opening;
    const uint64_t first_seed = opening->seed;
    for (uint64_t done = 0; done < games && status == MISDEAL_OK;
         done = opening->seed - first_seed) {
        cli_progress("%" PRIu64 " of %" PRIu64 " games", done, games);
        status = fill_batch(run, folder, games - done) ? record_batch(run) : MISDEAL_ERROR;
    }
    return status;
}

static misdeal_status run_record(const cli_command *command, cli_arguments *arguments) {
    record_run run = {.arguments = arguments};
    const char *bots = NULL;
    const char *output = NULL;
    uint64_t games = 0;
    const cli_flag flags[] = {
        {"output", "PATH", "the file to write; with --games, the folder", 'o', .text = &output},
        cli_bot_flag(&bots),
        cli_max_moves_flag(&run.match),
        {"changes", NULL, "after each move, write the fields that it changed as `saw` lines",
         .on = &run.changes},
        {"games", "N", "record N games from consecutive seeds, as GAME-SEED.trace",
         .number = &games, .minimum = 1},
        {0},
    };
    misdeal_status status = MISDEAL_OK;
    if (!cli_parse(command, flags, arguments, &status)) {
        return status;
    }
    const bool to_standard_output = output == NULL || strcmp(output, "-") == 0;
    if (to_standard_output && games > 0) {
        return cli_error("--games writes a folder of traces, so it needs -o FOLDER");
    }
    if (to_standard_output && arguments->json) {
        return cli_error("--json describes the files written, so it needs -o PATH");
    }
    if (!cli_match_open(&run.match, arguments, bots)) {
        return MISDEAL_ERROR;
    }
    if (to_standard_output) {
        status = misdeal_record(&run.match, run.changes, stdout, &run.fault);
    } else {
        status = games > 0 ? record_folder(&run, output, games) : record_file(&run, output);
    }
    return cli_match_close(&run.match, arguments, status, &run.fault);
}

const cli_command cli_record_command = {
    .name = "record",
    .operands = "GAME",
    .summary = "Play a seeded game between bots and write its trace",
    .description =
        "Plays a game between bots and writes its trace, with the hash of the state after\n"
        "every move, to standard output or a file. A seed always gives the same bytes.\n"
        "If the plugin crashes, hangs or has no move, the game goes to findings/.",
    .examples = "misdeal record GAME --seed 42 -o game.trace\n"
                "misdeal record GAME --seed 1 --games 100 -o games/",
    .operands_min = 1,
    .operands_max = 1,
    .shared_flags = CLI_DEALS | CLI_TIMEOUT | CLI_JSON,
    .run = run_record,
};
