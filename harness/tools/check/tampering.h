/* Finding out which fields the promises cover, by mutation testing.
 *
 * After a move that keeps every promise, one integer of the new state is made wrong. If a promise
 * or an invariant then objects, the field that it belongs to is covered. The wrong value is the one
 * from before the move, as if the move had forgotten the field: a check of its range alone does not
 * object to that. A field that no move was seen to change has a bit flipped instead. */
#ifndef MISDEAL_TOOLS_CHECK_TAMPERING_H
#define MISDEAL_TOOLS_CHECK_TAMPERING_H

#include "tools/check/checker.h"

/* A hashed field, or a hashed member of its records. */
typedef struct check_subject {
    const misdeal_field *field, *member; /* `member` may be null */
    bool was_put_back, put_back_noticed;
    bool was_flipped, flip_noticed;
} check_subject;

/* It is shared with the children that play. */
typedef struct check_tampering check_tampering;

/* Returns a tampering with a subject for each hashed field and member, and nothing tried. */
check_tampering *check_tampering_new(const check_checker *checker);

void check_tampering_free(check_tampering *work);

/* Returns the subjects, and writes how many there are. */
const check_subject *check_tampering_subjects(const check_tampering *work, size_t *count);

/* Notes the table's position, in which a move is about to be made. */
void check_tampering_prepare(check_tampering *work, const misdeal_runner *runner);

/* Tampers with copies of the position that the move led to. A plugin need not be safe on those: if
 * it dies, the next call, in another child, leaves the fatal place alone. Calls the plugin. */
void check_tampering_try(check_tampering *work, const misdeal_runner *runner, misdeal_seat seat,
                         const void *move);

/* Returns whether a subject was tampered with, and nothing ever objected. */
bool check_subject_is_uncovered(const check_subject *subject);

#endif
