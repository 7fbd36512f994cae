/* `misdeal merge`. */
#include "front/runs/merge.h"
#include "front/cli/commands.h"
#include "front/cli/summaries.h"
#include "front/cli/verdicts.h"
#include "front/output/terminal.h"

typedef struct merge_run {
    bool json;
    bool shows_coverage;
    front_junit *report; /* may be null */
    misdeal_status status;
} merge_run;

static void show_finding(const misdeal_finding *finding, void *context) {
    const merge_run *run = context;
    if (run->json) {
        front_json_print(front_finding_json(finding));
    } else {
        cli_print_finding(finding);
    }
}

static void show_summary(const json_t *summary, const char *folder, void *context) {
    const merge_run *run = context;
    front_summary_junit(run->report, summary, folder, NULL);
    if (run->json) {
        front_json_print(front_summary_brief(summary, run->shows_coverage));
    } else {
        cli_print_summary(summary, run->shows_coverage);
    }
}

static void show_corpus(const char *folder, size_t trace_count, void *context) {
    (void)context;
    cli_note("%s: a corpus of %zu trace%s", folder, trace_count, misdeal_plural(trace_count));
}

/* Whoever reads only the JUnit report must not take a merge that lacks something for clean. */
static void show_problem(bool is_error, const char *message, void *context) {
    merge_run *run = context;
    if (!is_error) {
        cli_note("warning: %s", message);
        return;
    }
    run->status = cli_error("%s", message);
    front_junit_add(run->report, &(front_junit_case){.class_name = "misdeal.merge",
                                                     .name = "merge",
                                                     .outcome = FRONT_JUNIT_ERROR,
                                                     .message = message});
}

/* A folder that is missing or damaged does not keep the others from being merged. */
static void take_in(merge_run *run, front_merge *merge, const cli_arguments *arguments) {
    size_t total = 0;
    for (size_t index = 0; index < arguments->operand_count; index++) {
        const char *folder = arguments->operands[index];
        const size_t file_count = front_merge_add(merge, folder);
        if (file_count == 0 && arguments->operand_count > 1) {
            cli_note("warning: %s adds nothing", folder);
        }
        total += file_count;
    }
    if (total == 0 && run->status == MISDEAL_OK) {
        show_problem(true, "there is no finding, corpus or " FRONT_SUMMARY_NAME " to merge", run);
    }
}

static misdeal_status run_merge(const cli_command *command, cli_arguments *arguments) {
    merge_run run = {0};
    const char *output = NULL;
    const char *junit = NULL;
    const cli_flag flags[] = {
        {"output", "DIR", "the folder to write; it may be one of the inputs", 'o', .text = &output},
        cli_coverage_flag(&run.shows_coverage),
        cli_junit_flag(&junit),
        {0},
    };
    misdeal_status status = MISDEAL_OK;
    if (!cli_parse(command, flags, arguments, &status)) {
        return status;
    }
    if (output == NULL) {
        return cli_error("merge needs -o DIR.\nSee `misdeal merge --help`.");
    }
    run.json = arguments->json;
    run.report = junit != NULL ? front_junit_new("merge") : NULL;
    const front_merge_listener listener = {show_finding, show_summary, show_corpus, show_problem,
                                           &run};
    front_merge *merge = front_merge_new(output, &listener);
    take_in(&run, merge, arguments);

    misdeal_text error = MISDEAL_EMPTY_MESSAGE;
    if (!front_merge_write(merge, &error)) {
        show_problem(true, error.bytes, &run);
    }
    front_merge_free(merge);
    return cli_worse(run.status, cli_junit_finish(run.report, junit));
}

const cli_command cli_merge_command = {
    .name = "merge",
    .operands = "DIR...",
    .summary = "Join the findings, corpora and coverage of several fuzz runs",
    .description =
        "Joins all that fuzz runs left below the folders: the shortest finding of each\n"
        "signature, one summary.json with the totals and the coverage, and the corpora in\n"
        "the subfolder `corpus`. It checks nothing, so findings do not make it fail.",
    .examples = "misdeal merge shard-1 shard-2 -o merged\n"
                "misdeal merge night/ -o merged --junit fuzz.xml",
    .operands_min = 1,
    .operands_max = SIZE_MAX,
    .shared_flags = CLI_JSON,
    .run = run_merge,
};
