/* Running the checks in turn. */
#include "tools/check/checker.h"

#include <stdlib.h>

static const struct step {
    const char *name;
    misdeal_status (*run)(check_checker *checker);
} steps[] = {{"table", check_table},       {"imports", check_imports}, {"seeds", check_seeds},
             {"cases", check_cases},       {"fuzz", check_fuzz},       {"reached", check_reached},
             {"promised", check_promised}, {"tested", check_tested}};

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
