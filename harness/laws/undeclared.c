/* Working out from the declared fields which bytes of a state they leave out. */
#include "laws/undeclared.h"

#include "laws/checks.h"

#include <stdlib.h>

/* A run of undeclared bytes. If it is in a record, it counts only while the list reaches there. */
typedef struct laws_gap {
    uint32_t offset, size;
    uint32_t length_offset;
    uint32_t record_index;
    uint8_t length_width; /* 0 outside a record */
} laws_gap;

typedef struct survey {
    bool *covered; /* for each byte of a state */
    laws_undeclared found;
    size_t capacity;
} survey;

static void cover(survey *bytes, size_t offset, size_t size) {
    memset(bytes->covered + offset, true, size);
}

/* Adds the uncovered runs of `range` as gaps, and covers them. */
static void add_gaps(survey *bytes, laws_gap range) {
    const uint32_t end = range.offset + range.size;
    for (uint32_t offset = range.offset; offset < end; offset++) {
        laws_gap gap = range;
        gap.offset = offset;
        while (offset < end && !bytes->covered[offset]) {
            bytes->covered[offset++] = true;
        }
        gap.size = offset - gap.offset;
        if (gap.size > 0) {
            laws_undeclared *found = &bytes->found;
            found->gaps =
                misdeal_make_room(found->gaps, found->count, &bytes->capacity, sizeof gap);
            found->gaps[found->count++] = gap;
        }
    }
}

/* Covers a field whose offsets count from `base`. */
static void cover_field(survey *bytes, const misdeal_field *field, uint32_t base) {
    const misdeal_place *place = &field->place;
    if (place->storage == MISDEAL_STORED_SCALAR || place->storage == MISDEAL_STORED_BITS) {
        cover(bytes, base + place->offset, place->width);
        return;
    }
    if (place->storage == MISDEAL_DERIVED) {
        return;
    }
    cover(bytes, base + place->length_offset, place->length_width);
    for (uint32_t index = 0; index < place->capacity; index++) {
        const uint32_t element = base + place->offset + index * place->stride;
        cover(bytes, element + place->item_offset, place->width);
        for (const misdeal_field *member = field->members; member != NULL && member->path != NULL;
             member++) {
            cover_field(bytes, member, element);
        }
    }
}

static void cover_in_state(survey *bytes, const misdeal_field *field) {
    cover_field(bytes, field, 0);
}

static void add_record_gaps(survey *bytes, const misdeal_field *field) {
    const misdeal_place *place = &field->place;
    for (uint32_t index = 0; place->storage == MISDEAL_STORED_ARRAY && index < place->capacity;
         index++) {
        add_gaps(bytes, (laws_gap){.offset = place->offset + index * place->stride,
                                   .size = place->stride,
                                   .length_offset = place->length_offset,
                                   .record_index = index,
                                   .length_width = place->length_width});
    }
}

static void each_field(survey *bytes, const misdeal_plugin *plugin,
                       void (*visit)(survey *bytes, const misdeal_field *field)) {
    for (uint32_t index = 0; index < plugin->field_count; index++) {
        const misdeal_field *field = &plugin->game.fields[index];
        const uint32_t copies = laws_is_per_seat(field) ? plugin->game.seats_max : 1;
        const uint32_t length_stride =
            field->length_stride != 0 ? field->length_stride : field->seat_stride;
        misdeal_field of_seat = *field;
        for (uint32_t copy = 0; copy < copies; copy++) {
            visit(bytes, &of_seat);
            of_seat.place.offset += field->seat_stride;
            of_seat.place.length_offset += length_stride;
        }
    }
}

laws_undeclared laws_undeclared_find(const misdeal_plugin *plugin) {
    survey bytes = {.covered = misdeal_allocate(plugin->game.state_size, sizeof(bool))};
    each_field(&bytes, plugin, cover_in_state);
    each_field(&bytes, plugin, add_record_gaps);
    add_gaps(&bytes, (laws_gap){.size = plugin->game.state_size});
    free(bytes.covered);
    return bytes.found;
}

static bool is_in_use(const laws_gap *gap, const unsigned char *state) {
    union {
        uint8_t in_1;
        uint16_t in_2;
        uint32_t in_4;
        uint64_t in_8;
    } length = {.in_8 = 0};
    memcpy(&length, state + gap->length_offset, gap->length_width);
    switch (gap->length_width) {
    case 0:
        return true;
    case 1:
        return gap->record_index < length.in_1;
    case 2:
        return gap->record_index < length.in_2;
    case 4:
        return gap->record_index < length.in_4;
    default:
        return gap->record_index < length.in_8;
    }
}

static bool differs_by_play(const unsigned char *played, const unsigned char *rebuilt,
                            const unsigned char *dealt, size_t size) {
    if (memcmp(played, rebuilt, size) == 0) {
        return false;
    }
    for (size_t index = 0; index < size; index++) {
        if (played[index] != rebuilt[index] && played[index] != dealt[index]) {
            return true;
        }
    }
    return false;
}

bool laws_undeclared_differ(const laws_undeclared *undeclared, const void *played,
                            const void *rebuilt, const void *dealt) {
    for (size_t index = 0; index < undeclared->count; index++) {
        const laws_gap *gap = &undeclared->gaps[index];
        if (is_in_use(gap, played) &&
            differs_by_play((const unsigned char *)played + gap->offset,
                            (const unsigned char *)rebuilt + gap->offset,
                            (const unsigned char *)dealt + gap->offset, gap->size)) {
            return true;
        }
    }
    return false;
}
