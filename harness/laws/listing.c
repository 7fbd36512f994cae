/* Asking a plugin for its moves, without trusting its answers to fit. Of a game that gives
 * candidates, a listing holds those. */
#include "laws/checks.h"

#include <inttypes.h>

enum { RUN_LENGTH = 16, RUN_COUNT = (LISTING_MAX - LISTING_PAGE) / RUN_LENGTH };

static const unsigned char red_zone[8] = {0xf3, 0x9c, 0xe1, 0xb7, 0xd5, 0x8a, 0xc9, 0xae};

laws_listing laws_listing_new(const misdeal_plugin *plugin) {
    /* As much room again keeps a modest overrun away from the heap's own records. */
    return (laws_listing){.plugin = plugin,
                          .moves =
                              misdeal_allocate((size_t)2 * LISTING_MAX, plugin->game.move_size)};
}

/* Lists a page behind the moves that are here, and returns the length of the whole list. */
static uint64_t append_page(laws_listing *listing, const void *state, uint64_t first,
                            uint32_t capacity) {
    const size_t move_size = listing->plugin->game.move_size;
    unsigned char *page = listing->moves + listing->count * move_size;
    unsigned char *page_end = page + capacity * move_size;
    memcpy(page_end, red_zone, sizeof red_zone);
    const uint64_t total = misdeal_call_candidates(listing->plugin, state, first, page, capacity);
    listing->overrun |= memcmp(page_end, red_zone, sizeof red_zone) != 0;
    if (total > first) {
        listing->count += total - first < capacity ? (uint32_t)(total - first) : capacity;
    }
    return total;
}

void laws_listing_read(laws_listing *listing, const void *state, uint64_t first,
                       uint32_t capacity) {
    listing->count = 0;
    listing->overrun = false;
    listing->total = append_page(listing, state, first, capacity);
}

void laws_listing_extend(laws_listing *listing, const void *state) {
    if (listing->count != LISTING_PAGE || listing->total == LISTING_PAGE) {
        return;
    }
    if (listing->total <= LISTING_MAX) {
        append_page(listing, state, LISTING_PAGE, LISTING_MAX - LISTING_PAGE);
        return;
    }
    const uint64_t stride = (listing->total - LISTING_PAGE) / RUN_COUNT;
    for (uint32_t runs_left = RUN_COUNT; runs_left > 0; runs_left--) {
        const uint64_t run_end = listing->total - (runs_left - 1) * stride;
        append_page(listing, state, run_end - RUN_LENGTH, RUN_LENGTH);
    }
}

bool laws_listing_has(const laws_listing *listing, const void *move) {
    const size_t move_size = listing->plugin->game.move_size;
    for (uint32_t slot = 0; slot < listing->count; slot++) {
        const void *listed = laws_listing_move(listing, slot);
        /* Most differ in their first word, which takes no call to compare. */
        if ((move_size < sizeof(uint64_t) || memcmp(listed, move, sizeof(uint64_t)) == 0) &&
            memcmp(listed, move, move_size) == 0) {
            return true;
        }
    }
    return false;
}

static void describe_slot(const laws_listing *listing, uint32_t slot, misdeal_text *text) {
    misdeal_text_format(text, "%" PRIu64 " move%s with ", listing->total,
                        listing->total == 1 ? "" : "s");
    if (slot < listing->count) {
        misdeal_text_format(text, "'%s'",
                            laws_quote(listing->plugin, laws_listing_move(listing, slot)).text);
    } else {
        misdeal_text_add(text, "nothing");
    }
}

bool laws_listings_agree(const laws_listing *left, const laws_listing *right,
                         misdeal_text *difference) {
    const size_t move_size = left->plugin->game.move_size;
    const uint32_t count = left->count < right->count ? left->count : right->count;
    if (left->total == right->total && memcmp(left->moves, right->moves, count * move_size) == 0) {
        return true;
    }
    uint32_t slot = 0;
    while (slot < count &&
           memcmp(laws_listing_move(left, slot), laws_listing_move(right, slot), move_size) == 0) {
        slot++;
    }
    describe_slot(left, slot, difference);
    misdeal_text_format(difference, " in place %" PRIu32 ", but ", slot + 1);
    describe_slot(right, slot, difference);
    misdeal_text_add(difference, " there");
    return false;
}

bool laws_lists_alike(misdeal_referee *referee, const void *copy, laws_phrase *difference) {
    laws_listing *other = &referee->other_listing;
    laws_listing_read(other, copy, 0, LISTING_PAGE);
    if (referee->listing.count > LISTING_PAGE) {
        laws_listing_extend(other, copy);
    }
    misdeal_text text = MISDEAL_TEXT(difference->text);
    return laws_listings_agree(&referee->listing, other, &text);
}
