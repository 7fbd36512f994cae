/* What a field's declaration says, and how its items are named. */
#ifndef MISDEAL_INTERNAL_FIELDS_H
#define MISDEAL_INTERNAL_FIELDS_H

#include "internal/names.h"
#include <misdeal/core.h>

enum {
    CORE_TABLE_MAX = 1024,   /* entries in any table of a plugin but its cards */
    CORE_ITEM_TEXT_MAX = 256 /* bytes of an item's text that count, with the NUL */
};

/* One field of one owner: `pN.hand` is a part for each seat that a game can have. */
typedef struct core_part {
    const misdeal_field *field;
    misdeal_place place; /* the field's, with offsets that count from the start of the state */
    misdeal_seat owner;  /* 0 unless the field is one of each seat */
    bool has_callback;   /* it, or a member of its records, has `applies` or `visible` */
} core_part;

/* What the loader works out once. */
struct misdeal_plugin_private {
    struct core_block *blocks;          /* all the memory that the plugin owns */
    const core_part *parts, *parts_end; /* in the order of the table, and then of their owners */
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

/* The plugin's parts run from the first up to the end. A game has those whose owner is not above
 * its number of seats. */
static inline const core_part *core_first_part(const misdeal_plugin *plugin) {
    return plugin->private_part->parts;
}

static inline const core_part *core_parts_end(const misdeal_plugin *plugin) {
    return plugin->private_part->parts_end;
}

/* Returns the path of a whole part. */
static inline misdeal_path core_part_path(const core_part *part) {
    return (misdeal_path){.field = part->field, .owner = part->owner};
}

/* Returns whether the field's paths hold lists. */
static inline bool core_is_list(const misdeal_field *field) {
    return field->shape != MISDEAL_ONE && field->shape != MISDEAL_PER_CARD;
}

/* Returns whether the field is a list whose order is part of the position. */
static inline bool core_is_ordered(const misdeal_field *field) {
    return core_is_list(field) && field->shape != MISDEAL_UNORDERED;
}

/* Returns whether the field is a zone whose cards are conserved. */
static inline bool core_holds_cards(const misdeal_field *field) {
    return (field->flags & MISDEAL_CONSERVED) != 0 &&
           (field->type == MISDEAL_CARD ||
            (field->shape == MISDEAL_PER_CARD && field->unit == NULL));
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

/* ---- Items ---- */

/* Writes an item of the field's type. */
void core_item_format(const misdeal_plugin *plugin, const misdeal_field *field, int64_t item,
                      misdeal_text *text);

/* Takes an item of the field's type, but neither `?` nor `none`, or says why it cannot. */
bool core_need_item(const misdeal_plugin *plugin, const misdeal_field *field, const char **cursor,
                    int64_t *item, misdeal_text *error);

/* Writes a number in decimal. With printf, `fuzz` takes over 1% more instructions; together with
 * need_card in items.c, the other shortcut for the text of positions, this is worth 6 to 7%. */
void core_add_number(misdeal_text *text, uint64_t number);

/* Succeeds if some game of the plugin can have `seat`. */
bool core_check_seat(const misdeal_plugin *plugin, int64_t seat, misdeal_text *error);

#endif
