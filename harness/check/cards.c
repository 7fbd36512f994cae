/* The checks `reached`, `promised` and `tested`, which every card must pass. */
#include "check/checker.h"

#include <inttypes.h>

enum { LIST_COLUMNS = 72 };

static bool is_wanted(const check_checker *checker, misdeal_card_id card) {
    const misdeal_wishes *wishes = &checker->settings->search.wishes;
    for (uint32_t index = 0; index < wishes->card_count; index++) {
        if (wishes->cards[index] == card) {
            return true;
        }
    }
    return wishes->card_count == 0;
}

bool check_card_lacks(const check_checker *checker, misdeal_card_id card, unsigned marks) {
    return is_wanted(checker, card) && (checker->marks[card] & marks) == 0;
}

/* Adds to the detail the cards that have none of `marks`, if there are any. */
static void list_lacking(const check_checker *checker, const char *heading, unsigned marks) {
    size_t column = 0;
    for (misdeal_card_id card = 1; card <= checker->plugin->card_count; card++) {
        if (!check_card_lacks(checker, card, marks)) {
            continue;
        }
        const char *name = misdeal_card_name(checker->plugin, card);
        const bool wraps = column > 0 && column + strlen(name) > LIST_COLUMNS;
        const char *lead = column == 0 ? heading : wraps ? ",\n" : ", ";
        fprintf(checker->detail, "%s%s", lead, name);
        column = (wraps ? 0 : column + strlen(lead)) + strlen(name);
    }
    fputs(column > 0 ? "\n" : "", checker->detail);
}

/* What a check wants of each card, and its words for how that went. */
typedef struct demand {
    unsigned marks; /* any one of them will do */
    const char *met, *unmet, *advice;
} demand;

static misdeal_status judge_cards(check_checker *checker, const demand *wanted) {
    uint32_t total = 0;
    for (misdeal_card_id card = 1; card <= checker->plugin->card_count; card++) {
        total += is_wanted(checker, card);
        if (check_card_lacks(checker, card, wanted->marks)) {
            checker->failing_cards[checker->failing_card_count++] = card;
        }
    }
    if (total == 0) {
        return check_skip(checker, "the game declares no cards");
    }
    if (checker->failing_card_count == 0) {
        return check_say(checker, MISDEAL_OK, "%" PRIu32 " card%s %s", total, check_plural(total),
                         wanted->met);
    }
    list_lacking(checker, "", wanted->marks);
    fprintf(checker->detail, "%s\n", wanted->advice);
    return check_say(checker, MISDEAL_FAILED, "%" PRIu32 " of %" PRIu32 " card%s %s",
                     checker->failing_card_count, total, check_plural(total), wanted->unmet);
}

misdeal_status check_reached(check_checker *checker) {
    static const demand reached = {
        CHECK_PLAYED_IN_FUZZING, "played in fuzzing", "never played in fuzzing",
        "Deal it when `setup->wanted_cards` has it, and report an event that `plays_card`."};
    return judge_cards(checker, &reached);
}

static void ask_for_promises(check_checker *checker, void *context) {
    (void)context;
    const misdeal_plugin *plugin = checker->plugin;
    if (plugin->game.has_promise == NULL || plugin->promise_count == 0) {
        return;
    }
    for (misdeal_card_id card = 1; card <= plugin->card_count; card++) {
        misdeal_beat("has_promise");
        if (plugin->game.has_promise(card)) {
            checker->marks[card] |= CHECK_PROMISED;
        }
    }
}

misdeal_status check_promised(check_checker *checker) {
    static const demand promised = {
        CHECK_PROMISED, "with a promise", "without a promise",
        "Write what the card must do as a promise, and have `has_promise` say so."};
    const misdeal_law_set unchecked =
        checker->settings->search.skipped | misdeal_waived_laws(checker->plugin);
    if ((unchecked & misdeal_law_bit(MISDEAL_LAW_PROMISE)) != 0) {
        return check_skip(checker, "the law `promise` is waived or skipped");
    }
    const misdeal_status status = check_isolate(checker, ask_for_promises, NULL);
    return status == MISDEAL_OK ? judge_cards(checker, &promised)
                                : check_say(checker, status, "`has_promise` did not return");
}

misdeal_status check_tested(check_checker *checker) {
    static const demand tested = {
        CHECK_PLAYED_IN_CASE | CHECK_NAMED_IN_CASE, "with a case", "without a case",
        "A case is a trace that plays or names the card, and has an `expect` or `reject`."};
    const misdeal_status status = judge_cards(checker, &tested);
    if (status == MISDEAL_OK) {
        list_lacking(checker, "Named in a case, but played in none: ", CHECK_PLAYED_IN_CASE);
    }
    return status;
}
