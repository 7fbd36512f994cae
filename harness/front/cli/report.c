/* `misdeal report`. */
#include "base/files.h"
#include "front/cli/commands.h"
#include "front/cli/report_contents.h"
#include "front/cli/verdicts.h"
#include "front/common/output.h"

static void note_file(const char *file) {
    cli_progress("%s", file);
}

static void note_failure(const char *file, const misdeal_verdict *verdict) {
    cli_note_verdict(verdict->status == MISDEAL_ERROR ? "" : "warning: ", file, verdict);
}

static void note_absent_fault(const char *file, misdeal_status status) {
    cli_note("warning: %s %s on this build; --plugin names the one that was fuzzed", file,
             status == MISDEAL_OK ? "passes" : "fails in another way");
}

static misdeal_status run_report(const cli_command *command, cli_arguments *arguments) {
    const char *output = NULL;
    const char *viewer = NULL;
    const cli_flag flags[] = {
        {"output", "FILE", "the HTML file to write, or `-` for standard output", 'o',
         .text = &output},
        {"as", "pN", "put on the page only what this seat sees", .text = &viewer},
        {0},
    };
    misdeal_status status = MISDEAL_OK;
    if (!cli_parse(command, flags, arguments, &status)) {
        return status;
    }
    if (output == NULL) {
        return cli_error("report needs -o FILE.html");
    }
    report_writer writer = {.settings = cli_replay_settings(arguments),
                            .on_file = note_file,
                            .on_failure = note_failure,
                            .on_absent_fault = note_absent_fault};
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    if (!cli_read_viewer(viewer, &writer.seat, &error)) {
        return cli_error("%s", buffer);
    }
    const char *path = arguments->operands[0];
    misdeal_protect_input(path);
    misdeal_output output_file;
    misdeal_catch_stop_signals();
    if (!misdeal_output_open(&output_file, strcmp(output, "-") == 0 ? "/dev/stdout" : output,
                             MISDEAL_OUTPUT_PAGE, &error)) {
        return cli_error("%s", buffer);
    }
    writer.page = output_file.stream;
    if (!cli_write_report(&writer, path, &error)) {
        misdeal_output_abandon(&output_file);
        return cli_error("%s", buffer);
    }
    if (!misdeal_output_commit(&output_file, &error)) {
        return cli_error("%s", buffer);
    }
    return writer.met_error ? MISDEAL_ERROR : MISDEAL_OK;
}

const cli_command cli_report_command = {
    .name = "report",
    .operands = "PATH",
    .summary = "Write one HTML page for a trace or a fuzz run",
    .description =
        "Writes one HTML file that needs no network. For a trace, it steps through the\n"
        "game; for a folder of traces, through each. For the --out folder of fuzz or\n"
        "merge, it shows the findings and the coverage. A failure is shown on the page,\n"
        "and the status is 0 unless some input could not be used. Without --as, the file\n"
        "holds every hidden card.",
    .examples = "misdeal report game.trace -o game.html\n"
                "misdeal report game.trace --as p2 -o for-p2.html\n"
                "misdeal report findings/ -o run.html",
    .operands_min = 1,
    .operands_max = 1,
    .shared_flags = CLI_READS | CLI_SKIP | CLI_TIMEOUT,
    .run = run_report,
};
