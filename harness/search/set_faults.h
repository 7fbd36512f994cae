/* Faults that were met in games from set positions. Nobody knows yet that play can lead there, so
 * each is held back for a while, in which the search may well meet it from the deal. Otherwise it
 * is shrunk, and a search of its own looks for a way there. */
#ifndef MISDEAL_SEARCH_SET_FAULTS_H
#define MISDEAL_SEARCH_SET_FAULTS_H

#include "search/campaign.h"

/* Where a game began, as far as its faults are concerned. */
typedef enum misdeal_origin {
    MISDEAL_FROM_DEAL, /* or from a trace that the user named */
    MISDEAL_FROM_SET_POSITION,
    MISDEAL_FROM_DOUBTFUL_POSITION /* nothing vouches that the position is possible */
} misdeal_origin;

/* All zero is none. */
typedef struct misdeal_set_faults {
    struct misdeal_set_fault *items;
    size_t count, capacity;
    uint64_t moves; /* that the search has reported */
    size_t searched_count;
} misdeal_set_faults;

/* Takes note of a fault. One from the deal settles those like it, and needs no `trace`. */
void misdeal_set_faults_add(misdeal_set_faults *faults, const misdeal_campaign *campaign,
                            misdeal_origin origin, const char *trace, const misdeal_fault *fault);

/* Looks for a way from the deal to `fault`, which `trace` shows from a set position, guided by
 * `scenario`, its shortest form. Returns the game, to free(), or null. */
typedef char *misdeal_way_finder(const misdeal_fuzz_settings *settings, const misdeal_fault *fault,
                                 const char *trace, const char *scenario);

/* Turns the faults that have waited long enough, or at the end `all`, into findings or doubts.
 * Fails if a file cannot be written. Isolated. */
bool misdeal_set_faults_settle(misdeal_set_faults *faults, misdeal_campaign *campaign, bool all,
                               misdeal_way_finder *find_way, misdeal_text *error);

/* Frees the faults, and leaves none. */
void misdeal_set_faults_clear(misdeal_set_faults *faults);

/* Returns whether two faults would be one finding. */
bool misdeal_faults_are_alike(const misdeal_fault *left, const misdeal_fault *right);

#endif
