/* What the files of the core share, and nobody else sees. */
#ifndef MISDEAL_CORE_PRIVATE_H
#define MISDEAL_CORE_PRIVATE_H

#include "names.h"
#include "storage.h"
#include <misdeal/core.h>

enum {
    CORE_TABLE_MAX = 1024,      /* entries in any table of a plugin but its cards */
    CORE_PATH_LENGTH_MAX = 80,  /* of a declared path; two of them and a key fit in a path's text */
    CORE_ITEM_TEXT_MAX = 256,   /* bytes of an item's text that count, with the NUL */
    CORE_NO_RECORD = UINT16_MAX /* in place of a record's index */
};

struct misdeal_plugin_private {
    struct core_block *blocks;          /* all the memory that the plugin owns */
    core_names cards;                   /* to ids */
    core_names fields;                  /* to places in the table, from 1 */
    misdeal_card_id *cards_by_name;     /* every id, in name order, from index 1 */
    uint16_t *name_ranks;               /* for each id, its index in `cards_by_name` */
    misdeal_card_id *cards_with_commas; /* those whose printed name has a separator; ends with 0 */
};

/* ---- Declarations ---- */

/* Returns whether the field stands for a path of each seat. */
static inline bool core_is_per_seat(const misdeal_field *field) {
    return field->path[0] == 'p' && field->path[1] == 'N';
}

/* The owners of a field run from the first to the last: 1 to `seat_count`, or just 0. */
static inline misdeal_seat core_first_owner(const misdeal_field *field) {
    return core_is_per_seat(field) ? 1 : 0;
}

static inline misdeal_seat core_last_owner(const misdeal_field *field, uint32_t seat_count) {
    return core_is_per_seat(field) ? (misdeal_seat)seat_count : 0;
}

/* Returns whether the field's paths hold lists. */
static inline bool core_is_list(const misdeal_field *field) {
    return field->shape != MISDEAL_ONE && field->shape != MISDEAL_PER_CARD;
}

/* Returns whether the field is a list whose order is part of the position. */
static inline bool core_is_ordered(const misdeal_field *field) {
    return core_is_list(field) && field->shape != MISDEAL_UNORDERED;
}

/* Returns whether the field's items are 64 unsigned bits, so that a negative one is a large one. */
static inline bool core_is_wide(const misdeal_field *field) {
    const misdeal_place *place = &field->place;
    const bool stores_items = place->storage == MISDEAL_STORED_SCALAR ||
                              place->storage == MISDEAL_STORED_ARRAY ||
                              field->shape == MISDEAL_PER_CARD;
    return stores_items && place->width == sizeof(uint64_t) && !place->is_signed;
}

/* Returns the path's declaration, or that of a plain number for a count. */
const misdeal_field *core_declaration(const misdeal_path *path);

/* ---- Checking a table (check_table.c, check_fields.c) ---- */

/* Check a copied table and fill in the name tables. The second also finds the common fields. */
bool core_check_table(misdeal_plugin *plugin, misdeal_text *error);
bool core_check_fields(misdeal_plugin *plugin, misdeal_text *error);

/* Checks the aliases of a plugin that is otherwise ready for use. */
bool core_check_aliases(const misdeal_plugin *plugin, misdeal_text *error);

/* Returns whether `name` is not empty, and has only a-z, 0-9 and the characters of `marks`. */
bool core_is_identifier(const char *name, const char *marks);

/* Succeeds if traces can spell `name` as an item. It may have none of `forbidden`. */
bool core_check_item_name(const char *name, const char *forbidden, misdeal_text *error);

/* ---- Items (items.c) ---- */

/* Writes an item of the field's type. */
void core_item_format(const misdeal_plugin *plugin, const misdeal_field *field, int64_t item,
                      misdeal_text *text);

/* Takes an item of the field's type, but neither `?` nor `none`, or says why it cannot. */
bool core_need_item(const misdeal_plugin *plugin, const misdeal_field *field, const char **cursor,
                    int64_t *item, misdeal_text *error);

/* Writes a number in decimal, several times faster than printf. */
void core_add_number(misdeal_text *text, uint64_t number);

/* Sorts items as numbers. */
void core_sort_items(int64_t *items, uint32_t count);

/* ---- Reading (values.c) ---- */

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

/* ---- Setting (set.c) ---- */

/* Empties every stored field of the first `seat_count` seats, and of the game. */
void core_empty_fields(const misdeal_plugin *plugin, void *state, uint32_t seat_count);

/* ---- Writing values (value_text.c) ---- */

/* As misdeal_value_format, but reorders `value` in place of a copy. */
void core_value_format_in_place(const misdeal_plugin *plugin, const misdeal_path *path,
                                misdeal_value *value, misdeal_text *text);

#endif
