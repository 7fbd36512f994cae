/* What the checks have in common: wording their outcomes, and calling the plugin in a child. */
#include "tools/check/checker.h"

misdeal_status check_say(check_checker *checker, misdeal_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(&checker->message, format, arguments);
    va_end(arguments);
    return status;
}

misdeal_status check_skip(check_checker *checker, const char *reason) {
    checker->skipped = true;
    return check_say(checker, MISDEAL_OK, "%s", reason);
}

bool check_applies(const check_checker *checker, misdeal_law law) {
    const misdeal_law_set left_out =
        checker->settings->search.skipped | misdeal_waived_laws(checker->plugin);
    return (left_out & misdeal_law_bit(law)) == 0;
}

size_t check_count_distinct(const uint64_t *numbers, size_t count) {
    size_t distinct = 0;
    for (size_t index = 0; index < count; index++) {
        size_t first = 0;
        while (numbers[first] != numbers[index]) {
            first++;
        }
        distinct += first == index;
    }
    return distinct;
}

bool check_wants_card(const check_checker *checker, misdeal_card_id card) {
    return misdeal_wishes_allow(&checker->settings->search.wishes, card);
}

bool check_card_lacks(const check_checker *checker, misdeal_card_id card, unsigned marks) {
    return check_wants_card(checker, card) && (checker->marks[card] & marks) == 0;
}

/* ---- Calling the plugin ---- */

typedef struct child_job {
    check_checker *checker;
    void (*work)(check_checker *checker, void *context);
    void *context;
    bool has_problem;
} child_job;

enum { PROBLEM, NOTE };

MISDEAL_PRINTF(2, 0) static void send_line(uint32_t kind, const char *format, va_list arguments) {
    misdeal_text line = MISDEAL_EMPTY_MESSAGE;
    misdeal_text_format_list(&line, format, arguments);
    misdeal_send_to_parent(kind, line.bytes, line.length);
}

void check_problem(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_line(PROBLEM, format, arguments);
    va_end(arguments);
}

void check_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_line(NOTE, format, arguments);
    va_end(arguments);
}

static void run_job(void *context) {
    const child_job *job = context;
    job->work(job->checker, job->context);
}

static void receive_problem(const misdeal_message *message, void *context) {
    child_job *job = context;
    job->has_problem |= message->kind == PROBLEM;
    fprintf(job->checker->detail, "%s\n", (const char *)message->bytes);
}

misdeal_status check_isolate(check_checker *checker, void (*work)(check_checker *, void *context),
                             void *context) {
    child_job job = {.checker = checker, .work = work, .context = context};
    const misdeal_child_settings child = {
        .timeout = checker->settings->search.timeout, .quiet = true, .skips_report = true};
    misdeal_fault fault;
    const misdeal_isolation end = misdeal_isolate(run_job, receive_problem, &job, &child, &fault);
    if (end != MISDEAL_ISOLATION_FINISHED) {
        checker->is_hopeless |= fault.law == MISDEAL_LAW_DETERMINISTIC;
        if (checker->activity != NULL && end == MISDEAL_ISOLATION_DIED && !checker->is_hopeless) {
            fprintf(checker->detail, "%s: ", checker->activity);
        }
        fprintf(checker->detail, "%s\n", fault.message);
        if (checker->is_hopeless) {
            fprintf(checker->detail, "%s\n", misdeal_determinism_cures);
        }
        return end == MISDEAL_ISOLATION_DIED ? MISDEAL_FAILED : MISDEAL_ERROR;
    }
    return job.has_problem ? MISDEAL_FAILED : MISDEAL_OK;
}
