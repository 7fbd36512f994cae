/* The steps of misdeal_value_read, for those who read many paths and can skip some of them. */
#ifndef MISDEAL_INTERNAL_VIEWS_H
#define MISDEAL_INTERNAL_VIEWS_H

#include "internal/fields.h"
#include "internal/storage.h"

/* In place of a record's index. */
enum { CORE_NO_RECORD = UINT16_MAX };

/* Writes the items of a stored field, in stored order, and returns how many. `owner` counts only
 * for an array that is no member. */
uint32_t core_stored_items(const misdeal_field *field, const unsigned char *base,
                           misdeal_seat owner, int64_t *items);

/* Returns the value of a per-card field's path, whose seat the game has. */
int64_t core_read_card(const void *state, const misdeal_path *path, misdeal_seat viewer);

/* Reads a field that is neither per card nor a member, for a seat that the game has. */
void core_read_field(const void *state, const misdeal_field *field, misdeal_seat owner,
                     misdeal_seat viewer, misdeal_value *value);

/* Returns the rank of the record at `index` among those with its key. */
uint32_t core_record_rank(const misdeal_value *keys, uint32_t index);

/* Returns the index of the record that `path` names, or CORE_NO_RECORD. */
uint32_t core_find_record(const misdeal_value *keys, const misdeal_path *path);

/* Reads a member, given its list's `keys` as `viewer` sees them. `value` may be `keys`. */
void core_read_member(const void *state, const misdeal_path *path, const misdeal_value *keys,
                      misdeal_seat viewer, misdeal_value *value);

/* Sorts items as numbers. */
void core_sort_items(int64_t *items, uint32_t count);

#endif
