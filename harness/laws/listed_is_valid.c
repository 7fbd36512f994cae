/* The law `listed-is-valid`: `validate` accepts what `list` gives, and pages of the list agree. */
#include "laws/checks.h"

#include <inttypes.h>

enum {
    BRIEF_MOVES = 32,
    PLAYED_SEARCH_MAX = 1 << 16 /* the longest list in which a played move is looked for */
};

static bool is_valid(misdeal_referee *referee, misdeal_seat seat, const void *move) {
    misdeal_text reason = MISDEAL_TEXT(referee->reason);
    return misdeal_call_validate(referee->plugin, referee->runner->state, seat, move, &reason);
}

/* Checks the page of `capacity` moves that starts at `first`, against the first page. */
static bool check_page_at(misdeal_referee *referee, uint64_t first, uint32_t capacity) {
    const misdeal_plugin *plugin = referee->plugin;
    const laws_listing *whole = &referee->listing;
    laws_listing *page = &referee->other_listing;
    /* A slot that `list` leaves alone must not pass for what an earlier page put there. */
    memset(page->moves, 0, (size_t)capacity * plugin->game.move_size);
    laws_listing_read(page, referee->runner->state, first, capacity);
    if (page->overrun) {
        return laws_check_page(referee, page);
    }
    const misdeal_law law = MISDEAL_LAW_LISTED_IS_VALID;
    if (page->total != whole->total) {
        return laws_report(referee, law, "page-count",
                           laws_asker_or_verb(plugin, referee->runner->state, NULL).text,
                           "list counts %" PRIu64 " moves, but %" PRIu64 " when asked for %" PRIu32
                           " from index %" PRIu64,
                           whole->total, page->total, capacity, first);
    }
    for (uint32_t slot = 0; slot < page->count && first + slot < LISTING_PAGE; slot++) {
        const void *wanted = laws_listing_move(whole, (uint32_t)first + slot);
        if (memcmp(laws_listing_move(page, slot), wanted, plugin->game.move_size) != 0) {
            return laws_report(referee, law, "page-moves",
                               laws_asker_or_verb(plugin, referee->runner->state, NULL).text,
                               "the move at index %" PRIu64 " is '%s', but has other bytes on the "
                               "page from index %" PRIu64,
                               first + slot, laws_quote(plugin, wanted).text, first);
        }
    }
    return true;
}

static bool check_pages(misdeal_referee *referee) {
    const uint64_t total = referee->listing.total;
    const uint64_t on_page = total < LISTING_PAGE ? total : LISTING_PAGE;
    const struct {
        uint64_t first;
        uint32_t capacity;
    } pages[] = {{0, 0}, {on_page / 2, 1}, {on_page > 0 ? on_page - 1 : 0, 2}, {total, 1}};
    const size_t page_count = sizeof pages / sizeof pages[0];
    const size_t chosen = laws_stream(referee, "page").key % page_count;
    for (size_t index = 0; index < page_count; index++) {
        if ((referee->thorough || index == chosen) &&
            !check_page_at(referee, pages[index].first, pages[index].capacity)) {
            return false;
        }
    }
    return true;
}

/* An engine must be brought back after each move that it accepts, so a fuzzer does better to make
 * the moves in games of their own. A replay tries a few, from a place that varies. */
static bool check_engine_list(misdeal_referee *referee) {
    const uint64_t work_before = laws_work(referee);
    const uint32_t count = referee->settings.sampling ? 0 : referee->listing.count;
    const uint64_t first = laws_stream(referee, "slots").key;
    bool held = true;
    for (uint32_t tried = 0; held && tried < count && laws_can_afford(referee, work_before);
         tried++) {
        const void *move =
            laws_listing_move(&referee->listing, (uint32_t)((first + tried) % count));
        laws_consider(referee, referee->to_move, move);
        /* What a legal move does once it is made is the business of the game that makes it. */
        misdeal_text reason = MISDEAL_TEXT(referee->reason);
        held = referee->plugin->engine->attempt(referee->runner->state, referee->to_move, move,
                                                &reason, referee->fault) ||
               referee->fault->law == MISDEAL_LAW_CRASH || laws_report_refused(referee, move);
        laws_consider(referee, 0, NULL);
    }
    return held;
}

bool laws_check_listed(misdeal_referee *referee) {
    if (!laws_check_page(referee, &referee->listing) || !check_pages(referee) ||
        !laws_check_unchanged(referee, "list")) {
        return false;
    }
    if (referee->over || referee->to_move == 0 || misdeal_has_candidates(referee->plugin) ||
        referee->to_move > referee->plugin->game.seats_max) {
        return true;
    }
    if (referee->plugin->engine != NULL) {
        return check_engine_list(referee) && laws_check_untouched(referee);
    }
    const laws_slots slots = laws_slots_to_check(referee, BRIEF_MOVES);
    for (uint32_t slot = slots.first; slot < slots.end; slot++) {
        const void *move = laws_listing_move(&referee->listing, slot);
        const bool valid = is_valid(referee, referee->to_move, move);
        misdeal_move_class class;
        if (!laws_check_unchanged(referee, "validate") ||
            !(valid ? laws_check_class(referee, move, &class)
                    : laws_report_refused(referee, move))) {
            return false;
        }
    }
    return laws_check_unchanged(referee, "classify");
}

/* ---- The move that is made ---- */

bool laws_is_legal_and_pure(misdeal_referee *referee, misdeal_seat seat, const void *move) {
    if (referee->over || seat != referee->to_move || !laws_listing_has(&referee->listing, move)) {
        return false;
    }
    laws_consider(referee, seat, move);
    const bool valid =
        misdeal_call_validate(referee->plugin, referee->runner->state, seat, move, NULL);
    laws_consider(referee, 0, NULL);
    return valid && laws_is_unchanged(referee);
}

bool laws_check_played(misdeal_referee *referee, misdeal_seat seat, const void *move) {
    laws_consider(referee, seat, move);
    const bool valid =
        !laws_apply(referee, MISDEAL_LAW_LISTED_IS_VALID) || is_valid(referee, seat, move);
    const bool held = laws_check_unchanged(referee, "validate") &&
                      (!valid || laws_check_accepted(referee, seat, move,
                                                     referee->thorough ? PLAYED_SEARCH_MAX : 0));
    if (held && !valid) {
        /* Even if this is tolerated, `reduce` must not get a move that is refused. */
        laws_report_refused(referee, move);
    }
    laws_consider(referee, 0, NULL);
    return held && valid;
}
