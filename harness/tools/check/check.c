/* Running the checks in turn. */
#include "tools/check/checker.h"

#include <stdlib.h>

static const struct step {
    const char *name;
    misdeal_status (*run)(check_checker *checker);
} steps[] = {{"table", check_table},       {"imports", check_imports}, {"seeds", check_seeds},
             {"cases", check_cases},       {"fuzz", check_fuzz},       {"reached", check_reached},
             {"promised", check_promised}, {"tested", check_tested}};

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

/* ---- Calling the plugin ---- */

typedef struct errand {
    check_checker *checker;
    void (*work)(check_checker *checker, void *context);
    void *context;
    bool has_complained;
} errand;

void check_complain(const char *format, ...) {
    char bytes[MISDEAL_MESSAGE_MAX];
    misdeal_text line = MISDEAL_TEXT(bytes);
    va_list arguments;
    va_start(arguments, format);
    misdeal_text_format_list(&line, format, arguments);
    va_end(arguments);
    misdeal_send_to_parent(0, line.bytes, line.length);
}

static void run_errand(void *context) {
    const errand *task = context;
    task->work(task->checker, task->context);
}

static void hear_complaint(const misdeal_message *message, void *context) {
    errand *task = context;
    task->has_complained = true;
    fprintf(task->checker->detail, "%s\n", (const char *)message->bytes);
}

misdeal_status check_isolate(check_checker *checker, void (*work)(check_checker *, void *context),
                             void *context) {
    errand task = {.checker = checker, .work = work, .context = context};
    const misdeal_child_settings child = {
        .timeout = checker->settings->search.timeout, .quiet = true, .hasty = true};
    misdeal_fault fault;
    const misdeal_isolation end =
        misdeal_isolate(run_errand, hear_complaint, &task, &child, &fault);
    if (end != MISDEAL_ISOLATION_FINISHED) {
        fprintf(checker->detail, "%s\n", fault.message);
        return end == MISDEAL_ISOLATION_DIED ? MISDEAL_FAILED : MISDEAL_ERROR;
    }
    return task.has_complained ? MISDEAL_FAILED : MISDEAL_OK;
}

/* ---- The series ---- */

static misdeal_status run_step(check_checker *checker, const struct step *step) {
    char message[MISDEAL_MESSAGE_MAX];
    char *detail = NULL;
    size_t detail_length = 0;
    checker->message = MISDEAL_TEXT(message);
    checker->detail = misdeal_memory_stream(&detail, &detail_length);
    checker->skipped = false;
    checker->failing_card_count = 0;

    const double start = misdeal_wall_seconds();
    misdeal_status status = step->run(checker);
    fclose(checker->detail);
    const bool was_cut_short = misdeal_stop_signal() != 0;
    status = was_cut_short ? MISDEAL_ERROR : status;
    const misdeal_check_outcome outcome = {.name = step->name,
                                           .status = status,
                                           .skipped = checker->skipped && !was_cut_short,
                                           .message = was_cut_short ? "interrupted" : message,
                                           .detail = was_cut_short ? "" : detail,
                                           .cards = checker->failing_cards,
                                           .card_count = checker->failing_card_count,
                                           .seconds = misdeal_wall_seconds() - start};
    checker->settings->conclude(&outcome, checker->settings->context);
    checker->message = (misdeal_text){0};
    free(detail);
    return status;
}

misdeal_status misdeal_check(const misdeal_check_settings *settings) {
    const misdeal_plugin *plugin = settings->search.plugin;
    const size_t card_slots = (size_t)plugin->card_count + 1;
    check_checker checker = {.settings = settings,
                             .plugin = plugin,
                             .marks = misdeal_share(card_slots),
                             .failing_cards =
                                 misdeal_allocate(card_slots, sizeof(misdeal_card_id))};
    misdeal_status worst = MISDEAL_OK;
    size_t index = 0;
    do {
        const misdeal_status status = run_step(&checker, &steps[index++]);
        worst = status > worst ? status : worst;
    } while (index < sizeof steps / sizeof *steps && misdeal_stop_signal() == 0);
    misdeal_unshare(checker.marks, card_slots);
    free(checker.failing_cards);
    return misdeal_stop_signal() != 0 ? MISDEAL_ERROR : worst;
}
