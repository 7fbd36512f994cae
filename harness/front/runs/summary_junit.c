/* The summary of a fuzz run as JUnit cases: one for the search, and one for each finding. */
#include "base/files.h"
#include "front/common/unchecked.h"
#include "front/runs/summary.h"

#include <inttypes.h>
#include <stdlib.h>

/* Of a finding's file, this many bytes go into the report, which has to stay small. */
enum { QUOTE_MAX = 16384 };

static void write_list(FILE *stream, const char *heading, const json_t *names) {
    for (size_t index = 0; index < json_array_size(names); index++) {
        const char *name = json_string_value(json_array_get(names, index));
        fprintf(stream, "%s%s", index == 0 ? heading : ", ", name != NULL ? name : "");
    }
}

static char *describe_search(const json_t *summary) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = misdeal_memory_stream(&text, &length);
    fprintf(stream, "%" PRIu64 " games, %" PRIu64 " moves", front_count_at(summary, "games"),
            front_count_at(summary, "moves"));
    if (json_object_get(summary, "seed") != NULL) {
        fprintf(stream, ", seed %s", front_text_at(summary, "seed"));
    }
    write_list(stream, "\nUnreached: ", json_object_get(summary, "unreached"));
    char *unchecked = front_describe_unchecked_in(summary);
    fprintf(stream, "\n%s", unchecked);
    free(unchecked);
    fclose(stream);
    return text;
}

/* Often the report is all that a reader has, so it holds the shortest trace, comment and all. */
static char *quote_trace(const json_t *finding, const char *folder) {
    const char *key = json_object_get(finding, "small_file") != NULL ? "small_file" : "file";
    char *file = misdeal_format_string("%s/%s", folder, front_text_at(finding, key));
    size_t length = 0;
    char *trace = misdeal_file_read(file, MISDEAL_TRACE_FILE_MAX, &length, NULL);
    char *text = misdeal_format_string("%s\n\n%.*s%s", front_text_at(finding, "message"), QUOTE_MAX,
                                       trace != NULL ? trace : "",
                                       length > QUOTE_MAX ? "\n(the file goes on)" : "");
    free(trace);
    free(file);
    return text;
}

static void add_finding(front_junit *report, const char *class_name, const json_t *finding,
                        const char *folder) {
    const bool known = json_is_true(json_object_get(finding, "known"));
    const bool has_file = !known && json_object_get(finding, "file") != NULL;
    char *file =
        has_file ? misdeal_format_string("%s/%s", folder, front_text_at(finding, "file")) : NULL;
    char *text = has_file ? quote_trace(finding, folder) : NULL;
    char *message =
        misdeal_format_string("%s%s", known ? "known: " : "", front_text_at(finding, "message"));
    front_junit_add(
        report, &(front_junit_case){.class_name = class_name,
                                    .name = front_text_at(finding, "signature"),
                                    .file = file,
                                    .outcome = known ? FRONT_JUNIT_SKIPPED : FRONT_JUNIT_FAILURE,
                                    .message = message,
                                    .text = text});
    free(message);
    free(text);
    free(file);
}

void front_summary_junit(front_junit *report, const json_t *summary, const char *folder,
                         const char *error) {
    char *class_name = misdeal_format_string("%s.fuzz", front_text_at(summary, "game"));
    char *output = describe_search(summary);
    error = error != NULL ? error : json_string_value(json_object_get(summary, "error"));
    const bool interrupted = json_is_true(json_object_get(summary, "interrupted"));
    const front_junit_outcome unbroken = interrupted ? FRONT_JUNIT_SKIPPED : FRONT_JUNIT_PASSED;
    front_junit_add(report, &(front_junit_case){
                                .class_name = class_name,
                                .name = "search",
                                .seconds = json_number_value(json_object_get(summary, "seconds")),
                                .outcome = error != NULL ? FRONT_JUNIT_ERROR : unbroken,
                                .message = error != NULL ? error : "interrupted",
                                .output = output});
    const json_t *findings = json_object_get(summary, "findings");
    for (size_t index = 0; index < json_array_size(findings); index++) {
        add_finding(report, class_name, json_array_get(findings, index), folder);
    }
    free(output);
    free(class_name);
}
