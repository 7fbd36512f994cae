/* `misdeal report`. */
#include "front/cli/commands.h"
#include "front/cli/verdicts.h"
#include "front/common/output.h"
#include "front/report/chronicle.h"
#include "front/report/page.h"
#include "front/runs/summary.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct report_run {
    const char *path;
    report_chronicle chronicle;
    bool met_error;
} report_run;

static void tell_everything(const char *file, const misdeal_verdict *verdict) {
    cli_note_verdict(verdict->status == MISDEAL_ERROR ? "" : "warning: ", file, verdict);
}

/* That a finding fails is no news. */
static void tell_errors(const char *file, const misdeal_verdict *verdict) {
    if (verdict->status == MISDEAL_ERROR) {
        cli_note_verdict("", file, verdict);
    }
}

static misdeal_status add_file(report_run *run, const char *file, const char *name) {
    cli_progress("%s", file);
    const misdeal_status status = report_chronicle_add(&run->chronicle, file, name);
    run->met_error |= status == MISDEAL_ERROR;
    return status;
}

/* The page is for passing on, so it names a trace without the folders that lead to PATH. */
static bool add_trace(const char *file, void *context) {
    report_run *run = context;
    const char *below = file + strlen(run->path);
    add_file(run, file, *below != '\0' ? below + strspn(below, "/") : basename(file));
    return misdeal_stop_signal() == 0;
}

static void add_finding(report_run *run, const json_t *finding, const char *key) {
    const char *name = json_string_value(json_object_get(finding, key));
    if (name == NULL || misdeal_stop_signal() != 0) {
        return;
    }
    /* A summary names files of its own folder, and no others. */
    char *file = misdeal_format_string("%s/%s", run->path, basename(name));
    if (add_file(run, file, name) == MISDEAL_OK) {
        cli_note("warning: %s passes on this build; --plugin names the one that was fuzzed", file);
    }
    free(file);
}

static bool add_fuzz_run(report_run *run, const char *summary_file, misdeal_text *error) {
    json_t *summary = front_summary_read(summary_file, error);
    if (summary == NULL) {
        return false;
    }
    run->chronicle.tell = tell_errors;
    const json_t *findings = json_object_get(summary, "findings");
    for (size_t index = 0; index < json_array_size(findings); index++) {
        add_finding(run, json_array_get(findings, index), "small_file");
        add_finding(run, json_array_get(findings, index), "file");
    }
    report_block_begin(run->chronicle.page, "run");
    report_write_record(run->chronicle.page, summary);
    report_block_end(run->chronicle.page);
    return true;
}

static bool add_traces(report_run *run, misdeal_text *error) {
    if (!misdeal_files_each(run->path, ".trace", add_trace, run, error)) {
        return false;
    }
    return json_array_size(run->chronicle.index) > 0 ||
           misdeal_refuse(error, "%s has no game to show, so no page was written", run->path);
}

static bool write_page(report_run *run, FILE *page, misdeal_text *error) {
    run->chronicle.page = page;
    run->chronicle.index = json_array();
    report_page_begin(page);
    char *summary_file = misdeal_format_string("%s/%s", run->path, FRONT_SUMMARY_NAME);
    const bool written = access(summary_file, F_OK) == 0 ? add_fuzz_run(run, summary_file, error)
                                                         : add_traces(run, error);
    free(summary_file);
    report_block_begin(page, "index");
    report_write_record(page, run->chronicle.index);
    report_block_end(page);
    report_page_end(page);
    return written && (misdeal_stop_signal() == 0 || misdeal_refuse(error, "stopped"));
}

static misdeal_status run_report(const cli_command *command, cli_arguments *arguments) {
    const char *output = NULL;
    const cli_flag flags[] = {
        {"output", "FILE", "the HTML file to write, or `-` for standard output", 'o',
         .text = &output},
        {0},
    };
    misdeal_status status = MISDEAL_OK;
    if (!cli_parse(command, flags, arguments, &status)) {
        return status;
    }
    if (output == NULL) {
        return cli_error("report needs -o FILE.html");
    }
    report_run run = {
        .path = arguments->operands[0],
        .chronicle = {.settings = cli_replay_settings(arguments), .tell = tell_everything}};
    misdeal_protect_input(run.path);
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    misdeal_draft draft;
    misdeal_catch_stop_signals();
    if (!misdeal_draft_open(&draft, strcmp(output, "-") == 0 ? "/dev/stdout" : output,
                            MISDEAL_OUTPUT_PAGE, &error)) {
        return cli_error("%s", buffer);
    }
    if (!write_page(&run, draft.stream, &error)) {
        misdeal_draft_abandon(&draft);
        return cli_error("%s", buffer);
    }
    if (!misdeal_draft_commit(&draft, &error)) {
        return cli_error("%s", buffer);
    }
    return run.met_error ? MISDEAL_ERROR : MISDEAL_OK;
}

const cli_command cli_report_command = {
    .name = "report",
    .operands = "PATH",
    .summary = "Write one HTML page for a trace or a fuzz run",
    .description =
        "Writes one HTML file that needs no network. For a trace, it steps through the\n"
        "game; for a folder of traces, through each. For the --out folder of a fuzz run,\n"
        "it shows the findings and the coverage. A failure is shown on the page, and the\n"
        "status is 0 unless some input could not be used.",
    .examples = "misdeal report game.trace -o game.html\n"
                "misdeal report findings/ -o run.html",
    .operands_min = 1,
    .operands_max = 1,
    .shared_flags = CLI_READS | CLI_SKIP | CLI_TIMEOUT,
    .run = run_report,
};
