/* `misdeal record`. */
#include "base/files.h"
#include "front/cli/commands.h"
#include "front/cli/match.h"
#include "front/output/json.h"
#include "front/output/terminal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* A folder is written in batches, whose files share the wait for the disk. Each game still has a
 * child of its own, or a plugin's statics would make a trace depend on the games before it. */
enum { BATCH_SIZE = 256 };

/* A whole recording that is not yet in its place. */
typedef struct recording {
    char *path;
    misdeal_output output_file;
    uint64_t seed, move_count;
} recording;

typedef struct record_run {
    cli_arguments *arguments;
    misdeal_match match;
    bool changes;
    misdeal_fault fault;
    recording batch[BATCH_SIZE];
    size_t batch_count;
} record_run;

/* Starts the fault afresh as an error, and returns where to write its message. */
static misdeal_text error_text(record_run *run) {
    misdeal_fault_set(&run->fault, MISDEAL_NO_LAW, "", "", "%s", "");
    return MISDEAL_TEXT(run->fault.message);
}

/* Records the opening's game and adds it to the batch, which must have room. */
static misdeal_status add_recording(record_run *run, const char *path, misdeal_output_kind kind) {
    misdeal_output output_file;
    misdeal_text error = error_text(run);
    if (!misdeal_output_open(&output_file, path, kind, &error)) {
        return MISDEAL_ERROR;
    }
    const misdeal_status status =
        misdeal_record(&run->match, run->changes, output_file.stream, &run->fault);
    if (status != MISDEAL_OK) {
        misdeal_output_abandon(&output_file);
        return status;
    }
    const bool flushed = misdeal_output_flush(&output_file);
    run->batch[run->batch_count++] =
        (recording){misdeal_copy_string(path), output_file, run->arguments->opening.seed,
                    run->match.history->move_count};
    return flushed ? MISDEAL_OK : MISDEAL_ERROR;
}

static bool keep_recording(record_run *run, recording *file) {
    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    if (!misdeal_output_commit(&file->output_file, &error)) {
        return misdeal_fault_set(&run->fault, MISDEAL_NO_LAW, "", "", "%s", error.bytes);
    }
    if (run->arguments->json) {
        json_t *result =
            json_pack("{s:o, s:o, s:I}", "file", front_json_text(file->path), "seed",
                      front_json_seed(file->seed), "moves", (json_int_t)file->move_count);
        front_json_print(cli_match_with_unchecked(&run->match, result));
    }
    return true;
}

/* Puts the batch's files in place, up to the first that cannot be written, and empties it. */
static bool keep_batch(record_run *run) {
    bool kept = true;
    for (size_t index = 0; index < run->batch_count; index++) {
        recording *file = &run->batch[index];
        kept = kept && keep_recording(run, file);
        misdeal_output_abandon(&file->output_file);
        free(file->path);
    }
    run->batch_count = 0;
    return kept;
}

static misdeal_status record_file(record_run *run, const char *path) {
    const misdeal_status status = add_recording(run, path, MISDEAL_OUTPUT_TRACE);
    return keep_batch(run) ? status : MISDEAL_ERROR;
}

/* Each file of a batch holds a descriptor. */
static size_t batch_size(void) {
    const long spare = sysconf(_SC_OPEN_MAX) / 4;
    return spare > 0 && spare < BATCH_SIZE ? (size_t)spare : BATCH_SIZE;
}

static misdeal_status record_folder(record_run *run, const char *folder, uint64_t games) {
    misdeal_text error = error_text(run);
    misdeal_status status = misdeal_folder_make(folder, &error) ? MISDEAL_OK : MISDEAL_ERROR;
    misdeal_opening *opening = &run->arguments->opening;
    const size_t full_batch = batch_size();
    for (uint64_t game = 0; game < games && status == MISDEAL_OK; game++, opening->seed++) {
        cli_progress("%" PRIu64 " of %" PRIu64 " games", game, games);
        char *path =
            misdeal_format_string("%s/%s-%" PRIu64 ".trace", folder, opening->game, opening->seed);
        status = add_recording(run, path, MISDEAL_OUTPUT_RECORDING);
        free(path);
        if (run->batch_count == full_batch && !keep_batch(run)) {
            return MISDEAL_ERROR;
        }
    }
    return keep_batch(run) ? status : MISDEAL_ERROR;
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
    if (status == MISDEAL_OK && !arguments->json) {
        cli_note("Recorded with no laws checked; `misdeal replay` checks them.");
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
        "No law is checked, but a game that crashes, hangs or has no move goes to findings/.",
    .examples = "misdeal record GAME --seed 42 -o game.trace\n"
                "misdeal record GAME --seed 1 --games 100 -o games/",
    .operands_min = 1,
    .operands_max = 1,
    .shared_flags = CLI_DEALS | CLI_SKIP | CLI_TIMEOUT | CLI_JSON,
    .run = run_record,
};
