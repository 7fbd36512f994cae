/* An opening: all that fixes a game's first position. It is the part of a trace before `start`. */
#ifndef MISDEAL_TRACE_OPENING_H
#define MISDEAL_TRACE_OPENING_H

#include "base/base.h"
#include "position/position.h"

enum { MISDEAL_WANTED_CARD_MAX = 16 };

/* A list of options or `set` lines, which owns its strings. All zero is the empty list. */
typedef struct misdeal_assignments {
    misdeal_assignment *items;
    uint64_t *lines; /* where each stands in its trace, or 0 */
    /* The file that each value was read from, for errors, or null. These are not owned. */
    const char **files;
    size_t count;
    size_t capacity;
} misdeal_assignments;

/* Appends a copy of `name` and `value`. */
void misdeal_assignments_add(misdeal_assignments *list, const char *name, const char *value,
                             uint64_t line);

/* Returns the value that `name` has, in any letter case, or null. */
const char *misdeal_assignments_find(const misdeal_assignments *list, const char *name);

/* Puts before `refusal` the file or the name of the option at `culprit`, unless there is none, or
 * it has a line in a trace to be known by. */
void misdeal_blame_option(const misdeal_assignments *options, size_t culprit,
                          misdeal_text *refusal);

/* Takes out the item at `index`. */
void misdeal_assignments_remove(misdeal_assignments *list, size_t index);

/* Frees the list and leaves it empty. */
void misdeal_assignments_clear(misdeal_assignments *list);

/* What options that are left out should provide, as in misdeal_setup. Never part of a trace, which
 * has the options that resulted. */
typedef struct misdeal_wishes {
    uint32_t seats;
    uint32_t card_count;
    misdeal_card_id cards[MISDEAL_WANTED_CARD_MAX];
} misdeal_wishes;

/* Returns whether the wishes name a card. It has no branch on the card, for the sake of policy.c.
 */
static inline bool misdeal_wishes_have(const misdeal_wishes *wishes, misdeal_card_id card) {
    bool is_so = false;
    for (uint32_t index = 0; index < wishes->card_count; index++) {
        is_so |= wishes->cards[index] == card;
    }
    return is_so;
}

/* Returns whether the wishes name this card, or name none and so are about every card. */
static inline bool misdeal_wishes_allow(const misdeal_wishes *wishes, misdeal_card_id card) {
    return wishes->card_count == 0 || misdeal_wishes_have(wishes, card);
}

/* Adds a card to the wishes, unless it is 0, is there already, or there is no room. */
void misdeal_wishes_add_card(misdeal_wishes *wishes, misdeal_card_id card);

/* All zero is a valid opening that names no game yet. */
typedef struct misdeal_opening {
    char game[MISDEAL_GAME_NAME_MAX];
    uint32_t rules; /* 0 for the plugin's current revision */
    uint64_t seed;
    misdeal_assignments options;
    bool exact;
    misdeal_assignments sets;
    misdeal_wishes wishes;
    uint64_t first_line, game_line, rules_line; /* in its trace, or 0 */
    /* Of a command line: it has no `--seed`; its flags also deal fresh games, so traces may differ.
     */
    bool lacks_seed, yields_to_header;
} misdeal_opening;

/* Frees the lists and zeroes the opening. */
void misdeal_opening_clear(misdeal_opening *opening);

/* Replaces `copy`, which must be valid, with a deep copy of `original`. */
void misdeal_opening_copy(misdeal_opening *copy, const misdeal_opening *original);

/* Writes the opening as flat bytes, without its line numbers, and returns how many. It writes no
 * more than `room`. With null `bytes`, it only counts. */
size_t misdeal_opening_pack(const misdeal_opening *opening, void *bytes, size_t room);

/* Replaces `opening` with a packed one. Any bytes are safe, and need no alignment. */
void misdeal_opening_unpack(const void *bytes, size_t size, misdeal_opening *opening);

/* Returns the seed of a packed opening. */
uint64_t misdeal_packed_opening_seed(const void *bytes);

#endif
