/* Each line of the input is the summary.json of a run. One that is refused needs a reason. The rest
 * are joined, which must lose no games, and give a summary that can be printed and read again. */
#include "common.h"

#include "front/cli/summaries.h"
#include "front/runs/summary.h"

#include <stdlib.h>

static void check_readable(const json_t *summary) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    char *text = json_dumps(summary, JSON_COMPACT);
    json_t *again = front_summary_parse(text, strlen(text), "merged", &error);
    require(again != NULL, "a merge is no summary: %s\n%s", buffer, text);
    json_decref(again);
    free(text);
}

static void print(const json_t *summary) {
    cli_print_summary(summary, true);
    front_json_print(front_summary_brief(summary, true));
    front_junit *report = front_junit_new("merge");
    front_summary_junit(report, summary, "/dev/null", NULL);
    front_junit_free(report);
}

static void join_line(json_t *whole, const uint8_t *bytes, size_t length) {
    char buffer[MISDEAL_MESSAGE_MAX];
    misdeal_text error = MISDEAL_TEXT(buffer);
    /* A copy of the exact size, so that reading past the line is noticed. */
    char *line = memcpy(misdeal_allocate(length, 1), bytes, length);
    json_t *part = front_summary_parse(line, length, "run", &error);
    free(line);
    require(part != NULL || error.length > 0, "a summary is refused without a reason");
    if (part != NULL) {
        const uint64_t games_before = front_count_at(whole, "games");
        front_summary_join(whole, part);
        const uint64_t games = front_count_at(whole, "games");
        require(games >= games_before && games >= front_count_at(part, "games"),
                "a merge has fewer games than one of its runs");
        json_decref(part);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    require(freopen("/dev/null", "w", stdout) != NULL, "cannot silence the output");
    json_t *whole = front_summary_empty("game");
    for (size_t start = 0, length = 0; start < size; start += length + 1) {
        const uint8_t *end = memchr(bytes + start, '\n', size - start);
        length = end != NULL ? (size_t)(end - bytes) - start : size - start;
        join_line(whole, bytes + start, length);
    }
    check_readable(whole);
    print(whole);
    json_decref(whole);
    return 0;
}
