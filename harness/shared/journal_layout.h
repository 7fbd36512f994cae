/* What a journal holds, and its two steps that each move takes, inline. */
#ifndef MISDEAL_SHARED_JOURNAL_LAYOUT_H
#define MISDEAL_SHARED_JOURNAL_LAYOUT_H

#include "shared/moves.h"

#include <misdeal/harness/journal.h>

/* Room for the names and values of an opening. The trace reader accepts no more than this. */
enum { OPENING_TEXT_MAX = 8 << 20 };

/* The opening, without the pointers that would mean nothing to another process. */
typedef struct flat_opening {
    uint64_t seed;
    uint32_t rules;
    bool exact;
    misdeal_wishes wishes;
    size_t option_count, set_count;
    char text[OPENING_TEXT_MAX]; /* name, value, name, value..., each with its NUL */
} flat_opening;

struct misdeal_journal {
    const misdeal_plugin *plugin;
    size_t size;
    size_t move_size;
    size_t entry_size; /* a move, then its seat, then padding to keep the next one aligned */
    uint64_t capacity;
    uint64_t length;
    misdeal_seat witness_seat; /* of the move in the next entry, or 0 */
    flat_opening opening;
    _Alignas(8) unsigned char entries[];
};

/* Returns the entry after the last, which even a full journal has. A move that is written there
 * need not be copied to be considered or added. */
static inline misdeal_move *journal_next(const misdeal_journal *journal) {
    return (misdeal_move *)(journal->entries + journal->length * journal->entry_size);
}

static inline void journal_put_next(misdeal_journal *journal, const void *move) {
    if (move != journal_next(journal)) {
        misdeal_move_copy(journal_next(journal), move, journal->move_size);
    }
}

/* As misdeal_journal_add. */
static inline void journal_add(misdeal_journal *journal, misdeal_seat seat, const void *move) {
    if (journal->length < journal->capacity) {
        journal_put_next(journal, move);
        ((unsigned char *)journal_next(journal))[journal->move_size] = seat;
        journal->length++;
    }
    journal->witness_seat = 0;
}

/* As misdeal_journal_consider. */
static inline void journal_consider(misdeal_journal *journal, misdeal_seat seat, const void *move) {
    if (journal == NULL) {
        return;
    }
    if (seat != 0) {
        journal_put_next(journal, move);
    }
    journal->witness_seat = seat;
}

#endif
