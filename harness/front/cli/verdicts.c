/* Telling the user about verdicts and findings. */
#include "front/cli/verdicts.h"
#include "front/cli/output.h"
#include "front/cli/summaries.h"

#include <inttypes.h>
#include <stdlib.h>

static void add_indented(misdeal_text *text, const char *lines) {
    while (*lines != '\0') {
        const size_t length = strcspn(lines, "\n");
        misdeal_text_format(text, "\n  %.*s", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

static void describe_place(const char *file, const misdeal_verdict *verdict, misdeal_text *text) {
    misdeal_text_add(text, file);
    if (verdict->line > 0) {
        misdeal_text_format(text, ":%" PRIu64, verdict->line);
    }
    misdeal_text_add(text, ": ");
    if (verdict->status == MISDEAL_ERROR || verdict->fault.law == MISDEAL_LAW_CUT_SHORT) {
        return;
    }
    if (verdict->move_number > 0) {
        misdeal_text_format(text, "move %" PRIu64 "%s", verdict->move_number,
                            verdict->move[0] != '\0' ? ", " : ": ");
    }
    if (verdict->move[0] != '\0') {
        misdeal_text_format(text, "%s: ", verdict->move);
    }
}

void cli_describe_verdict(const char *file, const misdeal_verdict *verdict, misdeal_text *text) {
    const misdeal_fault *fault = &verdict->fault;
    describe_place(file, verdict, text);
    /* A trace's own checks speak for themselves; a law is named, to be looked up or skipped. */
    if (fault->law != MISDEAL_NO_LAW && fault->law <= MISDEAL_LAW_HANG) {
        misdeal_fault_signature(fault, text);
        misdeal_text_add(text, ": ");
    }
    misdeal_text_add(text, fault->message);
    add_indented(text, fault->detail);
    if (verdict->status == MISDEAL_FAILED && verdict->trace_rules != 0 &&
        (verdict->trace_rules != verdict->plugin_rules || fault->law == MISDEAL_LAW_HASH)) {
        misdeal_text_format(text, "\n  (the trace has rules %u; the plugin is at revision %u)",
                            (unsigned)verdict->trace_rules, (unsigned)verdict->plugin_rules);
    }
}

void cli_print_verdict(const char *file, const misdeal_verdict *verdict) {
    if (verdict->status == MISDEAL_OK) {
        return;
    }
    char buffer[CLI_VERDICT_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    cli_describe_verdict(file, verdict, &text);
    if (verdict->status == MISDEAL_ERROR) {
        cli_note("%s", buffer);
        return;
    }
    const size_t headline_length = strcspn(buffer, "\n");
    cli_print_styled(CLI_STRONG, "%.*s", (int)headline_length, buffer);
    cli_print("%s\n", buffer + headline_length);
}

void cli_note_verdict(const char *prefix, const char *file, const misdeal_verdict *verdict) {
    char buffer[CLI_VERDICT_TEXT_MAX];
    misdeal_text text = MISDEAL_TEXT(buffer);
    cli_describe_verdict(file, verdict, &text);
    cli_note("%s%s", prefix, buffer);
}

static void add_failure(json_t *object, const misdeal_verdict *verdict) {
    const misdeal_fault *fault = &verdict->fault;
    char buffer[MISDEAL_SIGNATURE_MAX];
    misdeal_text signature = MISDEAL_TEXT(buffer);
    misdeal_fault_signature(fault, &signature);
    json_object_set_new(object, "law", json_string(misdeal_law_name(fault->law)));
    json_object_set_new(object, "signature", front_json_text(buffer));
    if (verdict->move_number > 0) {
        json_object_set_new(object, "move", json_integer((json_int_t)verdict->move_number));
    }
    if (verdict->trace_rules != 0) {
        json_object_set_new(object, "rules", json_integer(verdict->trace_rules));
    }
    json_object_set_new(object, "plugin_rules", json_integer(verdict->plugin_rules));
}

const char *cli_status_name(misdeal_status status) {
    static const char *const names[] = {"ok", "failed", "error"};
    return names[status];
}

json_t *cli_verdict_json(const char *file, const misdeal_verdict *verdict) {
    json_t *object =
        json_pack("{s:o, s:s, s:I}", "file", front_json_text(file), "status",
                  cli_status_name(verdict->status), "moves", (json_int_t)verdict->move_count);
    if (verdict->status != MISDEAL_OK) {
        const misdeal_fault *fault = &verdict->fault;
        char *message = misdeal_format_string("%s%s%s", fault->message,
                                              fault->detail[0] != '\0' ? "\n" : "", fault->detail);
        json_object_set_new(object, "line", json_integer((json_int_t)verdict->line));
        json_object_set_new(object, "message", front_json_text(message));
        free(message);
    }
    if (verdict->status == MISDEAL_FAILED) {
        add_failure(object, verdict);
    }
    if (verdict->unchecked != 0) {
        json_object_set_new(object, "unchecked", front_json_laws(verdict->unchecked));
    }
    return object;
}

misdeal_status cli_keep_finding(const cli_arguments *arguments, const misdeal_journal *journal,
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
    char *trace = misdeal_journal_trace(journal, fault);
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
