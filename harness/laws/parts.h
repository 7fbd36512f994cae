/* The declared fields of a plugin, laid out once for the laws that go over them at every move. */
#ifndef MISDEAL_LAWS_PARTS_H
#define MISDEAL_LAWS_PARTS_H

#include "internal/views.h"

#include <misdeal/harness/position.h>

/* One field of one owner. */
typedef struct laws_part {
    const misdeal_field *field;
    misdeal_place place; /* the field's, moved on to the owner */
    misdeal_seat owner;  /* 0 unless the field is one of each seat */
    /* Whether what is read of it may depend on a callback other than a getter. */
    bool has_callback;
} laws_part;

/* The parts of all the seats that a game can have, in the order of the table. */
typedef struct laws_parts {
    const misdeal_plugin *plugin;
    laws_part *first; /* to free() */
    laws_part *end;
} laws_parts;

/* Lays out the plugin's fields. */
laws_parts laws_parts_find(const misdeal_plugin *plugin);

/* Returns the path of the whole part. */
static inline misdeal_path laws_part_path(const laws_part *part) {
    return (misdeal_path){.field = part->field, .owner = part->owner};
}

/* Returns the unsigned integer of `width` bytes, 1, 2, 4 or 8, at `offset` from `base`. */
static inline uint64_t laws_load(const void *base, size_t offset, uint8_t width) {
    return core_load_bits((const unsigned char *)base + offset, width);
}

/* Returns how many elements of an array are in use, clamped to its capacity. */
static inline uint32_t laws_array_length(const misdeal_place *place, const void *base) {
    const uint64_t length = laws_load(base, place->length_offset, place->length_width);
    return length < place->capacity ? (uint32_t)length : place->capacity;
}

/* Returns whether two states store the same bytes in a place. Of an array, only what is in use
 * counts. */
static inline bool laws_same_bytes(const misdeal_place *place, const void *left,
                                   const void *right) {
    uint32_t count = place->capacity;
    if (place->storage == MISDEAL_STORED_ARRAY) {
        count = laws_array_length(place, left);
        if (count != laws_array_length(place, right)) {
            return false;
        }
    } else if (place->storage != MISDEAL_STORED_TALLY) {
        return laws_load(left, place->offset, place->width) ==
               laws_load(right, place->offset, place->width);
    }
    return memcmp((const char *)left + place->offset, (const char *)right + place->offset,
                  (size_t)count * place->stride) == 0;
}

#endif
