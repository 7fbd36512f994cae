/* The legal moves of one position: all of them, or a fixed sample of a very long list. */
#ifndef MISDEAL_LAWS_LISTING_H
#define MISDEAL_LAWS_LISTING_H

#include <misdeal/harness/fault.h>

enum {
    LISTING_PAGE = 128,            /* moves that are listed at every position */
    LISTING_MAX = 2 * LISTING_PAGE /* moves that the dear laws look at */
};

/* Room for moves, with a fence behind it that shows when `list` writes too many. */
typedef struct laws_listing {
    const misdeal_plugin *plugin;
    unsigned char *moves;
    uint64_t total; /* the length of the whole list */
    uint32_t count; /* how many of them are here */
    bool overrun;   /* `list` wrote past the page that it was given */
} laws_listing;

/* Returns an empty listing. Release its `moves` with free(). */
laws_listing laws_listing_new(const misdeal_plugin *plugin);

/* Lists up to `capacity` moves of `state`, at most LISTING_MAX, from index `first` on. */
void laws_listing_read(laws_listing *listing, const void *state, uint64_t first, uint32_t capacity);

/* Adds to a first page the rest of the list; or if that is too long, runs of moves at even
 * distances up to the last. Does nothing the second time. */
void laws_listing_extend(laws_listing *listing, const void *state);

/* Returns the move in `slot`, which is below `count`. */
static inline const void *laws_listing_move(const laws_listing *listing, uint32_t slot) {
    return listing->moves + (size_t)slot * listing->plugin->game.move_size;
}

/* Returns whether `move` is among those that are here. */
bool laws_listing_has(const laws_listing *listing, const void *move);

/* Returns whether two listings are the same, in order. If not, writes the first difference as
 * "A, but B", where A is of `left`. `difference` may be null. */
bool laws_listings_agree(const laws_listing *left, const laws_listing *right,
                         misdeal_text *difference);

#endif
