/* Telling the user about verdicts and findings. */
#include "front/cli/verdicts.h"
#include "front/cli/summaries.h"
#include "front/common/output.h"

#include <stdlib.h>

void cli_print_verdict(const char *file, const misdeal_verdict *verdict) {
    if (verdict->status == MISDEAL_OK) {
        return;
    }
    char buffer[FRONT_VERDICT_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    front_describe_verdict(file, verdict, &text);
    if (verdict->status == MISDEAL_ERROR) {
        cli_note("%s", buffer);
        return;
    }
    const size_t headline_length = strcspn(buffer, "\n");
    cli_print_styled(CLI_STRONG, "%.*s", (int)headline_length, buffer);
    cli_print("%s\n", buffer + headline_length);
}

void cli_note_verdict(const char *prefix, const char *file, const misdeal_verdict *verdict) {
    char buffer[FRONT_VERDICT_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    front_describe_verdict(file, verdict, &text);
    cli_note("%s%s", prefix, buffer);
}

misdeal_status cli_keep_finding(const cli_arguments *arguments, const misdeal_history *history,
                                const misdeal_fault *fault) {
    const misdeal_findings_settings settings = {.plugin = arguments->plugin,
                                                .plugin_argument = arguments->plugin_argument,
                                                .folder = MISDEAL_FINDINGS_FOLDER_DEFAULT,
                                                .skipped = arguments->skipped,
                                                .timeout = arguments->timeout,
                                                .shrink = true};
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    misdeal_findings *findings = misdeal_findings_new(&settings);
    char *trace = misdeal_history_text(history, arguments->plugin, fault);
    const bool written = misdeal_findings_add(findings, trace, fault, &error);
    for (size_t index = 0; index < misdeal_findings_count(findings); index++) {
        cli_note_finding(misdeal_findings_at(findings, index));
    }
    if (misdeal_findings_count(findings) == 0) {
        cli_error("%s: %s", misdeal_law_name(fault->law), fault->message);
        cli_note("The game that led there:\n%s", trace);
    }
    free(trace);
    misdeal_findings_free(findings);
    return written ? MISDEAL_FAILED : cli_error("%s", buffer);
}
